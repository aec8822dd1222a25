# @package _global_
defaults:
  - /recipe/authors/blip_vitl@_global_
