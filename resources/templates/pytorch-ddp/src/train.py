"""Fits a sine wave on every rank, with the gradients averaged between them."""
import argparse
import os
from pathlib import Path

import mlflow
import torch
import torch.distributed as distributed

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--steps", type=int)
arguments = parser.parse_args()

# NCCL wants a GPU for each rank, which one computer playing several nodes may lack.
is_one_host = os.environ["MASTER_ADDR"] == "127.0.0.1"
uses_gpu = torch.cuda.device_count() >= (int(os.environ["WORLD_SIZE"]) if is_one_host else 1)
device = f"cuda:{os.environ['RANK' if is_one_host else 'LOCAL_RANK']}" if uses_gpu else "cpu"
distributed.init_process_group("nccl" if uses_gpu else "gloo")
rank = distributed.get_rank()
torch.manual_seed(rank)

network = torch.nn.Sequential(torch.nn.Linear(1, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1)).to(device)
model = torch.nn.parallel.DistributedDataParallel(network)
optimizer = torch.optim.Adam(model.parameters(), arguments.lr)
for step in range(arguments.steps):
    x = torch.rand(256, 1, device=device) * 6 - 3
    loss = torch.nn.functional.mse_loss(model(x), x.sin())
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    if step % 10 == 0:
        print(f"rank {rank} of {distributed.get_world_size()}, step {step}: loss {loss.item():.5f}")
        if rank == 0:
            mlflow.log_metric("loss", loss.item(), step=step)

if rank == 0:
    Path("outputs").mkdir(exist_ok=True)
    torch.save(network.state_dict(), "outputs/model.pt")
distributed.destroy_process_group()
