"""Synthetic pictures for the detector: figures in many styles, crowded with labels, marks and clutter.

Unlike `figure.drawing`, they need not make sense or be tidy, and the place of every character is known.
"""

from fgeo_parser.training.examples.detector.synthetic.painter import synthetic_picture, watermarked

__all__ = ["synthetic_picture", "watermarked"]
