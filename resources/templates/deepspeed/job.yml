$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: DeepSpeed from a Dockerfile
description: >-
  ZeRO stage 2 on two nodes, in an image that Azure builds from image/Dockerfile.
  Needs quota for two T4s on Azure, or a GPU for each rank, torch and deepspeed on this computer.
code: src
command: python train.py --steps ${{inputs.steps}}
inputs:
  steps: 300
environment:
  build:
    path: image
distribution:
  type: pytorch
  process_count_per_instance: 1
resources:
  instance_type: Standard_NC4as_T4_v3
  instance_count: 2
limits:
  timeout: 3600
