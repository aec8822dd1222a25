"""Reads a problem's text by a grammar that accounts for every word. See `docs/text.md`."""

from fgeo_parser.text.grammar.parsed import ParsedText, interpret, parse_text
from fgeo_parser.text.grammar.syntax import UnreadClause

__all__ = ["ParsedText", "UnreadClause", "interpret", "parse_text"]
