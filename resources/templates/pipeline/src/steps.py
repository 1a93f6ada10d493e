"""The pipeline's three steps. Usage: steps.py STEP ARGUMENT ARGUMENT"""
import json
import random
import statistics
import sys
from pathlib import Path


def prepare(rows: str, data: str) -> None:
    points = [(x, 3 * x + 1 + random.gauss(0, 0.1)) for x in (random.random() for _ in range(int(rows)))]
    Path(data, "train.json").write_text(json.dumps(points[::2]))
    Path(data, "test.json").write_text(json.dumps(points[1::2]))
    print(f"wrote {rows} rows")


def train(data: str, model: str) -> None:
    slope, offset = statistics.linear_regression(*zip(*json.loads(Path(data, "train.json").read_text())))
    Path(model, "line.json").write_text(json.dumps([slope, offset]))
    print(f"y = {slope:.3f} x + {offset:.3f}")


def score(data: str, model: str) -> None:
    slope, offset = json.loads(Path(model, "line.json").read_text())
    errors = [abs(slope * x + offset - y) for x, y in json.loads(Path(data, "test.json").read_text())]
    print(f"mean error {statistics.mean(errors):.4f}")


{"prepare": prepare, "train": train, "score": score}[sys.argv[1]](sys.argv[2], sys.argv[3])
