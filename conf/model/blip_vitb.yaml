name: blip_vitb
family: blip
pretrained: Salesforce/blip-image-captioning-base
gradient_checkpointing: false
# Used with pretrained=null only:
architecture:
  vision: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, num_attention_heads: 12, patch_size: 16}
  text: {hidden_size: 768, intermediate_size: 3072, num_hidden_layers: 12, num_attention_heads: 12}
