"""Wording CDL in the many ways that textbooks do."""

from fgeo_parser.training.examples.text.paraphrase.compose import paraphrase

__all__ = ["paraphrase"]
