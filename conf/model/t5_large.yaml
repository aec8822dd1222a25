name: t5_large
family: t5
pretrained: google-t5/t5-large
gradient_checkpointing: false
dropout: 0.1
label_smoothing: 0.0
repetition_penalty: 1.0 # with any other value, the model runs on torch and not ONNX Runtime
# Used with pretrained=null only:
source_vocabulary: 2000
architecture: {d_model: 1024, d_kv: 64, d_ff: 4096, num_heads: 16, num_layers: 24, num_decoder_layers: 24}
