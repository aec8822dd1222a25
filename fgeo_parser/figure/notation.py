"""Values as a figure writes them, such as "(2x+5)°" and "3√2", and as CDL does."""

import re
import unicodedata

from fgeo_parser.cdl import CDLError
from fgeo_parser.cdl.syntax import parse_expression

_GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "theta": "θ", "phi": "φ", "varphi": "φ", "pi": "π"}
_COMMANDS = _GREEK | {"circ": "°", "degree": "°", "angle": "∠", "cdot": "*", "times": "*", "sqrt": "√", "prime": "'"}
_UNIT = re.compile(r"(?<=[\d)])\s*(?:[cdkm]m|ft|yd|mi|in|inch(?:es)?|feet|units?|厘米|米|度)\.?$|(?<=[\d)])\s+m$")


def written(expression: str, degrees: bool = False) -> str:
    text = re.sub(r"sqrt\((\w+)\)", r"√\1", expression).replace("sqrt", "√").replace("pi", "π")
    text = re.sub(r"\*\*([23])(?![\d.])", lambda match: "²³"[int(match[1]) - 2], text).replace("**", "^")
    text = re.sub(r"(?<![/√^]\d)(?<![/√]\d\d)(?<![a-z])\*(?![\d.])", "", text).replace("*", "·").replace("-", "−")
    if not degrees:
        return text
    return f"({text})°" if re.search("[+−/]", text) else f"{text}°"


def plain(text: str) -> str:
    """A caption without its LaTeX and full-width forms."""
    text = unicodedata.normalize("NFKC", text.replace("²", "^2").replace("³", "^3").replace("º", "°"))
    text = re.sub(
        r"\\[dt]?frac\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w))\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w))",
        r"((\1\2)/(\3\4))",
        text,
    )
    text = re.sub(r"(\\sqrt|\^)\s*\{([^{}°\\]*)\}", r"\1(\2)", text)
    text = re.sub(r"\\([a-zA-Z]+|.)", lambda match: _COMMANDS.get(match[1], " "), text)
    text = re.sub(r"[${}]", "", text).replace("′", "'").replace("’", "'").replace("⁄", "/")
    return " ".join(re.sub(r"\^\s*°", "°", text).split())


def read_value(text: str) -> str | None:
    """The CDL expression for a plain caption, or None if it is no value."""
    text = _UNIT.sub("", text).replace("°", "").replace("·", "*")
    if re.search(r"[a-z]{2}|\d\s+\d", re.sub("sqrt|pi", "", text)):  # a word, not a product
        return None
    text = re.sub(r"√\s*([\d.]+|[a-z])", r"√(\1)", re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", text))
    try:
        return str(parse_expression(text.replace("√", " sqrt")))
    except CDLError:
        return None
