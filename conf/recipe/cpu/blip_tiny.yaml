# @package _global_
# The diagram half of experiment=cpu.
trainer: {max_steps: 6400}
validation: {every_steps: 1600, problems: 200}
