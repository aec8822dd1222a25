name: t5_base
family: t5
pretrained: google-t5/t5-base
gradient_checkpointing: false
dropout: 0.1
label_smoothing: 0.0
repetition_penalty: 1.0 # with any other value, the model runs on torch and not ONNX Runtime
# Used with pretrained=null only:
source_vocabulary: 2000
architecture: {d_model: 768, d_kv: 64, d_ff: 3072, num_heads: 12, num_layers: 12, num_decoder_layers: 12}
