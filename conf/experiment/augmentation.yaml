# @package _global_
# The paper's Table 4, with offline augmentation as a third row.
defaults:
  - override /data: formalgeo7k

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      model: blip_vitl,t5_base
      data.augmentation: none,offline,online
  sweep:
    subdir: ${model.name}_${data.augmentation}
