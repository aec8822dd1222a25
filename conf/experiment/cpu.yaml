# @package _global_
# Both parsers from random weights, one after the other, on one CPU core. model=NAME trains just one.
defaults:
  - override /model: t5_tiny

trainer: {accelerator: cpu}
hydra:
  mode: MULTIRUN
  sweeper:
    params: {model: "t5_tiny,blip_tiny"}
  sweep:
    subdir: ${model.name}
