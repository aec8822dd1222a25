# @package _global_
# The network of the grounded parser. It learns from synthetic pictures, and from the real ones that have labels.
model:
  name: detector
  family: detector
  pretrained: null
  gradient_checkpointing: false
  architecture: {widths: [16, 48, 80, 96], dilations: [1, 2], patch_width: 48, hidden_size: 256}
  real_share: 0.2 # of the examples
  replays: 0 # earlier examples that are shown again with each new one
  teacher: null # a detector whose readings label the training pictures, where they agree with the gold
  answered: [] # files of further problems, whose pictures the teacher labels where it finds their answers
  answered_sets: [] # those of their sets that may be learnt from
  labelling_minutes: null # at most, for each of the two kinds of label
data: {image_size: 144, batch_size: 8, workers: 0}
optimizer: {lr: 3.0e-3, final_lr_fraction: 0.02, warmup_steps: 100, weight_decay: 0.02, beta2: 0.99}
trainer: {max_steps: 4500, gradient_clip_val: 5.0}
validation: {every_steps: 1500, problems: 100}
