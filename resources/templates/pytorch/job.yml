$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: PyTorch on one GPU
description: >-
  Trains a small network, logs its loss and saves the weights to ./outputs. It uses a GPU if there is one.
  Needs quota for one T4 on Azure, or torch and mlflow on this computer.
code: src
command: python train.py --lr ${{inputs.lr}} --steps ${{inputs.steps}}
inputs:
  lr: 0.01
  steps: 500
environment: azureml://registries/azureml/environments/acpt-pytorch-2.8-cuda12.6/labels/latest
resources:
  instance_type: Standard_NC4as_T4_v3
  shm_size: 8g
limits:
  timeout: 3600
