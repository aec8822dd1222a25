"""The Lightning modules, callbacks and loggers, and one training run from start to end."""
