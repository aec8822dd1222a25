# One Slurm job for each run of a sweep: `-m hydra/launcher=slurm`. Needs the "cluster" extra.
defaults:
  - submitit_slurm

nodes: 1
tasks_per_node: 1 # that task starts one rank for each device
gpus_per_node: ${trainer.devices}
cpus_per_task: 8
mem_gb: 48
timeout_min: 720
max_num_timeout: 5 # a job that runs out of time is queued again, and resumes
