# @package _global_
# Can a BLIP learn to read letters from random weights, on one CPU core? It learns the construction of simple figures.
defaults:
  - override /data: curriculum
  - override /model: blip_small

model:
  architecture:
    stem: [16, 32, 64, 128]
    vision: {hidden_size: 128, intermediate_size: 256, num_hidden_layers: 2}
    text: {hidden_size: 128, intermediate_size: 256, num_hidden_layers: 3, num_attention_heads: 4, initializer_range: 0.06}
data:
  image_size: 160
  batch_size: 32
  max_target_tokens: 56
  generated_problems: 200
  workers: 0
  curriculum: {steps: 1200, letterings: 1, showings: 11, max_points: 5, image_cdl: false}
optimizer: {lr: 2.0e-3, warmup_steps: 60, muon: true, embedding_lr_factor: 2.0}
trainer: {max_steps: 100000, max_minutes: 45, clock: cpu, accelerator: cpu}
validation: {every_steps: 1000}
