"""Walks down a parabola, with its settings from config.yaml and the command line."""
import hydra
import mlflow
from omegaconf import DictConfig, OmegaConf


@hydra.main(version_base=None, config_path=".", config_name="config")
def train(config: DictConfig) -> None:
    print(OmegaConf.to_yaml(config))
    position = 5.0
    for epoch in range(config.trainer.max_epochs):
        position -= config.optimizer.lr * 2 * position
        mlflow.log_metric("loss", position**2, step=epoch)
    print(f"loss {position**2:.5f}")


train()
