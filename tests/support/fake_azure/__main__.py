"""A stateful fake of Azure Machine Learning for the tests, reached as an HTTPS proxy, with Azurite for blobs.

It prints where it is, and then answers one JSON line of standard input at a time: [method of Control, arguments].
"""
import json
import sys
import tempfile
import traceback
from pathlib import Path

from .control import Control
from .proxy import Proxy, make_certificate
from .storage import Azurite

with tempfile.TemporaryDirectory() as name:
    certificate = make_certificate(Path(name))
    with Azurite(Path(sys.argv[1]), certificate) as azurite:
        proxy = Proxy(certificate)
        control = Control(proxy, azurite)
        print(json.dumps({"result": {"proxy": proxy.url, "certificate": str(certificate)}}), flush=True)
        for line in sys.stdin:
            method, arguments = json.loads(line)
            try:
                answer = {"result": getattr(control, method)(**arguments)}
            except Exception:
                answer = {"failure": traceback.format_exc()}
            print(json.dumps(answer), flush=True)
        control.runs.stop_all()
