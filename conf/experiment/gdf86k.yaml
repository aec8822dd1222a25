# @package _global_
# Geo-TinyLLaVA's Tables 2 and 3: one model on each of GDF86K's four subsets.
defaults:
  - override /data: formalgeo7k
  - override /model: tinyllava

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      data.gdf86k.kind: plain,rs,pct,rs_pct
  sweep:
    subdir: ${model.name}_${data.gdf86k.kind}
