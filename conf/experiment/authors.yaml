# @package _global_
# The paper's best system with the values in its authors' code, where they differ from the paper's prose.
defaults:
  - override /data: formalgeo7k

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: blip_vitl,t5_base
  sweep:
    subdir: ${model.name}
