optimizer:
  lr: 0.1
trainer:
  max_epochs: 10
