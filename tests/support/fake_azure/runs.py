"""Runs. A submitted job really executes: its code comes from Azurite, and its logs and outputs go there."""
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from datetime import datetime, timezone
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .proxy import Refusal


def timestamp(seconds):
    return datetime.fromtimestamp(seconds, timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%f0Z")


class Run:
    def __init__(self, name, experiment, **history):
        self.history = {"runId": name, "experimentId": "e-" + experiment, "status": "Queued", "tags": {},
                        "createdUtc": timestamp(time.time()), "dataContainerId": "dcid." + name, **history}
        self.experiment, self.files, self.metrics, self.params = experiment, [], {}, {}
        self.canceled, self.services = threading.Event(), {}

    def log(self, name, value, step=0, at=None):
        points = self.metrics.setdefault(name, [])
        points.append({"metricId": f"{name}#{len(points)}", "createdUtc": timestamp(at or time.time()), "step": step,
                       "data": value if isinstance(value, dict) else {name: value}})

    def cancel(self):
        self.canceled.set()
        if "startTimeUtc" not in self.history or self.history.get("isRecord"):
            self.history.update(status="Canceled", endTimeUtc=timestamp(time.time()))


class Runs:
    def __init__(self, azurite, tracking_url):
        self.azurite, self.tracking_url = azurite, tracking_url
        self.all, self.threads, self.containers, self.resources = {}, [], {}, {}
        self.executes = True

    def find(self, name):
        if name not in self.all:
            raise Refusal(404, f"Run {name} was not found.")
        return self.all[name]

    def blob_of(self, run, path):
        return f"{self.containers['workspaceartifactstore']}/ExperimentRun/{run.history['dataContainerId']}/{path}"

    def write(self, run, path, data, append=False):
        if not append or path not in run.files:
            self.azurite.call("PUT", self.blob_of(run, path), blob_type="AppendBlob")
        for start in range(0, len(data), 4 << 20):
            self.azurite.call("PUT", self.blob_of(run, path), "comp=appendblock", data[start:start + (4 << 20)])
        if path not in run.files:
            run.files.append(path)

    def start(self, name, job):
        run = self.all[name] = Run(
            name, job.get("experimentName", "Default"), displayName=job.get("displayName"), tags=job.get("tags", {}),
            target=job.get("computeId", "").rpartition("/")[2],
            compute={"instanceCount": job.get("resources", {}).get("instanceCount", 1)})
        run.history["parentRunId"], run.services = job.get("parentJobName"), job.get("services", {})
        if self.executes and job["jobType"] == "Command":
            self.threads.append(threading.Thread(target=self.execute, args=(run, job), daemon=True))
            self.threads[-1].start()

    def stop_all(self):
        for run in self.all.values():
            run.canceled.set()
        for thread in self.threads:
            thread.join()

    def fetch(self, blob_path, folder):
        for name in self.azurite.names_below(blob_path):
            target = folder / name if name else folder
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(self.azurite.call("GET", blob_path + name))
        return str(folder)

    def stage(self, job, root):
        """Fetches the code and the inputs, and returns the command with their paths in it."""
        (root / "work/outputs").mkdir(parents=True)
        if "codeId" in job:
            uri = self.resources[job["codeId"].lower()]["properties"]["codeUri"]
            self.fetch(unquote(urlsplit(uri).path[1:]) + "/", root / "work")

        def value_of(match):
            entry = job[match[1]][match[2]]
            if match[1] == "outputs":
                (root / "outputs" / match[2]).mkdir(parents=True, exist_ok=True)
                return str(root / "outputs" / match[2])
            if "value" in entry:
                return entry["value"]
            store, path = re.fullmatch(r"azureml://datastores/(\w+)/paths/(.*)", entry["uri"]).groups()
            return self.fetch(f"{self.containers[store]}/{path}", root / "inputs" / match[2])
        return re.sub(r"\$\{\{(inputs|outputs)\.(\w+)\}\}", value_of, job["command"])

    def execute(self, run, job):
        name = run.history["runId"]
        per_node = job.get("distribution", {}).get("processCountPerInstance", 1)
        size = per_node * run.history["compute"]["instanceCount"]
        with tempfile.TemporaryDirectory() as folder:
            root, ranks = Path(folder), []
            command = self.stage(job, root)
            run.history.update(status="Running", startTimeUtc=timestamp(time.time()))
            for rank in range(size):
                variables = {"PATH": os.environ["PATH"], "RANK": rank, "OMPI_COMM_WORLD_RANK": rank, "WORLD_SIZE": size,
                             "PYTHONUNBUFFERED": 1, "MLFLOW_TRACKING_URI": self.tracking_url, "MLFLOW_RUN_ID": name,
                             "MLFLOW_TRACKING_TOKEN": "job", **job.get("environmentVariables", {})}
                with open(root / str(rank), "wb") as log:
                    process = subprocess.Popen(["bash", "-c", command], cwd=root / "work", stdout=log, stderr=log,
                                               env={key: str(value) for key, value in variables.items()},
                                               stdin=subprocess.DEVNULL, start_new_session=True)
                path = "user_logs/std_log" + (f"_process_{rank}" if size > 1 else "") + ".txt"
                ranks.append((process, open(root / str(rank), "rb"), path))
            codes = self.follow(run, ranks)
            for file in filter(Path.is_file, (root / "work/outputs").rglob("*")):
                self.write(run, str(file.relative_to(root / "work")), file.read_bytes())
            for file in filter(Path.is_file, (root / "outputs").rglob("*")):
                self.azurite.put(f"{self.containers['workspaceblobstore']}/azureml/{name}/"
                                 f"{file.relative_to(root / 'outputs')}", file.read_bytes())
        failed = [f"Rank {rank} failed with exit code {code}." for rank, code in enumerate(codes) if code]
        run.history.update(status="Canceled" if run.canceled.is_set() else "Failed" if failed else "Completed",
                           error={"error": {"message": failed[0]}} if failed else None,
                           endTimeUtc=timestamp(time.time()))

    def follow(self, run, ranks):
        while True:
            codes = [process.poll() for process, _, _ in ranks]
            for _, log, path in ranks:
                self.write(run, path, log.read(), append=True)
            if None not in codes or any(codes) or run.canceled.wait(0.1):
                break
        for process, log, _ in ranks:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            log.close()
        return codes
