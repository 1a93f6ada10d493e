"""Resource Manager: a store of resources by id, and the calls that do more than store."""
import re
import time
import uuid
from urllib.parse import urlencode

from .identity import TENANT
from .proxy import Refusal, Router
from .runs import timestamp
from .storage import ACCOUNT, HOST, KEY, sas

SUBSCRIPTION = "/subscriptions/bbbbbbbb-0000-0000-0000-000000000001"
LOCKED_SUBSCRIPTION = SUBSCRIPTION[:-1] + "2"
ML = "/providers/Microsoft.MachineLearningServices"
WORKSPACE = f"{SUBSCRIPTION}/resourceGroups/lab{ML}/workspaces/speech"
API = "https://westeurope.api.azureml.ms"
PAGE = 3
SIZES = [("Standard_D4s_v3", "standardDSv3Family", 4, 0, 0.24),
         ("Standard_NC64as_T4_v3", "standardNCT4Family", 64, 4, 5)]
TIERS = [("Linux", "Standard", 1), ("Linux", "LowPriority", 0.2), ("Windows", "Standard", 2)]


def merge(into, changes):
    for key, value in changes.items():
        into[key] = merge(into.get(key) or {}, value) if isinstance(value, dict) else value
    return into


def paged(request, items, key="value"):
    skip = int(request.query.get("$skip", 0))
    link = f"https://{request.host}{request.place}?" + urlencode({**request.query, "$skip": skip + PAGE})
    return {key: items[skip:skip + PAGE], "nextLink": link if skip + PAGE < len(items) else None}


