# @package _global_
# A few small batches, a validation and the export: does it run?
data: {train_problems: 16, generated_problems: 24, batch_size: 2, max_target_tokens: null, workers: 0}
trainer: {max_steps: 3, log_every_n_steps: 1}
validation: {problems: 2, every_steps: null}
