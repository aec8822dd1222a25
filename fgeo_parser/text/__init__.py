"""Problem text: normalising it, wording CDL as text, and grounding what a model reads from it."""

from fgeo_parser.text.screening import check_text

__all__ = ["check_text"]
