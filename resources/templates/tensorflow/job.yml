$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: TensorFlow parameter server
description: >-
  Two workers update weights that a parameter server holds. Each process finds its role in TF_CONFIG.
  Needs two CPU nodes on Azure, or tensorflow on this computer.
code: src
command: python train.py --steps ${{inputs.steps}}
inputs:
  steps: 200
environment:
  image: mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04
  conda_file: conda.yml
distribution:
  type: tensorflow
  worker_count: 2
  parameter_server_count: 1
resources:
  instance_count: 2
limits:
  timeout: 3600
