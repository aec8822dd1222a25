# docs/evaluation.md says how to use these keys.
diagram_model: null # a run, checkpoint or weights folder; null: the shipped model
text_model: null # the same
parsers: auto # both, diagram, text, or none to solve the gold CDL; auto: both, unless only the text parser is set up
construction: auto # what the text parser is given: predicted, gold or none; auto: predicted if both run, else none
predictions: null # an earlier predictions.jsonl, to score or solve without parsing again
beams: null # null: each parser's own default
batch_size: 16
solve: false # also solve what was parsed, and score the answers
timeout: 10 # the solver's seconds for a problem
predictor: false # let the theorem predictor order the search
authors_scorer: false # also score as the paper's authors did
shuffle_pictures: false # give each problem another's picture, to see what is scored without reading
output_dir: runs/evaluate_${now:%Y-%m-%d_%H-%M-%S}

data:
  folder: null # $FORMALGEO7K, else data/formalgeo7k
  split: val
  wording: templated # or printed
  language: en # or zh
  source: null # only problems whose source starts with this: GeoQA or Geometry3k
  problems: null # at most this many, evenly spaced

hydra:
  hydra_logging: {handlers: {console: {stream: ext://sys.stderr}}}
  job_logging: {handlers: {console: {stream: ext://sys.stderr}}}
  job:
    name: evaluate
    chdir: false
  run:
    dir: ${output_dir}
  sweep:
    dir: ${output_dir}
    subdir: ${hydra.job.num}
