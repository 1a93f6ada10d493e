"""Real Azurite for blobs, and a small file share, which Azurite lacks."""
import base64
import hashlib
import hmac
import http.client
import os
import re
import ssl
import subprocess
import threading
import time
from urllib.parse import quote, urlencode
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from .identity import jwt
from .proxy import Router

ACCOUNT = "fakestore"
HOST = ACCOUNT + ".blob.core.windows.net"
KEY = base64.b64encode(os.urandom(64)).decode()


def sas(container, rights="racwl"):
    expiry, version = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + 3600)), "2020-12-06"
    signed = [rights, "", expiry, f"/blob/{ACCOUNT}/{container}", "", "", "", version, "c", *[""] * 7]
    signature = hmac.digest(base64.b64decode(KEY), "\n".join(signed).encode(), hashlib.sha256)
    return urlencode({"sv": version, "sr": "c", "sp": rights, "se": expiry, "sig": base64.b64encode(signature)})


class Azurite:
    def __init__(self, install, certificate):
        self.process = subprocess.Popen(
            ["node", install / "node_modules/azurite/dist/src/blob/main.js", "--blobHost", "127.0.0.1", "--blobPort",
             "0", "--inMemoryPersistence", "--disableTelemetry", "--silent", "--oauth", "basic", "--cert", certificate,
             "--key", certificate], env={**os.environ, "AZURITE_ACCOUNTS": f"{ACCOUNT}:{KEY}"},
            cwd=certificate.parent, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
        self.port = next(int(line.rsplit(":", 1)[1]) for line in self.process.stdout if "listens on" in line)
        self.tls = ssl.create_default_context(cafile=certificate)
        self.threads = threading.local()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def forward(self, method, path, body, headers):
        # Node closes a connection that has been idle for five seconds.
        if time.monotonic() - getattr(self.threads, "used", -9) > 3:
            self.threads.connection = http.client.HTTPSConnection("127.0.0.1", self.port, context=self.tls)
        self.threads.connection.request(method, path, body or None, {**headers, "Host": HOST})
        reply = self.threads.connection.getresponse()
        data, self.threads.used = reply.read(), time.monotonic()
        dropped = ("transfer-encoding", "connection", "keep-alive")
        return reply.status, data, {k.lower(): v for k, v in reply.getheaders() if k.lower() not in dropped}

    def call(self, method, path, query="", body=b"", **headers):
        headers = {"x-ms-" + name.replace("_", "-", 1): value for name, value in headers.items()}
        headers.update({"Authorization": "Bearer " + jwt("https://storage.azure.com"), "x-ms-version": "2023-11-03"})
        status, data, _ = self.forward(method, f"/{quote(path)}?{query}", body, headers)
        assert status < 300, f"{method} {path}: {status} {data}"
        return data

    def put(self, path, data, **headers):
        self.call("PUT", path, body=data, blob_type="BlockBlob", **headers)

    def names_below(self, path):
        container, _, prefix = path.partition("/")
        listing = self.call("GET", container, urlencode({"restype": "container", "comp": "list", "prefix": prefix}))
        return [name.text[len(prefix):] for name in ElementTree.fromstring(listing).iterfind("Blobs/Blob/Name")]


class Share(Router):
    def __init__(self):
        self.files, self.folders = {}, {""}

    def on_put(self, request, path):
        """PUT /share/(.+)"""
        if path.rpartition("/")[0] not in self.folders:
            return 404, b"", {"x-ms-error-code": "ParentNotFound"}
        if request.query.get("restype") == "directory":
            existed = path in self.folders
            self.folders.add(path)
            return 409 if existed else 201, b"", {}
        if request.query.get("comp") == "range":
            first = int(re.search(r"\d+", request.headers["x-ms-range"])[0])
            self.files[path][first:first + len(request.body)] = request.body
        else:
            self.files[path] = bytearray(int(request.headers["x-ms-content-length"]))
        return 201, b"", {}

    def on_get(self, request, path):
        """GET|HEAD /share/?(.*)"""
        if request.query.get("comp") == "list" and path in self.folders:
            def inside(paths):
                return [(p, escape(p.rpartition("/")[2])) for p in sorted(paths) if p and p.rpartition("/")[0] == path]
            entries = [f"<Directory><Name>{name}</Name></Directory>" for _, name in inside(self.folders)]
            entries += [f"<File><Name>{name}</Name><Properties><Content-Length>{len(self.files[p])}</Content-Length>"
                        "</Properties></File>" for p, name in inside(self.files)]
            return f"<EnumerationResults><Entries>{''.join(entries)}</Entries><NextMarker/></EnumerationResults>"
        if path not in self.files:
            return 404, b"", {"x-ms-error-code": "ResourceNotFound"}
        first, last = map(int, re.findall(r"\d+", request.headers.get("x-ms-range", "0-0")))
        data = self.files[path]
        return 206, bytes(data[first:last + 1]), {"Content-Range": f"bytes {first}-{last}/{len(data)}"}
