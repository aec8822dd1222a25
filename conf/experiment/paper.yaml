# @package _global_
# The paper's best system: both of its parsers, one after the other.
defaults:
  - override /data: formalgeo7k

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: blip_vitl,t5_base
  sweep:
    subdir: ${model.name}
