"""Text as typed or pasted, in English or Chinese, as tokens that know their place in it."""

from fgeo_parser.text.tokens.model import Token
from fgeo_parser.text.tokens.outline import Outline, Part, outline
from fgeo_parser.text.tokens.scanning import tokenise, word_tokens
from fgeo_parser.text.tokens.wishes import Wish

__all__ = ["Outline", "Part", "Token", "Wish", "outline", "tokenise", "word_tokens"]
