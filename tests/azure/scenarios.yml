# Jobs that people wrote SDK v1 scripts for. `first` is done in the workspace before the submit, and `receives` is what
# the job's request must hold. A path that starts with @ looks into another resource: one that a field of the request
# points at, or one below the workspace. A job with no environment gets a plain image.
gaze tracker on one GPU:
  job:
    experiment_name: gaze-ada
    compute: azureml:gpu
    command: python train.py --data ${{inputs.data}} --epochs ${{inputs.epochs}} $[[--resume ${{inputs.resume}}]] --test
    inputs: {data: {type: uri_folder, path: "azureml://datastores/keyed/paths/"}, epochs: 1, resume: }
    environment: {image: pytorch, conda_file: {dependencies: [{pip: [scipy==1.14.1]}]}}
    resources: {shm_size: 8g}
  receives:
    experimentName: gaze-ada
    command: python train.py --data ${{inputs.data}} --epochs ${{inputs.epochs}} --test
    inputs.data.uri: azureml://datastores/keyed/paths/
    resources.shmSize: 8g
    "@environmentId:condaFile": ~scipy==1.14.1
Hydra with an uploaded config:
  first: {cluster: {name: fresh, max: 1}, upload: "run 2024-01-01 10:00:00.yaml"}
  job:
    compute: azureml:fresh
    command: python train.py config='${{inputs.config}}' data=${{inputs.data}}
    inputs:
      config: {type: uri_file, path: "azureml://datastores/workspaceblobstore/paths/up/run 2024-01-01 10:00:00.yaml"}
      data: {type: uri_folder, path: "azureml://datastores/workspaceblobstore/paths/up/"}
  receives:
    computeId: ~/computes/fresh
    inputs.config.jobInputType: uri_file
    inputs.config.uri: azureml://datastores/workspaceblobstore/paths/up/run 2024-01-01 10:00:00.yaml
    "@computes/fresh:properties.scaleSettings.maxNodeCount": 1
PyTorch with eight processes on two nodes:
  job:
    compute: azureml:gpu
    command: python train.py --model ${{inputs.model}} --lr ${{inputs.lr}} --data ${{inputs.data}}
    inputs:
      model: anferico/bert-for-patents
      lr: 5e-5
      data: {type: uri_folder, mode: ro_mount, path: "azureml://datastores/workspaceblobstore/paths/patents/"}
    distribution: {type: pytorch, process_count_per_instance: 4}
    resources: {instance_count: 2}
  receives:
    distribution.distributionType: PyTorch
    distribution.processCountPerInstance: 4
    resources.instanceCount: 2
    inputs.lr.value: 5e-5
    inputs.model.value: anferico/bert-for-patents
    inputs.data.mode: ReadOnlyMount
BERT from a private image:
  first: {registry: team.azurecr.io}
  job:
    compute: azureml:gpu
    command: ./pretrain model=${{inputs.model}} train=${{inputs.train}} seq=128
    inputs:
      model: {type: uri_file, mode: download, path: "azureml://datastores/keyed/paths/bert.onnx"}
      train: {type: uri_folder, path: "azureml://datastores/keyed/paths/train/"}
      root: {type: uri_folder, path: "azureml://datastores/keyed/paths/"}
    environment: {image: team.azurecr.io/ort:1}
    distribution: {type: mpi, process_count_per_instance: 4}
    tags: {seq: 128}
  receives:
    inputs.model.mode: Download
    inputs.root.uri: azureml://datastores/keyed/paths/
    tags.seq: 128
    "@environmentId:image": team.azurecr.io/ort:1
several datasets, each at its own path:
  job:
    command: python train.py
    inputs:
      a: {type: uri_folder, path: "azureml://datastores/keyed/paths/a/", path_on_compute: /data/a}
      b: {type: uri_folder, path: "azureml://datastores/keyed/paths/b/", path_on_compute: /data/b}
    limits: {timeout: 1.5d}
  receives:
    command: ~ln -sfnT "${{inputs.b}}" /data/b
    limits.timeout: PT129600S
