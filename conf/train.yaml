# The defaults are the paper's recipe. docs/training.md describes every key.
defaults:
  - _self_
  - data: auto
  - model: blip_vitl
  - experiment: null
  - optional recipe: ${experiment}/${model} # what an experiment sets for one of its models
  - debug: null

seed: 0
output_dir: runs/${now:%Y-%m-%d_%H-%M-%S} # give the same one again to resume
init_from: null # a run, checkpoint or weights folder to fine-tune
checkpoint_minutes: 5

data:
  folder: null # $FORMALGEO7K, else data/formalgeo7k
  split: train # or official_train, with validation.split=official_val
  generated_problems: 2000
  train_problems: null # use only this many
  image_size: 512
  max_target_tokens: 450 # null: a quarter above the longest training target
  batch_size: 4 # on each device
  augmentation: online # none, offline or online
  copies: 3
  rename_along_lines: false # also name angles and lines by other points of theirs
  length_pool: 1 # regroup this many batches by length, to save padding
  workers: 2
  curriculum: # for data=curriculum
    steps: 1000 # batches over which the figures grow to their full difficulty
    letterings: 3 # of each figure in a batch
    showings: 8 # the batches that each figure is in
    hints: true # a second loss, for naming the letter in each patch
  text:
    wordings: [templated]
    languages: [en]
    slots: false
    reletter: false
    reorder: false
    paraphrase: 0.0
    vary_target: true # respell and reorder the CDL
    rewrites: null # a file of LLM rewrites

optimizer:
  lr: 1.0e-5
  final_lr_fraction: 0.5
  warmup_steps: 0
  warmup_fraction: 0.0 # of the steps; the longer warm-up applies
  weight_decay: 0.0
  beta2: 0.999
  embedding_lr_factor: 1.0
  adapter_lr_factor: 1.0

trainer: # add any other argument of Lightning's Trainer with +trainer.NAME=VALUE
  max_epochs: 30
  max_steps: null # takes the place of max_epochs
  max_minutes: null # ends the run sooner, and the learning rate falls with the clock
  clock: wall # or cpu: max_minutes then counts the CPU time of the training process
  accelerator: auto
  devices: 1 # on each node
  num_nodes: 1
  precision: auto # bf16-mixed on a GPU that has it, else 32-true
  accumulate_grad_batches: 1
  gradient_clip_val: null
  log_every_n_steps: 50

validation:
  split: val
  every_steps: null # null: every epoch
  problems: null # at most this many for each wording and language
  batch_size: 32
  beams: 1
  patience: null # end the run after so many validations with no gain

wandb:
  mode: offline # offline, online or disabled
  project: fgeo-parser
  entity: null
  group: null # the name of output_dir, which a sweep's runs share
  table_rows: 16

hydra:
  job:
    name: train
    chdir: false
  run:
    dir: ${output_dir}
  sweep:
    dir: ${output_dir}
    subdir: ${hydra.job.num}_${model.name}
  hydra_logging:
    handlers: {console: {stream: ext://sys.stderr}}
  job_logging:
    handlers: {console: {stream: ext://sys.stderr}}
    formatters:
      simple:
        format: "%(asctime)s %(message)s"
        datefmt: "%H:%M:%S"
