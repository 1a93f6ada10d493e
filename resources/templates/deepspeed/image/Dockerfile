FROM pytorch/pytorch:2.8.0-cuda12.6-cudnn9-devel
RUN pip install --no-cache-dir deepspeed
