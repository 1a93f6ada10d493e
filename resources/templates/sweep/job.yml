$schema: https://azuremlschemas.azureedge.net/latest/sweepJob.schema.json
type: sweep
display_name: Sweep
description: >-
  Eight random trials, two at a time, look for the learning rate and the momentum with the lowest loss.
  Needs two CPU nodes on Azure, or mlflow on this computer.
trial:
  code: src
  command: python train.py --lr ${{search_space.lr}} --momentum ${{search_space.momentum}}
  environment:
    image: mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04
    conda_file: conda.yml
search_space:
  lr:
    type: loguniform # The bounds are natural logarithms: 0.001 to 0.05.
    min_value: -6.9
    max_value: -3.0
  momentum:
    type: choice
    values: [0.0, 0.5, 0.9]
sampling_algorithm: random
objective:
  goal: minimize
  primary_metric: loss
limits:
  max_total_trials: 8
  max_concurrent_trials: 2
  trial_timeout: 1800
