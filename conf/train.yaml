# The defaults are the paper's recipe. docs/training.md says how to use these keys.
defaults:
  - _self_
  - data: auto
  - model: blip_vitl
  - experiment: null
  - optional recipe: ${experiment}/${model} # what an experiment sets for one of its models
  - debug: null

seed: 0 # of the weights, the data and dropout
output_dir: runs/${now:%Y-%m-%d_%H-%M-%S} # give the same one again to resume
init_from: null # a run, checkpoint or weights folder to fine-tune; its shape, vocabularies and limits are kept
checkpoint_minutes: 5 # how often the state is saved, besides at each validation

data:
  folder: null # $FORMALGEO7K, else data/formalgeo7k
  split: train # or official_train, with validation.split=official_val
  generated_problems: 2000 # the size of a generated dataset
  train_problems: null # at most this many, evenly spaced
  image_size: 512 # a picture is fitted on a white square
  max_target_tokens: 450 # longer targets are left out, with a warning; null: a quarter above the longest
  batch_size: 4 # on each device
  augmentation: online # online: a fresh spelling and order each time; offline: fixed variations; none
  copies: 3 # of each problem in an epoch, unless augmentation is none
  rename_along_lines: false # also name angles and lines by other points of theirs
  length_pool: 1 # regroup this many batches by length, to save padding
  workers: 2 # loader processes; they do not change the batches
  curriculum: # for data=curriculum
    steps: 1000 # batches over which the figures grow to their full difficulty
    letterings: 3 # of each figure in a batch
    showings: 8 # the batches that each figure is in
    hints: true # a second loss, for naming the letter in each patch
    max_points: null # keeps the figures simple; crossings are not counted
    image_cdl: true # false teaches the construction alone
  text:
    wordings: [templated] # the dataset's text; printed is the textbook's
    languages: [en] # and zh
    slots: false # slots stand in for names and values, so the model copies and cannot invent them
    reletter: false # rename the points
    reorder: false # shuffle a text's clauses
    paraphrase: 0.0 # the share of texts that are worded afresh from the CDL
    vary_target: true # respell and reorder the CDL
    rewrites: null # a file of LLM rewrites; see docs/training.md

optimizer: # AdamW, with a linear warm-up and then a cosine down to final_lr_fraction
  lr: 1.0e-5
  final_lr_fraction: 0.5
  warmup_steps: 0
  warmup_fraction: 0.0 # of the steps; the longer warm-up applies
  weight_decay: 0.0
  beta2: 0.999
  embedding_lr_factor: 1.0 # multiplies the rate of embeddings and T5's position biases
  adapter_lr_factor: 1.0 # and of low-rank adapters
  muon: false # step the linear and convolutional layers by Muon

trainer: # add any other argument of Lightning's Trainer with +trainer.NAME=VALUE
  max_epochs: 30
  max_steps: null # optimiser steps; takes the place of max_epochs
  max_minutes: null # ends the run sooner, and the learning rate falls with the clock
  clock: wall # or cpu: max_minutes then counts the CPU time of the training process, without its loaders
  accelerator: auto
  devices: 1 # on each node
  num_nodes: 1
  precision: auto # bf16-mixed on a GPU that has it, else 32-true
  accumulate_grad_batches: 1
  gradient_clip_val: null
  log_every_n_steps: 50

validation:
  split: val # or official_val; train checks that a model can overfit; test is refused
  every_steps: null # null: every epoch; the last step is always validated
  problems: null # at most this many for each wording and language
  batch_size: 32
  beams: 1
  patience: null # end the run after so many validations with no gain

wandb:
  mode: offline # offline, online or disabled
  project: fgeo-parser
  entity: null
  group: null # the name of output_dir, which a sweep's runs share
  table_rows: 16 # examples logged at each validation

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
