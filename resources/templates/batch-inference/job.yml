$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: Batch inference
description: >-
  Two ranks share the scoring of a model that an earlier run saved. Run "PyTorch on one GPU" first, then choose
  "An earlier run's output…" in the menu of the input model. Needs two CPU nodes on Azure, or mpirun and torch here.
code: src
command: python score.py --model ${{inputs.model}} --scores ${{outputs.scores}}
inputs:
  model:
    type: uri_folder
    mode: download
outputs:
  scores:
    type: uri_folder
environment:
  image: mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04
  conda_file: conda.yml
distribution:
  type: mpi
  process_count_per_instance: 1
resources:
  instance_count: 2
limits:
  timeout: 1800
