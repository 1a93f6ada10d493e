$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: Hydra arguments
description: >-
  Passes inputs as Hydra overrides, key=value and +key=value, as Lightning projects often do.
  Needs a CPU node on Azure, or hydra-core and mlflow on this computer.
code: src
command: python train.py optimizer.lr=${{inputs.lr}} trainer.max_epochs=${{inputs.epochs}} +trainer.devices=-1
inputs:
  lr: 0.05
  epochs: 40
environment:
  image: mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04
  conda_file: conda.yml
limits:
  timeout: 1800