Jupyter on a cluster node:
  job:
    compute: azureml:cpu
    command: sleep 3600
    distribution: {type: mpi, process_count_per_instance: 1}
    services: {lab: {type: jupyter_lab}, shell: {type: ssh, ssh_public_keys: ssh-ed25519 AAAA}}
  receives:
    services.lab.jobServiceType: JupyterLab
    services.shell.properties.sshPublicKeys: ssh-ed25519 AAAA
one registered dataset, downloaded:
  first: {dataset: scans}
  job:
    command: python train.py ${{inputs.scans}}
    inputs: {scans: {type: uri_folder, mode: download, path: "azureml:scans@latest"}}
  receives:
    inputs.scans.mode: Download
    inputs.scans.uri: ~scans
TensorFlow with a parameter server, from another registry:
  first: {registry: images.example.com, user: ada}
  job:
    compute: azureml:cpu
    command: python train.py
    environment: {image: images.example.com/tf:2}
    distribution: {type: tensorflow, worker_count: 2, parameter_server_count: 1}
    resources: {instance_count: 2}
  receives:
    distribution.workerCount: 2
    distribution.parameterServerCount: 1
detector on a chosen storage tier:
  first: {cluster: {name: tiers, max: 2, key: ssh-rsa AAAAB3NzaC1yc2E= ada}}
  job:
    compute: azureml:tiers
    command: python train.py --tier ${{inputs.tier}} SOLVER.IMS_PER_BATCH $((2 * OMPI_COMM_WORLD_SIZE))
    inputs: {tier: premium}
    distribution: {type: mpi, process_count_per_instance: 1}
    resources: {instance_count: 2}
    tags: {nodes: 2}
  receives:
    command: ~$((2 * OMPI_COMM_WORLD_SIZE))
    inputs.tier.jobInputType: literal
    tags.nodes: 2
    "@computes/tiers:properties.userAccountCredentials.adminUserSshPublicKey": ssh-rsa AAAAB3NzaC1yc2E= ada
script, parallel and MPI steps in order:
  job:
    type: pipeline
    settings: {default_compute: "azureml:cpu", force_rerun: true}
    inputs: {debug: true, secret_name: relay}
    jobs:
      prepare:
        code: src
        command: python train.py ${{inputs.debug}} ${{inputs.secret}} 5678 ${{outputs.data}}
        environment: {image: first}
        inputs: {debug: "${{parent.inputs.debug}}", secret: "${{parent.inputs.secret_name}}"}
        outputs: {data: {type: uri_folder}}
      spread:
        type: parallel
        inputs: {data: "${{parent.jobs.prepare.outputs.data}}"}
        outputs: {done: {type: uri_folder}}
        input_data: ${{inputs.data}}
        mini_batch_size: "5"
        error_threshold: 10
        retry_settings: {timeout: 600}
        resources: {instance_count: 2}
        task: {type: run_function, code: src, entry_script: train.py, environment: {image: second}}
      train:
        code: src
        command: python train.py
        environment: {image: second}
        inputs: {after: "${{parent.jobs.spread.outputs.done}}"}
        distribution: {type: mpi, process_count_per_instance: 1}
        resources: {instance_count: 2}
  receives:
    jobType: Pipeline
    settings.force_rerun: true
    inputs.debug.value: "True"
    jobs.spread.mini_batch_size: 5
    jobs.spread.error_threshold: 10
    jobs.spread.retry_settings.timeout: 600
    jobs.train.inputs.after.value: ${{parent.jobs.spread.outputs.done}}
    jobs.train.resources.instance_count: 2
cross-validation with dask-mpi:
  first: {cluster: {name: folds, max: 6}}
  job:
    compute: azureml:folds
    command: python train.py --folds 4
    environment: {image: openmpi, conda_file: conda.yml}
    distribution: {type: mpi, process_count_per_instance: 1}
    resources: {instance_count: 6}
  receives:
    resources.instanceCount: 6
    "@computes/folds:properties.scaleSettings.minNodeCount": 0
    "@environmentId:condaFile": ~dask-mpi
MNIST in a curated environment:
  job:
    compute: azureml:gpu
    command: python train.py --epochs ${{inputs.epochs}}
    inputs: {epochs: 30}
    environment: azureml://registries/azureml/environments/sklearn-1.5/labels/latest
    distribution: {type: mpi, process_count_per_instance: 4}
    resources: {instance_count: 2}
  receives:
    environmentId: azureml://registries/azureml/environments/sklearn-1.5/labels/latest
    inputs.epochs.value: 30
