$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: Shell benchmark
description: >-
  A bash script, once on each node, times writes to an output on the default datastore.
  Needs two CPU nodes on Azure, or mpirun on this computer.
code: src
command: bash benchmark.sh ${{outputs.scratch}} ${{inputs.megabytes}}
inputs:
  megabytes: 64
outputs:
  scratch:
    type: uri_folder
environment:
  image: mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04
distribution:
  type: mpi
  process_count_per_instance: 1
resources:
  instance_count: 2
limits:
  timeout: 1800
