# @package _global_
# The authors' T5. They vary the text and not the target: add data.text.rewrites=FILE data.augmentation=offline.
model: {repetition_penalty: 2.0}
data:
  batch_size: 8
  max_target_tokens: 225
  augmentation: none
  text: {vary_target: false}
optimizer: {lr: 1.0e-3, final_lr_fraction: 0.1, weight_decay: 0.05}
validation: {beams: 5}
