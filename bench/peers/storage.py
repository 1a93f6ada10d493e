"""Usage: storage.py CONTAINER_LINK FROM TO. Prints the milliseconds of an upload and of a download, 8 at a time."""
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from azure.storage.blob import ContainerClient

container = ContainerClient.from_container_url(sys.argv[1], connection_verify=os.environ["SSL_CERT_FILE"],
                                               api_version="2023-11-03")
source, target = Path(sys.argv[2]), Path(sys.argv[3])


def upload(path):
    with path.open("rb") as file:
        container.upload_blob(str(path.relative_to(source)), file, overwrite=True, max_concurrency=8)


def download(name):
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    with (target / name).open("wb") as file:
        container.download_blob(name, max_concurrency=8).readinto(file)


for action, items in (upload, source.rglob("*.bin")), (download, container.list_blob_names()):
    start = time.perf_counter()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(action, items))
    print((time.perf_counter() - start) * 1000)