class Arm(Router):
    def __init__(self, azurite, runs):
        self.azurite, self.runs = azurite, runs
        self.resources, self.operations, self.nodes = {}, {}, {}
        self.store(WORKSPACE, {})
        self.store(f"{SUBSCRIPTION}/resourceGroups/lab{ML}/workspaces/robotics", {})
        self.store(f"{SUBSCRIPTION}/resourceGroups/images/providers/Microsoft.ContainerRegistry/registries/team",
                   {"properties": {"loginServer": "team.azurecr.io"}})
        for name, size, most in ("cpu", SIZES[0][0], 4), ("gpu", SIZES[1][0].upper(), 2):
            self.store(f"{WORKSPACE}/computes/{name}", {"properties": {"computeType": "AmlCompute", "properties": {
                "vmSize": size, "allocationState": "Steady", "nodeStateCounts": None,
                "scaleSettings": {"minNodeCount": 0, "maxNodeCount": most, "nodeIdleTimeBeforeScaleDown": "PT2M"}}}})
        self.containers = {"share": "share"}
        for name, kind, key, credentials in (("workspaceblobstore", "AzureBlob", "containerName", "Sas"),
                                             ("keyed", "AzureBlob", "containerName", "AccountKey"),
                                             ("lake", "AzureDataLakeGen2", "filesystem", "None"),
                                             ("share", "AzureFile", "fileShareName", "AccountKey")):
            container = self.containers.get(name) or self.containers.setdefault(name, self.new_container())
            self.store(f"{WORKSPACE}/datastores/{name}", {"properties": {
                "datastoreType": kind, key: container, "accountName": ACCOUNT, "endpoint": "core.windows.net",
                "isDefault": name == "workspaceblobstore", "credentials": {"credentialsType": credentials}}})
        runs.containers, runs.resources = self.containers, self.resources
        self.containers["workspaceartifactstore"] = self.new_container()

    def new_container(self):
        name = "c" + uuid.uuid4().hex
        self.azurite.call("PUT", name, "restype=container")
        return name

    def store(self, path, body):
        resource = self.resources.setdefault(path.lower(), {
            "id": path, "name": path.rpartition("/")[2], "location": "westeurope",
            "systemData": {"createdAt": timestamp(time.time())}, "properties": {"provisioningState": "Succeeded"}})
        if re.search(f"{ML}/workspaces/[^/]+$", path):
            merge(resource, {"kind": "Default", "properties": {
                "discoveryUrl": API + "/discovery", "tenantId": TENANT,
                "mlFlowTrackingUri": API.replace("https", "azureml") + "/mlflow/v1.0" + path}})
        if (version := re.fullmatch(r"(.*)/versions/(\d{1,9})", path)) and not body["properties"].get("isAnonymous"):
            self.store(version[1], {"properties": {"latestVersion": version[2], "nextVersion": str(int(version[2]) + 1),
                                                   "dataType": body["properties"].get("dataType")}})
        return merge(resource, body)

    def find(self, path):
        if path.lower() not in self.resources:
            raise Refusal(404, f"{path.rpartition('/')[2]} was not found.")
        return self.resources[path.lower()]

    def matching(self, pattern):
        return [resource for path, resource in list(self.resources.items()) if re.fullmatch(pattern, path, re.I)]

    def later(self, request, action):
        """Starts a long operation, which takes effect when it is polled for the second time."""
        name = uuid.uuid4().hex
        self.operations[name] = [action, None]
        return 202, b"", {"Azure-AsyncOperation": f"https://{request.host}/operations/{name}?api-version=1",
                          "Retry-After": 0}

    def on_operation(self, request, name):
        """GET /operations/(.+)"""
        if action := self.operations[name].pop():
            action()
        return 200, {"status": "Succeeded" if action else "InProgress"}, {"Retry-After": 0}

    def on_tenants(self, request):
        """GET /tenants"""
        return {"value": [{"tenantId": TENANT, "displayName": "Example"}]}

    def on_subscriptions(self, request):
        """GET /subscriptions"""
        return {"value": [{"subscriptionId": path.rpartition("/")[2], "displayName": name}
                          for path, name in ((SUBSCRIPTION, "Research"), (LOCKED_SUBSCRIPTION, "Finance"))]}

    def on_sizes(self, request):
        """GET .*/locations/westeurope/vmSizes"""
        return {"value": [{"name": name, "family": family, "vCPUs": cores, "gpus": gpus, "memoryGB": 4 * cores,
                           "estimatedVMPrices": {"values": [
                               {"osType": system, "vmTier": tier, "retailPrice": price * factor}
                               for system, tier, factor in TIERS]}}
                          for name, family, cores, gpus, price in SIZES]}

    def on_usages(self, request):
        """GET .*/locations/westeurope/usages"""
        return {"value": [{"name": {"value": family}, "currentValue": 8, "limit": 200,
                           "type": ML[11:] + "/vmFamily/dedicatedCores/usages"} for _, family, *_ in SIZES]}

    def on_subscription_list(self, request, subscription, kind):
        """GET (/subscriptions/[^/]+)(/providers/[^/]+/[^/]+)"""
        if subscription == LOCKED_SUBSCRIPTION:
            raise Refusal(403, "The client does not have authorization to list workspaces.")
        return paged(request, self.matching(f"{subscription}/resourceGroups/[^/]+{kind}/[^/]+"))

    def on_registry_login(self, request):
        """POST .*/listCredentials"""
        return {"username": "team", "passwords": [{"name": "password", "value": "looked-up-password"}]}

    def on_secrets(self, request, name):
        """POST .*/datastores/([^/]+)/listSecrets"""
        if self.find(request.place.rpartition("/")[0])["properties"]["credentials"]["credentialsType"] == "Sas":
            return {"secretsType": "Sas", "sasToken": "?" + sas(self.containers[name])}
        return {"secretsType": "AccountKey", "key": KEY}

    def on_code_search(self, request):
        """GET .*/codes/[^/]+/versions"""
        return {"value": [code for code in self.matching(".*/codes/.*/versions/1")
                          if code["properties"]["properties"]["hash_sha256"] == request.query["hash"]]}

    def on_pending_upload(self, request):
        """POST .*/startPendingUpload"""
        container = self.new_container()
        uri = f"https://{HOST}:443/{container}"
        return {"blobReferenceForConsumption": {"blobUri": uri, "credential": {"sasUri": f"{uri}?{sas(container)}"}}}

    def on_put_job(self, request, name):
        """PUT .*/jobs/([^/]+)"""
        job = request.json["properties"]
        if job.get("identity", {}).get("identityType") == "UserIdentity" and "x-azureml-token" not in request.headers:
            raise Refusal(400, "A job that runs as the user needs the user's token.")
        if request.place.lower() not in self.resources:
            self.store(request.place, request.json)
            self.runs.start(name, job)
        return self.on_get_job(request, name)

    def on_get_job(self, request, name):
        """GET .*/jobs/([^/]+)"""
        return merge(self.find(request.place), {"properties": {"status": self.runs.find(name).history["status"]}})

    def on_cancel(self, request, name):
        """POST .*/jobs/([^/]+)/cancel"""
        self.runs.find(name).cancel()
        return b""

    def on_nodes(self, request, name):
        """POST .*/computes/([^/]+)/listNodes"""
        return {"nodes": self.nodes.get(name, [])}

    def on_power(self, request, path, verb):
        """POST (.*/computes/[^/]+)/(start|stop)"""
        state = {"properties": {"properties": {"state": "Running" if verb == "start" else "Stopped"}}}
        return self.later(request, lambda: merge(self.find(path), state))

    def on_list(self, request, path):
        """GET (.*/(?:computes|datastores|environments|data|versions))"""
        items = self.matching(re.escape(path) + "/[^/]+")
        if request.query.get("isDefault"):
            items = [item for item in items if item["properties"]["isDefault"]]
        return paged(request, items[::-1] if "$orderBy" in request.query else items)

    def on_get(self, request):
        """GET .*"""
        return self.find(request.place)

    def on_write(self, request, immediate):
        """PUT|PATCH .*?(/versions/.*|/connections/.*)?"""
        if immediate:
            return 201, self.store(request.place, request.json), {}
        path, body = request.place, request.json
        return self.later(request, lambda: self.store(path, body))

    def on_delete(self, request):
        """DELETE .*"""
        path = request.place.lower()
        return self.later(request, lambda: self.resources.pop(path))