tuning, with the word no as an argument:
  job:
    type: sweep
    compute: azureml:gpu
    inputs: {augment: "no"}
    trial:
      code: src
      command: python train.py --augment ${{inputs.augment}} --lr ${{search_space.lr}}
      environment: {image: pytorch}
      distribution: {type: mpi, process_count_per_instance: 1}
    search_space: {lr: {type: uniform, min_value: 0.001, max_value: 0.1}}
    sampling_algorithm: bayesian
    objective: {goal: maximize, primary_metric: accuracy}
    limits: {max_total_trials: 8}
  receives:
    jobType: Sweep
    inputs.augment.value: "no"
    samplingAlgorithm.samplingAlgorithmType: Bayesian
    trial.distribution.distributionType: Mpi
Dask as a child run:
  first: {run: notebook}
  job:
    parent_job_name: notebook
    command: python train.py port=8786
    inputs: {data: {type: uri_folder, path: "azureml://datastores/keyed/paths/d/", path_on_compute: /mnt/data}}
    services: {dashboard: {type: custom, port: 8787}}
  receives:
    parentJobName: notebook
    services.dashboard.port: 8787
    command: ~/mnt/data
storage benchmark in bash:
  job:
    compute: azureml:cpu
    command: bash -c 'ior -o /mnt/scratch/f'
    distribution: {type: mpi, process_count_per_instance: 1}
    resources: {instance_count: 4, docker_args: "-v /mnt/scratch:/mnt/scratch"}
  receives:
    command: bash -c 'ior -o /mnt/scratch/f'
    resources.dockerArgs: -v /mnt/scratch:/mnt/scratch
parameters overlaid from the command line:
  first: {set: [resources.instance_count=2, inputs.lr=0.2, display_name=second try]}
  job:
    compute: azureml:gpu
    command: python tools/fit.py --lr ${{inputs.lr}} --unknown-flag
    inputs: {lr: 0.1}
    distribution: {type: mpi, process_count_per_instance: 4}
  receives:
    resources.instanceCount: 2
    inputs.lr.value: 0.2
    displayName: second try
Lightning on spot machines:
  first: {cluster: {name: spot, max: 2, spot: true}}
  job:
    compute: azureml:spot
    command: python train.py trainer.gpus=-1 +trainer.accelerator=ddp trainer.num_nodes=2
    distribution: {type: mpi, process_count_per_instance: 1}
    resources: {instance_count: 2}
  receives:
    command: python train.py trainer.gpus=-1 +trainer.accelerator=ddp trainer.num_nodes=2
    "@computes/spot:properties.vmPriority": LowPriority
Dask, canceled and cleaned up:
  first: {cluster: {name: brief, max: 2}}
  job: {compute: "azureml:brief", command: python train.py}
  then: [cancel, delete the cluster]
  receives:
    computeId: ~/computes/brief
processes from the target's GPUs:
  job:
    compute: azureml:gpu
    command: python train.py
    distribution: {type: pytorch, process_count_per_instance: 8}
  then: [take the offered fix]
  receives:
    distribution.processCountPerInstance: 4
DeepSpeed from an inline Dockerfile:
  job:
    compute: azureml:gpu
    command: /opt/env/bin/python train.py --deepspeed
    environment: {build: {dockerfile: FROM cuda}}
    distribution: {type: mpi, process_count_per_instance: 2}
    resources: {instance_count: 2}
  receives:
    command: /opt/env/bin/python train.py --deepspeed
    "@environmentId:build.dockerfilePath": Dockerfile
inference from an earlier run's model:
  first: {run: trained}
  job:
    command: python train.py ${{inputs.model}}
    inputs: {model: {type: uri_file, mode: download, path: "azureml://jobs/trained/outputs/artifacts/paths/outputs/m.pt"}}
    distribution: {type: mpi, process_count_per_instance: 1}
    resources: {instance_count: 20}
    limits: {timeout: 30m}
  receives:
    inputs.model.uri: ~outputs/m.pt
    resources.instanceCount: 20
    limits.timeout: PT1800S
