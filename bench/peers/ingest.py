"""Prints the milliseconds of 20 batches: to the job's receiver, or to an MLflow server in the given folder."""
import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit


def post(connection, path, body):
    token = os.environ.get("MLFLOW_TRACKING_TOKEN", "")
    connection.request("POST", "/api/2.0/mlflow/runs/" + path, body,
                       {"Content-Type": "application/json", "Authorization": "Bearer " + token})
    reply = connection.getresponse()
    assert reply.status == 200, reply.read()
    return json.load(reply)


def measure(connection, run):
    batches = [json.dumps({"run_id": run, "metrics": [
        {"key": "loss", "value": 1 / (step + 1), "step": step, "timestamp": 1700000000000 + step}
        for step in range(first, first + 1000)]}).encode() for first in range(0, 21000, 1000)]
    post(connection, "log-batch", batches.pop(0))
    start = time.perf_counter()
    for batch in batches:
        post(connection, "log-batch", batch)
    print((time.perf_counter() - start) * 1000)


def measure_mlflow(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen([sys.executable, "-m", "mlflow", "server", "--port", str(port)], cwd=folder,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
    try:
        while server.poll() is None:
            time.sleep(1)
            with contextlib.suppress(ConnectionError):
                run = post(http.client.HTTPConnection("127.0.0.1", port), "create", '{"experiment_id": "0"}')
                time.sleep(20)  # Its workers are still starting.
                return measure(http.client.HTTPConnection("127.0.0.1", port), run["run"]["info"]["run_id"])
    finally:
        os.killpg(server.pid, signal.SIGKILL)


if sys.argv[1:]:
    measure_mlflow(sys.argv[1])
else:
    measure(http.client.HTTPConnection(urlsplit(os.environ["MLFLOW_TRACKING_URI"]).netloc), os.environ["MLFLOW_RUN_ID"])
