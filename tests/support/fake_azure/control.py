"""What a test can ask of the fake, and the routing of each request to its service."""
import hashlib
import time

from .arm import API, WORKSPACE, Arm, merge
from .chaos import Chaos
from .identity import Identity
from .proxy import Refusal
from .regional import Regional
from .runs import Run, Runs, timestamp
from .storage import HOST, Share, sas


class Control:
    def __init__(self, proxy, azurite):
        self.proxy, self.azurite, self.runs = proxy, azurite, None
        self.reset()
        proxy.answer = self.answer

    def answer(self, request):
        if ".blob." in request.host:
            headers = {name: value for name, value in request.headers.items() if name.lower() != "host"}
            return self.azurite.forward(request.command, request.path, request.body, headers)
        if ".file." in request.host:
            return self.share.route(request, request.place)
        if request.host.startswith("login."):
            return self.identity.route(request, request.place)
        if request.place == "/discovery":
            return 200, {"api": API}, {}
        if request.host.startswith("management."):
            self.identity.check(request, "https://" + request.host)
            if "api-version" not in request.query:
                raise Refusal(400, "The api-version is missing.")
            return self.arm.route(request, request.place)
        if request.host != "127.0.0.1":
            self.identity.check(request, "https://management.azure.com")
        return self.regional.route(request, request.place)

    def reset(self):
        if self.runs:
            self.runs.stop_all()
        self.identity, self.share, self.runs = Identity(), Share(), Runs(self.azurite, self.proxy.url)
        self.arm, self.regional = Arm(self.azurite, self.runs), Regional(self.runs)
        self.proxy.traffic = []
        self.heal()

    def configure(self, executes=True, token_lifetime=3600, needs_mfa=False):
        self.runs.executes, self.identity.lifetime, self.identity.needs_mfa = executes, token_lifetime, needs_mfa

    def fault(self, match, times=1, skip=0, **what):
        """Answers with `status` (0 hangs up), `body` and `headers`, after a `delay`, and after acting if `act`."""
        self.proxy.faults.append({"match": match, "times": times, "skip": skip, **what})

    def chaos(self, seed, share):
        """Spoils that share of all requests, each in one of the ways that Azure and proxies do."""
        self.proxy.chaos = Chaos(seed, share, self.identity)

    def heal(self):
        self.proxy.faults, self.proxy.chaos = [], None

    def traffic(self):
        return list(self.proxy.traffic)

    def issue_token(self):
        return self.identity.issue("https://management.azure.com")

    def revoke(self, refresh_tokens=False):
        self.identity.tokens.clear()
        if refresh_tokens:
            self.identity.refresh_tokens.clear()

    def secrets(self):
        return [*self.identity.tokens, *self.identity.refresh_tokens]

    def browse(self, url, state=None):
        return self.identity.browse(url, state)

    def resource(self, path):
        return self.arm.resources.get((path if path.startswith("/") else f"{WORKSPACE}/{path}").lower())

    def store(self, path, properties):
        self.arm.store(f"{WORKSPACE}/{path}", {"properties": properties})

    def set_nodes(self, compute, nodes):
        self.arm.nodes[compute] = nodes

    def run_names(self):
        return list(self.runs.all)

    def set_run(self, name, experiment="tests", params=None, **history):
        """Creates or changes a run that executes nothing."""
        if name not in self.runs.all:
            self.runs.all[name] = Run(name, experiment, status="Running", startTimeUtc=timestamp(time.time()),
                                      isRecord=True)
        merge(self.runs.all[name].history, history)
        self.runs.all[name].params.update(params or {})

    def write_log(self, run, path, latin1, append=True, repeat=1):
        self.runs.write(self.runs.find(run), path, latin1.encode("latin-1") * repeat, append)

    def log_metric(self, run, name, values, first_step=0, seconds_ago=0):
        for step, value in enumerate(values, first_step):
            self.runs.find(run).log(name, value, step, time.time() - seconds_ago)

    def put_blob(self, datastore, path, text, **headers):
        self.azurite.put(f"{self.arm.containers[datastore]}/{path}", text.encode(), **headers)

    def container_link(self, datastore):
        container = self.arm.containers[datastore]
        return f"https://{HOST}/{container}?{sas(container)}"

    def blobs(self, datastore=None, prefix="", url=None):
        """The text of each short blob, and the MD5 of each long one."""
        root = url.split("/", 3)[3].rstrip("/") + "/" if url else f"{self.arm.containers[datastore]}/{prefix}"
        content = {name: self.azurite.call("GET", root + name) for name in self.azurite.names_below(root)}
        return {name: data.decode() if len(data) < 4096 else hashlib.md5(data).hexdigest()
                for name, data in content.items()}
