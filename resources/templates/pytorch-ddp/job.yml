$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: PyTorch DDP
description: >-
  DistributedDataParallel on two nodes: NCCL on GPUs, Gloo without. Set the processes a node to the GPUs a node.
  Needs quota for two T4s on Azure, or torch and mlflow on this computer.
code: src
command: python train.py --lr ${{inputs.lr}} --steps ${{inputs.steps}}
inputs:
  lr: 0.01
  steps: 500
environment: azureml://registries/azureml/environments/acpt-pytorch-2.8-cuda12.6/labels/latest
distribution:
  type: pytorch
  process_count_per_instance: 1
resources:
  instance_type: Standard_NC4as_T4_v3
  instance_count: 2
limits:
  timeout: 3600
