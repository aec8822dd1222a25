# @package _global_
# The text half of experiment=cpu: the shipped text model.
data:
  batch_size: 32
  text:
    wordings: [templated, printed]
    languages: [en, zh]
    slots: true
    reletter: true
    reorder: true
    paraphrase: 0.35
optimizer: {lr: 1.5e-3}
trainer: {max_steps: 6500}
validation: {every_steps: 1625, problems: 250}
