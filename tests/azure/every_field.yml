command: run ${{inputs.zero}} $[[--note ${{inputs.note}}]]
compute: azureml:gpu
environment: azureml:torch:3
inputs: {zero: 0, off: false, note: , data: {type: uri_file, path: 'https://example.com/a.csv', mode: download}}
outputs: {model: {mode: upload}}
environment_variables: {FAST: true, THREADS: 4}
distribution: {type: tensorflow, worker_count: 2}
resources: {instance_count: 2, shm_size: 12g, docker_args: [--ipc=host]}
limits: {timeout: 1.5h}
identity: {type: user_identity}
queue_settings: {job_tier: spot}
services: {board: {type: tensor_board, log_dir: logs, nodes: all}}
