"""Trains a two-layer network to tell two spirals apart, with nothing but the standard library."""
import argparse
import json
import math
import os
import random
import time
import urllib.request
from pathlib import Path

Sample = tuple[list[float], int]
HIDDEN = 48
BATCH = 64
STEPS_PER_REPORT = 10


def spirals(count: int) -> list[Sample]:
    samples = []
    for index in range(count):
        label, radius = index % 2, math.sqrt(random.random())
        angle = radius * 3.5 * math.pi + label * math.pi
        x, y = (2 * radius * turn(angle) + random.gauss(0, 0.08) for turn in (math.cos, math.sin))
        samples.append(([x, y, 1.0], label))
    return samples


def dot(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b))


class Network:
    """One row of weights for each hidden unit, and a last row for the output. Trained with Adam."""

    def __init__(self) -> None:
        self.rows = [[random.gauss(0, 1.5) for _ in range(3)] for _ in range(HIDDEN)]
        self.rows.append([random.gauss(0, 0.05) for _ in range(HIDDEN)])
        self.mean, self.variance = self.zeros(), self.zeros()
        self.steps = 0

    def zeros(self) -> list[list[float]]:
        return [[0.0] * len(row) for row in self.rows]

    def forward(self, point: list[float]) -> tuple[list[float], float]:
        hidden = [math.tanh(dot(row, point)) for row in self.rows[:-1]]
        return hidden, (1 + math.tanh(dot(self.rows[-1], hidden) / 2)) / 2

    def train(self, batch: list[Sample], rate: float) -> float:
        gradient, loss = self.zeros(), 0.0
        for point, label in batch:
            hidden, chance = self.forward(point)
            loss -= math.log(max(chance if label else 1 - chance, 1e-12)) / len(batch)
            error = (chance - label) / len(batch)
            for unit, activation in enumerate(hidden):
                gradient[-1][unit] += error * activation
                slope = error * self.rows[-1][unit] * (1 - activation * activation)
                gradient[unit] = [total + slope * value for total, value in zip(gradient[unit], point)]
        self.steps += 1
        rate *= math.sqrt(1 - 0.999**self.steps) / (1 - 0.9**self.steps)
        for row, slopes, mean, variance in zip(self.rows, gradient, self.mean, self.variance):
            for i, slope in enumerate(slopes):
                mean[i] += 0.1 * (slope - mean[i])
                variance[i] += 0.001 * (slope * slope - variance[i])
                row[i] -= rate * mean[i] / (math.sqrt(variance[i]) + 1e-8)
        return loss

    def accuracy(self, samples: list[Sample]) -> float:
        return sum((self.forward(point)[1] > 0.5) == label for point, label in samples) / len(samples)


def log_batch(**entries: object) -> None:
    """What `mlflow.log_metrics` sends, without needing the package."""
    server = os.environ.get("MLFLOW_TRACKING_URI", "").replace("azureml://", "https://").rstrip("?")
    if not server or "MLFLOW_TRACKING_TOKEN" not in os.environ:
        return
    body = json.dumps({"run_id": os.environ["MLFLOW_RUN_ID"], **entries}).encode()
    headers = {"Authorization": "Bearer " + os.environ["MLFLOW_TRACKING_TOKEN"], "Content-Type": "application/json"}
    urllib.request.urlopen(urllib.request.Request(server + "/api/2.0/mlflow/runs/log-batch", body, headers)).close()


def metric(key: str, value: float, step: int) -> dict[str, object]:
    return {"key": key, "value": value, "step": step, "timestamp": int(time.time() * 1000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lr", type=float, default=0.01)
    parser.add_argument("--seconds", type=float, default=30, help="how long to train")
    options = parser.parse_args()

    rank = int(os.environ.get("OMPI_COMM_WORLD_RANK", os.environ.get("RANK", 0)))
    random.seed(rank)
    training, held_out, network = spirals(4000), spirals(400), Network()
    print(f"Training {HIDDEN} hidden units on {len(training)} points for {options.seconds:g} s")
    if rank == 0:
        log_batch(params=[{"key": "lr", "value": str(options.lr)}, {"key": "hidden", "value": str(HIDDEN)}])

    end = time.monotonic() + options.seconds
    while time.monotonic() < end:
        losses = [network.train(random.sample(training, BATCH), options.lr) for _ in range(STEPS_PER_REPORT)]
        step, accuracy = network.steps, network.accuracy(held_out)
        print(f"step {step:5}  loss={sum(losses) / len(losses):.4f}  accuracy={accuracy:.3f}")
        if rank == 0:
            points = [metric("loss", loss, step - len(losses) + i + 1) for i, loss in enumerate(losses)]
            log_batch(metrics=[*points, metric("accuracy", accuracy, step)])

    if rank == 0:
        Path("outputs").mkdir(exist_ok=True)
        Path("outputs/model.json").write_text(json.dumps({"weights": network.rows}))
        print("Saved outputs/model.json")


if __name__ == "__main__":
    main()
