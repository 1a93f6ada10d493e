"""Fits a sine wave on every MPI rank, with Horovod averaging the gradients."""
import argparse

import horovod.torch as horovod
import torch

parser = argparse.ArgumentParser()
parser.add_argument("--steps", type=int)
steps = parser.parse_args().steps

horovod.init()
torch.manual_seed(horovod.rank())
model = torch.nn.Sequential(torch.nn.Linear(1, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1))
horovod.broadcast_parameters(model.state_dict(), root_rank=0)
optimizer = horovod.DistributedOptimizer(torch.optim.Adam(model.parameters(), 0.01), model.named_parameters())
for step in range(steps):
    x = torch.rand(256, 1) * 6 - 3
    optimizer.zero_grad()
    loss = torch.nn.functional.mse_loss(model(x), x.sin())
    loss.backward()
    optimizer.step()
    if step % 20 == 0:
        print(f"rank {horovod.rank()} of {horovod.size()}, step {step}: loss {loss.item():.5f}")
