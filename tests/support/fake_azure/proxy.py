"""Ends every CONNECT tunnel itself, records the traffic, and injects the faults that a test asks for."""
import json
import re
import ssl
import subprocess
import threading
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

DOMAINS = ["azure.com", "microsoftonline.com", "api.azureml.ms", "blob.core.windows.net", "file.core.windows.net",
           "microsoftonline.us", "usgovcloudapi.net", "chinacloudapi.cn", "example.com"]


def make_certificate(folder):
    """One self-signed file that is the authority, the certificate and the key."""
    path = folder / "fake.pem"
    names = ",".join(["IP:127.0.0.1", *("DNS:*." + domain for domain in DOMAINS)])
    path.write_bytes(subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "-",
         "-subj", "/CN=fake azure", "-addext", "subjectAltName=" + names], check=True, capture_output=True).stdout)
    return path


class Refusal(Exception):
    def __init__(self, status, message, headers=None):
        self.answer = status, {"error": {"code": "UserError", "message": message}}, headers or {}


class Router:
    """Calls the first method whose docstring, "VERB pattern", matches. It returns a body, or a whole answer."""

    def route(self, request, path):
        for name, method in vars(type(self)).items():
            verbs, _, pattern = (method.__doc__ or "").partition(" ") if name.startswith("on_") else ("", "", "")
            if request.command in verbs.split("|") and (match := re.fullmatch(pattern, path, re.I)):
                answer = method(self, request, *match.groups())
                return answer if isinstance(answer, tuple) else (200, answer, {})
        raise Refusal(404, f"The fake does not serve {request.command} {path}")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_CONNECT(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.request = self.server.tls.wrap_socket(self.connection, server_side=True)
        self.setup()
        self.close_connection = False

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.host = self.headers["Host"].partition(":")[0]
        self.place = unquote(self.path.partition("?")[0])
        self.query = dict(parse_qsl(self.path.partition("?")[2], keep_blank_values=True))
        self.json = json.loads(self.body) if self.body and "json" in self.headers.get("Content-Type", "") else {}
        fault = self.server.fault_for(self)
        time.sleep(fault.get("delay", 0))
        try:
            answer = self.server.answer(self) if fault.get("act", "status" not in fault) else None
        except Refusal as refusal:
            answer = refusal.answer
        except Exception:
            answer = Refusal(400, traceback.format_exc()).answer
        if "status" in fault:
            answer = fault["status"], fault.get("body", {}), fault.get("headers", {})
        status, body, headers = answer
        body = {**body, **fault["overlay"]} if "overlay" in fault else body
        data = body if isinstance(body, bytes) else (body if isinstance(body, str) else json.dumps(body)).encode()
        self.server.traffic.append({
            "line": f"{self.command} {self.host}{self.path}", "status": status, "json": self.json, "size": len(data),
            "headers": {name.lower(): value for name, value in self.headers.items()}})
        if status == 0:
            self.close_connection = True
            return
        self.send_response_only(status)
        for name, value in {"content-type": "application/json", "content-length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if fault.get("truncate"):
            data, self.close_connection = data[:len(data) // 2], True
        self.wfile.write(b"" if self.command == "HEAD" else data)

    do_HEAD = do_PUT = do_POST = do_PATCH = do_DELETE = do_GET

    def log_message(self, *_):
        pass


class Proxy(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), Handler)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.traffic, self.faults, self.answer, self.chaos = [], [], None, None
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def fault_for(self, request):
        with self.lock:
            for fault in self.faults:
                if fault["times"] and re.search(fault["match"], f"{request.command} {request.host}{request.path}"):
                    fault["skip"] -= 1
                    if fault["skip"] < 0:
                        fault["times"] -= 1
                        return fault
            return self.chaos.fault_for(request) if self.chaos else {}

    def handle_error(self, *_):
        pass  # A client that stops a request just hangs up.
