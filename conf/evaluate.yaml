# docs/evaluation.md describes every key.
diagram_model: null # a run, checkpoint or weights folder
text_model: null # null: the shipped model
parsers: auto # both, diagram or text; auto: both if there is a diagram_model, else text
construction: auto # what the text parser is given: predicted, gold or none; auto: predicted if both run, else none
beams: null # null: each parser's own default
batch_size: 16
output_dir: runs/evaluate_${now:%Y-%m-%d_%H-%M-%S}

data:
  folder: null # $FORMALGEO7K, else data/formalgeo7k
  split: val
  wording: templated # or printed
  language: en # or zh
  source: null # only problems whose source starts with this: GeoQA or Geometry3k
  problems: null # at most this many, evenly spaced

hydra:
  job:
    name: evaluate
    chdir: false
  run:
    dir: ${output_dir}
  sweep:
    dir: ${output_dir}
    subdir: ${hydra.job.num}
