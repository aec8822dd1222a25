# @package _global_
# Trained from random weights, so it brings its own optimiser settings.
model:
  name: blip_tiny
  family: blip
  pretrained: null
  gradient_checkpointing: false
  dropout: 0.0
  label_smoothing: 0.0
  stochastic_depth: 0.0
  architecture:
    for_drawings: true # blank paper is zero, and positions start out strong
    vision: {hidden_size: 128, intermediate_size: 256, num_hidden_layers: 2, num_attention_heads: 4, patch_size: 16}
    text: {hidden_size: 128, intermediate_size: 384, num_hidden_layers: 3, num_attention_heads: 4, initializer_range: 0.05}
data: {image_size: 128, batch_size: 16, length_pool: 32, max_target_tokens: null, workers: 0}
optimizer: {lr: 1.0e-3, final_lr_fraction: 0.02, warmup_steps: 200, weight_decay: 0.05, beta2: 0.98}
trainer: {max_epochs: 10, gradient_clip_val: 1.0}
