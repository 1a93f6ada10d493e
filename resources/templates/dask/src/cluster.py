"""A Dask cluster on the job's nodes. The PyTorch distribution is used for its variables alone."""
import argparse
import asyncio
import os
import random
import socket

import mlflow
from distributed import Client, Scheduler, Worker

SAMPLES, TASKS = 200_000, 40
HOST, PORT = socket.gethostbyname(os.environ["MASTER_ADDR"]), int(os.environ["MASTER_PORT"])
ADDRESS = f"tcp://{HOST}:{PORT}"


def hits(seed: int) -> int:
    draw = random.Random(seed).random
    return sum(draw() ** 2 + draw() ** 2 <= 1 for _ in range(SAMPLES))


async def work() -> None:
    async with Worker(ADDRESS, death_timeout=600, dashboard_address="127.0.0.1:0") as worker:
        await worker.finished()


async def lead(minutes: float) -> None:
    async with Scheduler(host=HOST, port=PORT, dashboard_address=f"{HOST}:8787") as scheduler:
        own_worker = asyncio.create_task(work())
        mlflow.set_tags({"service.scheduler": ADDRESS,
                         "service.status page": f"http://{HOST}:{scheduler.http_server.port}/status"})
        async with Client(ADDRESS, asynchronous=True) as client:
            await client.wait_for_workers(int(os.environ["WORLD_SIZE"]))
            counts = await client.gather(client.map(hits, range(TASKS)))
            print(f"pi is about {4 * sum(counts) / SAMPLES / TASKS:.4f}, by {len(scheduler.workers)} workers")
            await asyncio.sleep(minutes * 60)
    await own_worker


parser = argparse.ArgumentParser()
parser.add_argument("--minutes", type=float)
asyncio.run(lead(parser.parse_args().minutes) if os.environ["RANK"] == "0" else work())
