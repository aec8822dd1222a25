"""The networks as plain `nn.Module`s, their tokenizers, and their weights on disk."""
