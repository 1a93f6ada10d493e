FROM mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04
RUN conda create --yes --prefix /opt/train --override-channels --channel conda-forge python=3.11 pip "cmake<4"
ENV PATH=/opt/train/bin:$PATH
RUN pip install "torch==2.0.1" "numpy<2" "setuptools<70" wheel packaging \
    && HOROVOD_WITH_MPI=1 HOROVOD_WITH_PYTORCH=1 pip install --no-build-isolation horovod==0.28.1
