name: blip_vitl
family: blip
pretrained: Salesforce/blip-image-captioning-large
gradient_checkpointing: true
# Used with pretrained=null only:
architecture:
  vision: {hidden_size: 1024, intermediate_size: 4096, num_hidden_layers: 24, num_attention_heads: 16, patch_size: 16}
  text: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, num_attention_heads: 12}
