# @package _global_
# The diagram half of experiment=cpu.
trainer: {max_steps: 5200}
validation: {every_steps: 1300, problems: 200}
