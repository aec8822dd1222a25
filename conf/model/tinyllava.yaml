# @package _global_
# Geo-TinyLLaVA, with its paper's recipe. That ran on four 40 GB cards: add trainer.devices=4.
# To fit such cards the language model learns through adapters. model.lora_rank=null trains all of it, in 80 GB.
model:
  name: tinyllava
  family: tinyllava
  pretrained: tinyllava/TinyLLaVA-Phi-2-SigLIP-3.1B # or a language model, such as microsoft/phi-2, with
  pretrained_vision: null # a SigLIP, such as google/siglip-so400m-patch14-384
  target: logic_forms # or cdl
  freeze_vision: false
  lora_rank: 128 # of the low-rank adapters
  gradient_checkpointing: true
  architecture:
    merge: 1 # so many patches each way become one token
    template: "A chat between a curious user and an artificial intelligence assistant. The assistant gives helpful,
      detailed, and polite answers to the user's questions. USER: <image>\n<instruction> ASSISTANT:"
    answer_prefix: " "
    # A whole TinyLLaVA brings its own values of these three:
    fit: stretch # or white or grey, to pad
    skip_first_patch: true
    feature_layer: -2
    # Used with pretrained=null only:
    vision: {hidden_size: 1152, intermediate_size: 4304, num_hidden_layers: 27, num_attention_heads: 16, patch_size: 14}
    text:
      model_type: phi
      vocab_size: 51200
      hidden_size: 2560
      intermediate_size: 10240
      num_hidden_layers: 32
      num_attention_heads: 32
      partial_rotary_factor: 0.4
data:
  image_size: 384
  max_target_tokens: 1024
  batch_size: 1
  copies: 64
  gdf86k:
    kind: rs_pct # plain, rs, pct or rs_pct
    hash_distance: 4 # null keeps near-duplicate pictures
optimizer: {lr: 1.0e-5, final_lr_fraction: 0.0, warmup_fraction: 0.03, adapter_lr_factor: 20.0}
trainer: {max_epochs: 1, gradient_clip_val: 1.0}
validation: {beams: 4, batch_size: 4}
