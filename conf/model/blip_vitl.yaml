name: blip_vitl
family: blip
pretrained: Salesforce/blip-image-captioning-large
gradient_checkpointing: true # less memory for more time
dropout: 0.0 # of the decoder
label_smoothing: 0.0
stochastic_depth: 0.0 # of the encoder's last layer
architecture:
  pixel_statistics: clip # or imagenet
  # Used with pretrained=null only:
  vision: {hidden_size: 1024, intermediate_size: 4096, num_hidden_layers: 24, num_attention_heads: 16, patch_size: 16}
  text: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, num_attention_heads: 12}
