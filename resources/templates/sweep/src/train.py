"""Gradient descent with momentum down a narrow valley."""
import argparse

import mlflow

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--momentum", type=float)
arguments = parser.parse_args()

curvatures, position, velocity = (1.0, 10.0), [3.0, 1.0], [0.0, 0.0]
for step in range(60):
    for axis, curvature in enumerate(curvatures):
        velocity[axis] = arguments.momentum * velocity[axis] - arguments.lr * 2 * curvature * position[axis]
        position[axis] += velocity[axis]
    loss = sum(curvature * x**2 for curvature, x in zip(curvatures, position))
    print(f"step {step}: loss {loss:.5f}")
    mlflow.log_metric("loss", loss, step=step)
