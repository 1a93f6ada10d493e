"""Fits a sine wave with the optimizer's state and the gradients split between the ranks."""
import argparse

import deepspeed
import torch

parser = argparse.ArgumentParser()
parser.add_argument("--steps", type=int)
steps = parser.parse_args().steps

network = torch.nn.Sequential(torch.nn.Linear(1, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1))
engine, *_ = deepspeed.initialize(
    model=network, optimizer=torch.optim.Adam(network.parameters(), 0.01),
    config={"train_micro_batch_size_per_gpu": 256, "zero_optimization": {"stage": 2}})
torch.manual_seed(engine.global_rank)
for step in range(steps):
    x = torch.rand(256, 1, device=engine.device) * 6 - 3
    loss = torch.nn.functional.mse_loss(engine(x), x.sin())
    engine.backward(loss)
    engine.step()
    if step % 20 == 0:
        print(f"rank {engine.global_rank}, step {step}: loss {loss.item():.5f}")
