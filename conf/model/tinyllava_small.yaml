# @package _global_
# The same design in 0.2B parameters, with steps that one CPU core can take.
model:
  name: tinyllava_small
  family: tinyllava
  pretrained: HuggingFaceTB/SmolLM2-135M-Instruct
  pretrained_vision: google/siglip-base-patch16-224
  target: logic_forms # or cdl
  freeze_vision: true
  lora_rank: null
  gradient_checkpointing: false
  architecture:
    merge: 2 # so many patches each way become one token
    template: "<|im_start|>user\n<image><instruction><|im_end|>\n<|im_start|>assistant\n"
    # Used with pretrained=null only:
    vision: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, num_attention_heads: 12, patch_size: 16}
    text:
      model_type: llama
      hidden_size: 576
      intermediate_size: 1536
      num_hidden_layers: 30
      num_attention_heads: 9
      num_key_value_heads: 3
      tie_word_embeddings: true
data:
  image_size: 224
  max_target_tokens: 192
  batch_size: 2
  copies: 64
  length_pool: 16
  workers: 0
  gdf86k:
    kind: rs_pct # plain, rs, pct or rs_pct
    hash_distance: 4 # null keeps near-duplicate pictures
optimizer: {lr: 3.0e-4, final_lr_fraction: 0.02, warmup_steps: 10, beta2: 0.98}
trainer: {max_epochs: 1, gradient_clip_val: 1.0, log_every_n_steps: 10}
validation: {problems: 16, batch_size: 16}
checkpoint_minutes: 20
