name: resnet_lstm
family: resnet_lstm
pretrained: resnet50.a1_in1k # timm's name for weights of the backbone below, or null
gradient_checkpointing: false
architecture: {backbone: resnet50, width: 512, layers: 1, dropout: 0.1}
