# @package _global_
# A BLIP that learns to read generated figures from random weights, with data=curriculum.
model:
  name: blip_small
  family: blip
  pretrained: null
  gradient_checkpointing: false
  dropout: 0.0
  label_smoothing: 0.0
  stochastic_depth: 0.0
  architecture:
    for_drawings: true # blank paper is zero, and positions start out strong
    stem: [32, 64, 128, 256] # convolutions make the patches
    vision: {hidden_size: 256, intermediate_size: 1024, num_hidden_layers: 3, num_attention_heads: 4, patch_size: 16}
    text: {hidden_size: 256, intermediate_size: 1024, num_hidden_layers: 4, num_attention_heads: 8, initializer_range: 0.04}
data: {image_size: 224, batch_size: 144, max_target_tokens: 256, generated_problems: 400, workers: 2}
optimizer: {lr: 8.0e-4, final_lr_fraction: 0.02, warmup_steps: 150, weight_decay: 0.05, beta2: 0.98}
trainer: {max_steps: 10000, gradient_clip_val: 1.0}
validation: {every_steps: 2500}
