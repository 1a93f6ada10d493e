$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: MPI with Horovod
description: >-
  Horovod averages the gradients of two MPI ranks. Its last release builds against PyTorch 2.0 at the newest, so the
  image is built from a Dockerfile. Needs two CPU nodes on Azure, or mpirun, torch and horovod on this computer.
code: src
command: python train.py --steps ${{inputs.steps}}
inputs:
  steps: 300
environment:
  build:
    path: image
distribution:
  type: mpi
  process_count_per_instance: 1
resources:
  instance_count: 2
limits:
  timeout: 3600
