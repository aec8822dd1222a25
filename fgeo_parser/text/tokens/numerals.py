"""Numbers in digits, English words and Chinese numerals."""

import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_PARTS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
_PARTS |= {"eighth": 8, "ninth": 9, "tenth": 10, "twelfth": 12}
_NUMERALS = {character: n for n, character in enumerate("零一二三四五六七八九")} | {"两": 2}
_MULTIPLES = {"十": 10, "百": 100, "千": 1000, "万": 10000, "hundred": 100, "thousand": 1000}

_JOIN = "(?: ?- ?| )"
_UNDER_100 = f"(?:(?:{'|'.join(_TENS)})(?:{_JOIN}(?:{'|'.join(_SMALL[1:10])})\\b)?|{'|'.join(_SMALL[::-1])})\\b"
_UNDER_1000 = f"(?:(?:{_UNDER_100}|a) hundred(?:(?: and)? {_UNDER_100})?|{_UNDER_100})"
_ENGLISH = f"(?:{_UNDER_1000} thousand(?:(?: and)? {_UNDER_1000})?|{_UNDER_1000})"
_PART = f"({'|'.join(_PARTS)})s?\\b(?!{_JOIN}(?:circle|turn|side|angle))"
_DIGIT = "[一二两三四五六七八九]"
_CHINESE_TENS = f"(?:{_DIGIT}?十[一二三四五六七八九]?|{_DIGIT})"
_CHINESE_HUNDREDS = f"(?:{_DIGIT}百(?:零?{_CHINESE_TENS})?|{_CHINESE_TENS})"
_CHINESE = f"(?:{_DIGIT}千(?![米克])(?:零?{_CHINESE_HUNDREDS})?|{_CHINESE_HUNDREDS}|零)"
_DECIMAL = r"\d{1,30}(?:\.\d{1,30})?"
_EITHER = rf"(?:{_DECIMAL}|{_CHINESE})"


def _amount(text: str) -> Fraction:
    if re.fullmatch(r"[\d.]+", text):
        return Fraction(text)
    total, pending = 0, 0
    for word in re.findall(r"[a-z]+|\S", text):
        if (multiple := _MULTIPLES.get(word)) is None:
            pending += _WORDS.get(word, _NUMERALS.get(word, 0))
        elif word == "thousand":
            total, pending = (total + pending) * multiple, 0
        else:
            total, pending = total + (pending or 1) * multiple, 0
    return Fraction(total + pending)


def _decimal(value: Fraction) -> str:
    """In decimals if they end, since that is how it was written."""
    digits = Decimal(value.numerator) / value.denominator
    return f"{digits:f}" if Fraction(digits) == value else str(value)


def _mixed(whole: str | None, above: str, below: str | int) -> str | None:
    denominator = below if isinstance(below, int) else _amount(below)
    numerator = Fraction(1) if above in ("a", "an") else _amount(above)
    if not denominator or (whole and numerator >= denominator):
        return None
    return str(_amount(whole or "0") + numerator / denominator)


def _sexagesimal(degrees: str, minutes: str, seconds: str | None) -> str:
    return _decimal(Fraction(degrees) + Fraction(minutes) / 60 + Fraction(seconds or 0) / 3600)


def _chinese_decimal(whole: str, decimals: str) -> str:
    return f"{_amount(whole)}.{''.join(str(_NUMERALS[digit]) for digit in decimals)}"


Reader = Callable[..., str | None]
DEGREES_AND_MINUTES = (
    rf"(\d{{1,3}}) ?(?:°|度|degrees?,?(?: and)?) ?(\d\d?(?:\.\d+)?) ?(?:'(?!')|分(?![别米钟成之])|minutes?\b|min\b)"
    rf"(?:,?(?: and)? ?({_DECIMAL}) ?(?:''|\"|秒|seconds?\b))?"
)
# The first form that fits is taken. Its groups are the arguments of its reader.
_IN_DIGITS: list[tuple[str, Reader]] = [
    (r"(?<![/^√*])(\d{1,9})(?: ?\( ?(\d{1,9}) ?/ ?(\d{1,9}) ?\))", _mixed),
    (r"(?<![/^√*])(\d{1,9})(?: |-|又| and )(\d{1,3}) ?/ ?(\d{1,3})(?![\d/]|\.\d)", _mixed),
    (r"(\d{1,9})又\((\d{1,3})/(\d{1,3})\)", _mixed),
    (r"(\d{1,9}(?:\.\d{1,9})?[eE][+-]?\d)(?!\.?\d)", lambda text: _decimal(Fraction(text))),
    (rf"({_DECIMAL})万", lambda text: _decimal(Fraction(text) * _MULTIPLES["万"])),
]
_IN_ENGLISH: list[tuple[str, Reader]] = [
    (
        rf"(\d{{1,9}}|{_UNDER_100}){_JOIN}and{_JOIN}(an?|{_UNDER_100}){_JOIN}{_PART}",
        lambda whole, above, part: _mixed(whole, above, _PARTS[part]),
    ),
    (
        rf"({_UNDER_100}|a(?= \w+ (?:of|as|the)\b)){_JOIN}{_PART}",
        lambda above, part: _mixed(None, above, _PARTS[part]),
    ),
    (f"({_ENGLISH})", lambda text: str(_amount(text))),
]
_IN_CHINESE: list[tuple[str, Reader]] = [
    (f"百分之({_EITHER})", lambda above: _mixed(None, above, 100)),
    (f"(?:({_EITHER})又)?({_EITHER})分之({_EITHER})", lambda whole, below, above: _mixed(whole, above, below)),
    (f"({_CHINESE})点([零一二三四五六七八九]{{1,9}})(?=[厘分毫千]?米|平方|度|倍|[,.?]|$)", _chinese_decimal),
    (f"({_CHINESE})", lambda text: str(_amount(text))),
]
_PLAIN: list[tuple[str, Reader]] = [
    (f"({_DECIMAL})", lambda text: re.sub(r"^0+(?=\d)", "", text)),
    (r"(?<![^ =(])(?<![A-E] )(\.\d{1,30})", lambda text: f"0{text}"),
]
_AFTER_DIGITS = {"and": _IN_ENGLISH[0], "分之": _IN_CHINESE[1]}  # "2 and a half" and "4分之3"
_STARTS = (*_WORDS, "a ")


def number_at(text: str, start: int) -> tuple[str, int] | None:
    """The value of the number that starts here in lower-case text, and where it ends."""
    first = text[start]
    if first in "0123456789.":
        forms = [*_IN_DIGITS, *(form for mark, form in _AFTER_DIGITS.items() if mark in text), *_PLAIN]
    elif first in _NUMERALS or first in _MULTIPLES:
        forms = _IN_CHINESE
    elif text.startswith(_STARTS, start):
        forms = _IN_ENGLISH
    else:
        return None
    for pattern, reader in forms:
        if (match := re.compile(pattern, re.ASCII).match(text, start)) and (value := reader(*match.groups())):
            return value, match.end()
    return None


def degrees_and_minutes(match: re.Match[str]) -> str:
    """What to write for a match of `DEGREES_AND_MINUTES`."""
    value = _sexagesimal(*match.groups())
    return f"({value})°" if "/" in value else f"{value}°"
