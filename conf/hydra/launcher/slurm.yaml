# One Slurm job for each run of a sweep: `-m hydra/launcher=slurm`. Needs the "cluster" extra.
defaults:
  - submitit_slurm

nodes: ${trainer.num_nodes}
tasks_per_node: ${trainer.devices} # one task for each rank
gpus_per_node: ${trainer.devices}
cpus_per_task: 8
mem_per_gpu: 48G # each rank builds its own model in main memory
timeout_min: 720
max_num_timeout: 5 # a job that runs out of time is queued again, and resumes
