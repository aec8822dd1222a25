# @package _global_
# The paper's Table 5.
defaults:
  - override /data: formalgeo7k

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: blip_vitl
      data.image_size: 256,512
  sweep:
    subdir: ${model.name}_${data.image_size}
