# @package _global_
defaults:
  - /recipe/authors/t5_base@_global_
