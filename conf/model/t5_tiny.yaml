# @package _global_
# Trained from random weights, so it brings its own optimiser settings.
model:
  name: t5_tiny
  family: t5
  pretrained: null
  gradient_checkpointing: false
  dropout: 0.0
  label_smoothing: 0.0
  repetition_penalty: 1.0
  source_vocabulary: 2000
  architecture: {d_model: 128, d_kv: 32, d_ff: 512, num_heads: 4, num_layers: 4, num_decoder_layers: 2}
data: {batch_size: 32, length_pool: 32, max_target_tokens: null, workers: 0}
optimizer:
  lr: 1.5e-3
  final_lr_fraction: 0.02
  warmup_steps: 100
  weight_decay: 0.01
  beta2: 0.98
  embedding_lr_factor: 10.0
trainer: {max_epochs: 10, gradient_clip_val: 1.0}
