$schema: https://azuremlschemas.azureedge.net/latest/pipelineJob.schema.json
type: pipeline
display_name: Three-step pipeline
description: >-
  Prepares data, fits a line to it and scores the fit, with a folder passed from each step to the next.
  Needs a CPU node on Azure, and only Python on this computer.
settings:
  default_compute: azureml:serverless
inputs:
  rows: 1000
jobs:
  prepare:
    type: command
    code: src
    command: python steps.py prepare ${{inputs.rows}} ${{outputs.data}}
    environment:
      image: library/python:3.12
    inputs:
      rows: ${{parent.inputs.rows}}
    outputs:
      data:
        type: uri_folder
  train:
    type: command
    code: src
    command: python steps.py train ${{inputs.data}} ${{outputs.model}}
    environment:
      image: library/python:3.12
    inputs:
      data: ${{parent.jobs.prepare.outputs.data}}
    outputs:
      model:
        type: uri_folder
  score:
    type: command
    code: src
    command: python steps.py score ${{inputs.data}} ${{inputs.model}}
    environment:
      image: library/python:3.12
    inputs:
      data: ${{parent.jobs.prepare.outputs.data}}
      model: ${{parent.jobs.train.outputs.model}}
