# @package _global_
# The authors' BLIP. They did not publish its weight decay or its number of beams, so 3 is a guess.
model:
  dropout: 0.1
  label_smoothing: 0.1
  stochastic_depth: 0.1
  architecture: {pixel_statistics: imagenet}
data: {rename_along_lines: true}
validation: {beams: 3, patience: 4}
