"""Seeded random problems, with exact labels."""

from fgeo_parser.datasets.generator.problems import generate

__all__ = ["generate"]
