"""The regional host: Run History, artifacts, metrics, MLflow and the curated registry."""
import re
from urllib.parse import quote

from .arm import API, merge
from .proxy import Refusal, Router
from .storage import HOST, sas

CURATED = ["sklearn-1.5", "acpt-pytorch-2.8-cuda12.6"]


def page_of(items, token, size):
    start = int(token or 0)
    return items[start:start + size], str(start + size) if start + size < len(items) else None


def series(name, points, sample):
    columns = {key: "String" if isinstance(value, str) and value not in ("NaN", "Infinity") else "Double"
               for key, value in sample["data"].items()}
    return {"name": name, "columns": columns, "value": points}


def mlflow_view(run):
    last = {name: points[-1]["data"].get(name) for name, points in list(run.metrics.items())}
    return {"info": {"run_id": run.history["runId"]}, "data": {
        "params": [{"key": key, "value": value} for key, value in run.params.items()],
        "metrics": [{"key": key, "value": value} for key, value in last.items() if value is not None]}}


class Regional(Router):
    def __init__(self, runs):
        self.runs = runs

    def link(self, run, path):
        blob = self.runs.blob_of(run, path)
        return f"https://{HOST}/{quote(blob)}?{sas(blob.partition('/')[0], 'r')}"

    def in_experiment(self, identifier):
        return [run for run in list(self.runs.all.values()) if run.history["experimentId"] == identifier]

    def on_experiments(self, request):
        """POST /history/.*/experiments:query"""
        names = sorted({run.experiment for run in list(self.runs.all.values())})
        return {"value": [{"experimentId": "e-" + name, "name": name} for name in names]}

    def on_query(self, request, experiment):
        """POST /history/.*/experimentids/(.+)/runs:query"""
        since = re.fullmatch(r"\(CreatedUtc ge (.+)Z\)|", request.json.get("filter", ""))[1] or ""
        runs = [run.history for run in self.in_experiment(experiment) if (run.history["createdUtc"] or "") >= since]
        found, token = page_of(runs, request.json.get("continuationToken"), max(2, len(runs) // 20))
        return {"value": found, "continuationToken": token}

    def on_run(self, request, name):
        """GET|PATCH /history/.*/runs/([^/]+)"""
        return merge(self.runs.find(name).history, request.json)

    def on_untag(self, request, name):
        """DELETE /history/.*/runs/([^/]+)/tags"""
        for tag in request.json["tags"]:
            self.runs.find(name).history["tags"].pop(tag, None)
        return {}

    def on_details(self, request, name):
        """GET /history/.*/runs/([^/]+)/details"""
        run = self.runs.find(name)
        return {"status": run.history["status"],
                "logFiles": {path: self.link(run, path) for path in list(run.files) if "logs/" in path}}

    def on_children(self, request, name):
        """GET /history/.*/runs/([^/]+)/children"""
        runs = [run.history for run in list(self.runs.all.values())]
        return {"value": [run for run in runs if run.get("parentRunId") == name]}

    def on_services(self, request, name):
        """GET /history/.*/runs/([^/]+)/serviceinstances/0"""
        return {"instances": {service: {"type": asked["jobServiceType"], "status": "Running",
                                        "endpoint": f"https://{service}-<nodeIndex>.example.com/"}
                              for service, asked in self.runs.find(name).services.items()}}

    def on_run_data(self, request):
        """POST /history/.*/rundata"""
        return {"runMetadata": self.runs.find(request.json["runId"]).history}

    def on_resolve(self, request):
        """POST /data/.*/dataversion/batchGetResolvedUris"""
        return {"values": {name: {"uri": f"azureml://datastores/workspaceblobstore/paths/{name}/"}
                           for name in request.json["values"]}}

    def on_artifacts(self, request, name, prefix):
        """GET /artifact/.*/ExperimentRun/dcid.([^/]+)(/prefix)?/contentinfo"""
        run = self.runs.find(name)
        if not prefix:
            return {"contentUri": self.link(run, request.query["path"])}
        paths, token = page_of(run.files, request.query.get("continuationToken"), 2)
        return {"value": [{"path": path, "contentUri": self.link(run, path)} for path in paths],
                "continuationToken": token}

    def on_last_values(self, request, name):
        """POST /metric/.*/runs/([^/]+)/lastvalues"""
        metrics = list(self.runs.find(name).metrics.items())
        return {"value": [series(metric, points[-1:], points[0]) for metric, points in metrics]}

    def on_metric_names(self, request, name):
        """POST /metric/.*/runs/([^/]+)/list"""
        return {"value": [{"metricKey": {"name": metric}} for metric in self.runs.find(name).metrics]}

    def on_series(self, request, name):
        """POST /metric/.*/runs/([^/]+)/full"""
        metric, since = request.json["metricName"], request.json.get("startTime", "")[:-1]
        points = self.runs.find(name).metrics[metric]
        found, token = page_of([point for point in points if point["createdUtc"] >= since],
                               request.json.get("continuationToken"), 500)
        return {**series(metric, found, points[0]), "continuationToken": token}

    def on_mlflow_run(self, request):
        """GET /mlflow/.*/runs/get"""
        return {"run": mlflow_view(self.runs.find(request.query["run_id"]))}

    def on_mlflow_search(self, request):
        """POST /mlflow/.*/runs/search"""
        if request.json.get("max_results", 1000) >= 1000:
            raise Refusal(400, "max_results must be less than 1000")
        runs, token = page_of(self.in_experiment(request.json["experiment_ids"][0]), request.json.get("page_token"),
                              request.json["max_results"])
        return {"runs": [mlflow_view(run) for run in runs], **({"next_page_token": token} if token else {})}

    def on_log_batch(self, request):
        """POST /api/2.0/mlflow/runs/log-batch"""
        run = self.runs.find(request.json["run_id"])
        run.params.update({param["key"]: param["value"] for param in request.json.get("params", [])})
        for metric in request.json.get("metrics", []):
            run.log(metric["key"], metric["value"], metric["step"], metric["timestamp"] / 1000)
        return {}

    def on_registry(self, request):
        """GET /registrymanagement/v1.0/registries/azureml/discovery"""
        return {"primaryRegionResourceProviderUri": API + "/", "subscriptionId": "s", "resourceGroup": "g"}

    def on_curated(self, request, versions):
        """GET /mferp/managementfrontend/subscriptions/s/.*/registries/azureml/environments(/.+/versions)?"""
        if versions:
            return {"value": [{"name": "12", "properties": {"image": "curated.example.com/image:12"}}]}
        return {"value": [{"name": name, "properties": {"latestVersion": "12"}} for name in CURATED]}
