name: t5_small
family: t5
pretrained: google-t5/t5-small
gradient_checkpointing: false
dropout: 0.1
label_smoothing: 0.0
repetition_penalty: 1.0 # with any other value, the model runs on torch and not ONNX Runtime
# Used with pretrained=null only:
source_vocabulary: 2000
architecture: {d_model: 512, d_kv: 64, d_ff: 2048, num_heads: 8, num_layers: 6, num_decoder_layers: 6}
