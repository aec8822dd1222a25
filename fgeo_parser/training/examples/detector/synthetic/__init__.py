"""Practice pictures for the detector: generated figures in many hands, crowded with writing, marks and clutter.

Unlike `figure.drawing`, they need not make sense or be tidy, and the place of every character is known.
"""

from fgeo_parser.training.examples.detector.synthetic.painter import practice_picture

__all__ = ["practice_picture"]
