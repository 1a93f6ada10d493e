$schema: https://azuremlschemas.azureedge.net/latest/commandJob.schema.json
display_name: Private image
description: >-
  Runs in an image of your own and lists what it holds. Put in your image's name, then press Private… beside it once,
  so that the workspace may pull from that registry. Needs nothing on this computer, where images are not used.
code: src
command: python report.py
environment:
  image: yourregistry.azurecr.io/training:latest
limits:
  timeout: 1800
