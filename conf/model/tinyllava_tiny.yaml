# @package _global_
# TinyLLaVA's design at the size of blip_small, from random weights, for data=curriculum.
model:
  name: tinyllava_tiny
  family: tinyllava
  pretrained: null
  pretrained_vision: null
  target: cdl
  freeze_vision: false
  lora_rank: null
  gradient_checkpointing: false
  architecture:
    merge: 1
    template: "<image>="
    for_drawings: true
    stem: [32, 64, 128, 256]
    feature_layer: -1
    vision: {hidden_size: 256, intermediate_size: 1024, num_hidden_layers: 2, num_attention_heads: 4, patch_size: 16}
    text:
      model_type: llama
      hidden_size: 256
      intermediate_size: 768
      num_hidden_layers: 4
      num_attention_heads: 8
      initializer_range: 0.04
data:
  image_size: 224
  batch_size: 96
  max_target_tokens: 288
  generated_problems: 400
  workers: 2
  gdf86k: {kind: rs_pct, hash_distance: null} # for target=logic_forms
optimizer: {lr: 1.0e-3, final_lr_fraction: 0.02, warmup_steps: 150, weight_decay: 0.05, beta2: 0.98}
trainer: {max_steps: 10000, gradient_clip_val: 1.0}
validation: {every_steps: 2500}
