"""The shipped networks without torch, and their vocabularies."""
