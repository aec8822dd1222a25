"""Values and units as people write them, and as CDL does."""

import re
from fractions import Fraction
from functools import cache
from typing import Any

from fgeo_parser.cdl.syntax import FUNCTIONS, parse_expression
from fgeo_parser.cdl.terms import CDLError
from fgeo_parser.cdl.tracked import Tracked
from fgeo_parser.cdl.typography import plain_signs

# Each unit's symbol, its name in Pint, and its spellings. A bare "unit" converts to nothing else.
_LENGTHS = {
    "mm": ("millimeter", "mms?|milli ?met(?:er|re)s?|毫米"),
    "cm": ("centimeter", "cms?|centi ?met(?:er|re)s?|厘米|公分"),
    "dm": ("decimeter", "dm|decimet(?:er|re)s?|分米"),
    "km": ("kilometer", "kms?|kilo ?met(?:er|re)s?|千米|公里"),
    "m": ("meter", "met(?:er|re)s?|mtrs?|mts?|m|米|公尺"),
    "in": ("inch", "inch(?:es)?|in|英寸"),
    "ft": ("foot", "ft|feets?|foot|英尺"),
    "yd": ("yard", "yds?|yards?|码"),
    "nmi": ("nautical_mile", "nautical miles?|n ?mile|nmi|海里"),
    "mi": ("mile", "miles?|mi|英里"),
    "丈": ("zhang", "丈"),
    "尺": ("chi", "尺"),
    "寸": ("cun", "寸"),
    "unit": ("", "units?|个?单位长度|个单位"),
}
_OTHERS = {
    "area": {
        "ha": ("hectare", "hectares?|ha|公顷"),
        "acre": ("international_acre", "acres?"),
        "亩": ("chinese_mu", "亩"),
    },
    "volume": {"mL": ("milliliter", "millilit(?:er|re)s?|ml|毫升"), "L": ("liter", "lit(?:er|re)s?|升")},
    "angle": {"°": ("degree", "°|degrees?|deg|度"), "rad": ("radian", "radians?|rad|弧度")},
    "share": {"%": ("percent", "%|per ?cent")},
    "mass": {
        "kg": ("kilogram", "kgs?|kilograms?|千克|公斤"),
        "g": ("gram", "grams?|克"),
        "t": ("metric_ton", "tonnes?|吨"),
        "lb": ("pound", "lbs?"),
    },
    "time": {
        "h": ("hour", "hours?|hrs?|小时"),
        "min": ("minute", "minutes?|mins?|分钟"),
        "s": ("second", "seconds|secs|秒钟?"),
    },
}
_NOT_IN_PINT = (
    "chi = meter / 3",
    "cun = chi / 10",
    "zhang = 10 * chi",
    "chinese_mu = 60 * zhang ** 2",
    "international_acre = 4840 * yard ** 2",
)
# The words that raise a length, before it and after it.
_POWERS = {
    "²": ("square ?|sq ?\\.? ?|平方", " ?\\^ ?2(?!\\d)| squared"),
    "³": ("cubic ?|cu ?\\.? ?|立方", " ?\\^ ?3(?!\\d)| cubed"),
}

_UNITS: dict[str, tuple[str, str, str]] = {  # dimension, name in Pint, spellings
    **{
        symbol + sign: (kind, name and f"{name}**{power}", f"(?:{before})(?:{spelt})|(?:{spelt})(?:{after})")
        for (sign, (before, after)), kind, power in zip(_POWERS.items(), ("area", "volume"), (2, 3), strict=True)
        for symbol, (name, spelt) in _LENGTHS.items()
    },
    **{symbol: (kind, *entry) for kind, units in _OTHERS.items() for symbol, entry in units.items()},
    **{symbol: ("length", *entry) for symbol, entry in _LENGTHS.items()},
}
LENGTH_PATTERN = "|".join(spelt for _, spelt in _LENGTHS.values())
# Any unit, in lower case and with plain signs. It ends where a word does.
UNIT_PATTERN = "(?:(?:{})?(?:{})(?![a-z])(?:{})?|(?:{})(?:(?<![a-z])|(?![a-z])))".format(
    "|".join(before for before, _ in _POWERS.values()),
    LENGTH_PATTERN,
    "|".join(after for _, after in _POWERS.values()),
    "|".join(spelt for units in _OTHERS.values() for _, spelt in units.values()),
)


@cache
def unit_named(words: str) -> str | None:
    """The symbol of a unit, such as "cm²" for "sq. cm" or "平方厘米"."""
    if words in _UNITS:
        return words
    words = plain(words).lower()
    if powered := re.fullmatch(rf"({LENGTH_PATTERN})([23])", words):
        words = f"{powered[1]}^{powered[2]}"
    for sign, (before, after) in {"": ("", ""), **_POWERS}.items():
        bare = re.sub(f"^(?:{before})|(?:{after})$", "", words)
        for symbol, (_, _, spellings) in _UNITS.items():
            if symbol[-1] not in _POWERS and symbol + sign in _UNITS and re.fullmatch(spellings, bare):
                return symbol + sign
    return None


def dimension(unit: str) -> str:
    """One of length, area, volume, angle, share, mass and time."""
    return _UNITS[unit][0]


def factor(unit: str, to: str) -> str:
    """How many of `to` make one `unit`, as an exact CDL expression."""
    if dimension(unit) != dimension(to):
        raise CDLError(f"{unit} cannot be converted to {to}")
    if unit == to or not _UNITS[unit][1] or not _UNITS[to][1]:
        return "1"
    if dimension(unit) == "angle":  # Pint's π is a decimal
        return "180/pi" if unit == "rad" else "pi/180"
    return str(Fraction(_registry().Quantity(Fraction(1), _UNITS[unit][1]).to(_UNITS[to][1]).magnitude))


@cache
def _registry() -> Any:
    """It takes half a second to load, so it waits until two different units meet."""
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    for definition in _NOT_IN_PINT:
        registry.define(definition)
    return registry


def plain(text: str) -> str:
    """A label or caption without its LaTeX and full-width forms."""
    return " ".join(plain_signs(Tracked.of(text)).text.split())


def split_unit(text: str) -> tuple[str, str | None]:
    """A plain label's value and unit. Straight after a number, m is a variable."""
    match = re.search(rf"(?<=[\d)π])(?!m$)\s*({UNIT_PATTERN})\.?$", text)
    return (text[: match.start()], unit_named(match[1])) if match else (text, None)


def read_value(text: str) -> str | None:
    """The CDL expression for a plain label, without its unit, or None if it is no value."""
    text = split_unit(text)[0].replace("°", "").replace("·", "*")
    if re.search(r"[a-z]{2}|\d\s+\d", re.sub("sqrt|pi", "", text)):  # a word, not a product
        return None
    return read_formula(re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", text))


def read_formula(text: str) -> str | None:
    """The CDL expression for plain arithmetic, in which letters side by side are a product."""
    text = re.sub(r"√\s*([\d.]+|[a-z](?![a-z]))", r"√(\1)", text).replace("√", "sqrt")
    try:
        return str(parse_expression(re.sub(rf"{'|'.join(FUNCTIONS)}|pi|[a-zα-ω]", r" \g<0> ", text)))
    except CDLError:
        return None
