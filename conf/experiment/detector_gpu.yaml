# @package _global_
# A larger detector, for a GPU and 12 cores. The clock ends it, and sets the learning rate.
defaults:
  - override /model: detector

checkpoint_minutes: 0.3
model:
  architecture: {widths: [32, 48, 96, 128], dilations: [1, 2, 4, 1], patch_width: 64}
  replays: 7
  answered_sets: [dynamath, oatutor_pictures, geolaux, mmk12, math_pictures, mathvision] # their licences allow it
  labelling_minutes: 1.2
data: {image_size: 160, batch_size: 24, workers: 12}
optimizer: {warmup_steps: 300, weight_decay: 0.05, final_lr_fraction: 0.005}
trainer: {max_steps: 1000000, max_minutes: 4, log_every_n_steps: 200}
validation: {every_steps: 1000000, problems: 24}
wandb: {mode: disabled}
