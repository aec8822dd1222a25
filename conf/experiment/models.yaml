# @package _global_
# The paper's Table 1: each captioner, and the text parser that they are all paired with.
defaults:
  - override /data: formalgeo7k

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: resnet_lstm,blip_vitb,blip_vitl,t5_base
  sweep:
    subdir: ${model.name}
