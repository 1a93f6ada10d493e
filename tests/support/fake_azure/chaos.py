"""Seeded faults."""
import random

PAGE = {"body": "<html><h1>Proxy error</h1></html>", "headers": {"content-type": "text/html"}}
ANYWHERE = [{"status": 429, "headers": {"Retry-After": "0"}}, {"status": 500}, {"status": 503, "act": True},
            {"status": 0}, {"status": 0, "act": True}, {"status": 0, "delay": 0.2}, {"truncate": True},
            {"status": 502, **PAGE}]
EXPIRED_LINK = {"status": 403, "headers": {"x-ms-error-code": "AuthenticationFailed"}, "body": ""}
ODD_RUN = {"status": "Hibernating", "tags": None, "compute": None, "displayName": None}


class Chaos:
    def __init__(self, seed, share, identity):
        self.random, self.share, self.identity = random.Random(seed), share, identity

    def fault_for(self, request):
        if request.host == "127.0.0.1" or self.random.random() >= self.share:
            return {}
        faults = list(ANYWHERE)
        if "/ExperimentRun/" in request.place and ".blob." in request.host:
            faults.append(EXPIRED_LINK)
        if request.host.startswith("management."):
            faults += [{"status": 200, **PAGE}, {"expire": True}]
        if request.place.endswith("/full"):
            token = request.json.get("continuationToken") or "0"
            faults.append({"status": 200, "body": {"value": [], "continuationToken": token}})
        if request.place.split("/")[-2:-1] == ["runs"]:
            faults.append({"overlay": ODD_RUN})
        fault = self.random.choice(faults)
        if fault.get("expire"):
            self.identity.tokens.clear()
        return fault
