"""Seeded random problems, with exact labels."""

from fgeo_parser.figure.generator.problems import generate

__all__ = ["generate"]
