$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: Dask cluster
description: >-
  Starts a scheduler on the first node and a worker on each, then estimates pi. The run's page shows the scheduler's
  address and the dashboard. Raise minutes to keep the cluster for clients of your own.
  Needs two CPU nodes on Azure, or dask, distributed, bokeh and mlflow on this computer.
code: src
command: python cluster.py --minutes ${{inputs.minutes}}
inputs:
  minutes: 0.5
environment:
  image: mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04
  conda_file: conda.yml
distribution:
  type: pytorch
  process_count_per_instance: 1
resources:
  instance_count: 2
services:
  dashboard:
    type: custom
    port: 8787
limits:
  timeout: 7200
