$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: Two spirals
experiment_name: example
description: A small neural network learns to tell two spirals apart, in plain Python.
code: src
command: python3 train.py --lr ${{inputs.lr}} --seconds ${{inputs.seconds}}
inputs:
  lr: 0.01
  seconds: 30
environment:
  image: library/python:3.12
