"""Each MPI rank scores its share of the inputs, into a file of its own."""
import argparse
import os
from pathlib import Path

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--model", type=Path)
parser.add_argument("--scores", type=Path)
arguments = parser.parse_args()
rank, ranks = int(os.environ["OMPI_COMM_WORLD_RANK"]), int(os.environ["OMPI_COMM_WORLD_SIZE"])

model = torch.nn.Sequential(torch.nn.Linear(1, 64), torch.nn.Tanh(), torch.nn.Linear(64, 1))
model.load_state_dict(torch.load(arguments.model / "model.pt", map_location="cpu"))
inputs = torch.linspace(-3, 3, 1000)[rank::ranks, None]
with torch.no_grad():
    rows = [f"{x.item()},{y.item()}\n" for x, y in zip(inputs, model(inputs))]
(arguments.scores / f"part-{rank}.csv").write_text("".join(["x,prediction\n", *rows]))
print(f"rank {rank} scored {len(rows)} rows")
