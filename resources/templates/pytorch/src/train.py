"""Fits a small network to a sine wave."""
import argparse
from pathlib import Path

import mlflow
import torch

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--steps", type=int)
arguments = parser.parse_args()

device = "cuda" if torch.cuda.is_available() else "cpu"
model = torch.nn.Sequential(torch.nn.Linear(1, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1)).to(device)
optimizer = torch.optim.Adam(model.parameters(), arguments.lr)
for step in range(arguments.steps):
    x = torch.rand(256, 1, device=device) * 6 - 3
    loss = torch.nn.functional.mse_loss(model(x), x.sin())
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    if step % 10 == 0:
        print(f"step {step} on {device}: loss {loss.item():.5f}")
        mlflow.log_metric("loss", loss.item(), step=step)

Path("outputs").mkdir(exist_ok=True)
torch.save(model.state_dict(), "outputs/model.pt")
