"""How the answer is wanted: its rounding, unit and form, the letters it may hold, and the value of π."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from fgeo_parser.cdl.notes import Span
from fgeo_parser.text.tokens.model import Token


@dataclass(frozen=True)
class Wish:
    """Fields are those of `Question` and `Draft`. "In simplest form" asks for the usual, and sets none."""

    span: Span
    places: int | None = None
    figures: int | None = None
    rounding: Literal["nearest", "up", "down"] = "nearest"
    unit: str | None = None
    pi: str | None = None
    letters: tuple[str, ...] = ()
    form: Literal["number", "ratio", "percent"] = "number"


_PLACES = {"thousand": -3, "hundred": -2, "ten": -1, "whole": 0, "integer": 0, "tenth": 1, "hundredth": 2}
_PLACES |= {"thousandth": 3, "cent": 2, "penny": 2, "dollar": 0, "百位": -2, "十位": -1, "个位": 0, "整数": 0, "整": 0}
_PLACES |= {"十分位": 1, "百分位": 2, "千分位": 3}
_ROUNDING = {"up": "up", "down": "down", "进1": "up", "去尾": "down"}

# Patterns run over the tokens, joined by spaces in English and by nothing in Chinese. There a number word is in
# digits, and a unit is its symbol in angle brackets.
_UNIT = r"<(?P<unit>[^<> ]+)>"
_PI = r"(?P<open>\( ?)?(?P<pi>3(?:\.\d+)?(?![\d/])|22 ?/ ?7|355 ?/ ?113)(?(open) ?\))"
_ANSWER = (
    r"(?:(?:your|the|each|all|both|an?) )?(?:(?:final|exact|numerical) )?"
    r"(?:answers?|results?|it|values?|lengths?|measures?|solutions?)(?: off)?"
)
_VERB = (
    r"(?:round(?:ed|ing)?|giv(?:e|ing)|express(?:ed|ing)?|write|leav(?:e|ing)|state|enter|provide|keep|"
    r"find(?= the answer))"
)
_ORDER = rf"(?:(?:and|then|please) )*(?:{_VERB}(?: off)?(?: {_ANSWER})?|answer)(?: (?P<rounding>up|down))? "
_HEDGE = r"(?:(?:, )?(?:if|when|where|as) (?:necessary|needed|appropriate|required))"
_TO = rf"(?:{_HEDGE} (?:, )?)?(?:{_ORDER})?(?:as a decimal (?:, )?)?(?:(?:correct|accurate|rounded|up) )?(?:to|with) "
_RESULT = r"(?:(?:计算|最后)?的?(?:结果|得数|答案)均?请?)"


def _step(step: str) -> int:
    """The decimal places of 0.01, 1 or 10."""
    return len(step.partition(".")[2]) or 1 - len(step)


_Fields = Callable[[dict[str, str]], dict[str, Any]]
_ENGLISH: list[tuple[str, _Fields]] = [
    (
        rf"{_TO}(?:the )?(?:nearest|closest) (?:1 )?(?P<place>{'|'.join(list(_PLACES)[::-1])})s?\b(?: number| place)?"
        rf"(?: (?:of an? |of 1 |of )?{_UNIT})?",
        lambda found: {"places": _PLACES[found["place"]]},
    ),
    (
        rf"{_TO}(?:the )?nearest (?=[<\d])(?:(?P<step>10*|0\.0*1)\b ?)?(?:{_UNIT})?(?<!nearest )",
        lambda found: {"places": _step(found.get("step", "1"))},
    ),
    (rf"{_TO}(?:an?|the) (?:whole number|integer)", lambda found: {"places": 0}),
    (
        rf"(?:{_TO}|(?<=\( ))(?P<count>\d\d?) "
        r"(?:decimals?(?: places?| digits?| points?)?|places? of decimals?|d \. p|d p|dp)",
        lambda found: {"places": int(found["count"])},
    ),
    (
        rf"(?:{_TO}|(?<=\( ))(?P<count>[1-9]) (?:sig(?:nificant)?(?: \.)? (?:fig(?:ure)?s?|digits?)|s \. f|s f|sf)",
        lambda found: {"figures": int(found["count"])},
    ),
    (
        rf"(?:{_ORDER})?in terms of (?P<letters>[a-zα-ω](?: (?:,|and|, and) [a-zα-ω])*)(?![a-z])",
        lambda found: {"letters": tuple(sorted(set(found["letters"].split()) - {",", "and", "π"}))},
    ),
    (rf"(?:(?:and )?(?:use|using|take|taking|assume|assuming|let|given|with)(?: that)? )?(?:the value of )?"
     rf"π (?:=|≈|as|is(?: taken (?:as|to be))?|to be|equal to)(?: approximately)? {_PI}", lambda found: {}),
    (rf"(?:use|using|take) (?:the approximation )?{_PI} (?:for|as|to approximate) "
     r"(?:the value of )?π", lambda found: {}),
    (rf"{_ORDER}as a percent(?:age)?|{_ORDER.replace('?P<rounding>', '')}as a <%>", lambda found: {"form": "percent"}),
    (rf"(?:approximate|represent) π (?:to|as|by|with) {_PI}", lambda found: {}),
    (rf"{_ORDER}in {_UNIT}", lambda found: {}),
    # Approximations that stand in for a calculator. Exact values are used, and round to the same answer.
    (r"(?<=\( )(?:reference data : )?"
     r"(?:(?:(?:sin|cos|tan) [\d.]+ <°>|√ (?:\( )?\d+(?: \))?) ≈ [\d.]+(?: [,;](?: and)? )?)+"
     r"(?= \))", lambda found: {}),
    (
        rf"(?:{_ORDER})?(?:in (?:its |the )?(?:simplest|simple|simplified|exact|lowest|radical|surd)"
        r"(?: radical| surd)? (?:form|terms)|as an? (?:(?:common|simplified|reduced|improper|exact) )?"
        r"(?:fraction(?! of)|decimal|mixed number|surd|multiple of π))",
        lambda found: {},
    ),
    (r"(?:keep|retain|leave) (?:π|the (?:radical|root)(?: sign)?) <?in>? the (?:result|answer)|(?:the )?result "
     r"(?:should |is to )?(?:retains?|keeps?|be (?:expressed |kept )?in terms of) (?:π|the (?:radical|root)(?: sign)?)",
     lambda found: {}),
    (rf"{_VERB} (?:an|the|your) exact (?:answer|value)(?= [.)]|$)|simplify your answer", lambda found: {}),
]  # fmt: skip
_CHINESE: list[tuple[str, _Fields]] = [
    (
        rf"{_RESULT}?(?:用?(?P<rounding>进1|去尾|4舍5入)法?,?)?(?:保留|精确)[到至]?(?:小数点后)?(?P<count>\d)位(?:小数)?(?!有效)",
        lambda found: {"places": int(found["count"])},
    ),
    (rf"{_RESULT}?(?:保留|精确到)(?P<count>[1-9])[个位]有效数字", lambda found: {"figures": int(found["count"])}),
    (
        rf"{_RESULT}?(?:用?(?P<rounding>进1|去尾|4舍5入)法?,?)?(?:保留|精确|取)[到至]?"
        rf"(?P<place>[百十个]位|10位|整数|整|(?:10|[百千])分位)(?:{_UNIT}数?)?",
        lambda found: {"places": _PLACES[found["place"].replace("10", "十")]},
    ),
    (
        rf"{_RESULT}?(?:保留|精确)[到至](?P<step>10*|0\.0*1)(?![\d.]\d|\d)(?:{_UNIT})?",
        lambda found: {"places": _step(found["step"])},
    ),
    (rf"{_RESULT}?(?:可以?)?保留(?:π|根号|√|准确值)(?:[和与或,](?:π|根号))?(?:的?形式)?", lambda found: {}),
    (
        # Where what is wanted follows 表示, that word is left to ask for it.
        rf"{_RESULT}?(?:请你?|试)?(?:直接)?用(?:含有?|关于)?"
        r"(?:(?:字母)?(?P<letters><?[a-zα-ω]>?(?:[,和与]?<?[a-zα-ω]>?)*)|字母|(?=代数式))"
        r"的?(?:代数式|式子)?来?(?:表示(?=[).为是]|$)|(?=表示))",
        lambda found: {"letters": tuple(sorted(set(found.get("letters", found["used"])) - set(",和与π<>")))},
    ),
    (
        rf"(?:其中|这里|本题中?)?取?(?:圆周率π?|π)的?值?(?:约?取(?:近似)?值?为?|=|≈|约?为|按|约?等于){_PI}(?:来?计算)?",
        lambda found: {},
    ),
    (rf"{_RESULT}用(?:分数|小数|根号)表示", lambda found: {}),
    # Approximations that stand in for a calculator. Exact values are used, and round to the same answer.
    (r"(?:参考数据|参考值)[:,]?(?:(?:[a-z]{3}[\d.]+<°>|√\(?\d+\)?)[≈=]"
     r"[\d./()]*\d(?:(?<=/\d)\)|(?<=/\d\d)\))?[,;]?)+", lambda found: {}),
    (r"(?<=[(,;])(?:其中|已知|取)?(?:(?:[a-z]{3}[\d.]+<°>|√\(?\d+\)?)(?:≈|取)\d+\.\d+[,;]?)+(?=\)|结果|精确|保留)",
     lambda found: {}),
]  # fmt: skip
_CUES = re.compile(
    r"near|closest|decimal|sig|\bd\b|dp|\bs\b|sf|terms|π|≈|answer|form|fraction|whole|integer|express|mixed|保留|精确|表示|参考|取"
)


def take_wishes(tokens: Sequence[Token]) -> tuple[list[Token], list[Wish]]:
    """The tokens that are left, and the wishes in the order of the text."""
    words = [f"<{token.unit}>" if token.unit else _word(token) for token in tokens]
    taken: set[int] = set()
    wishes = []
    for joint, forms in ((" ", _ENGLISH), ("", _CHINESE)):
        text = joint.join(words)
        if not _CUES.search(text) or (not joint and not re.search("[\u4e00-\u9fff]", text)):
            continue
        starts = list(accumulate((len(word) + len(joint) for word in words), initial=0))
        for pattern, fields in forms:
            for match in re.finditer(rf"(?<![a-z])(?:{pattern})(?![a-z])(?: {_HEDGE})?", text):
                first, last = bisect_right(starts, match.start()) - 1, bisect_left(starts, match.end())
                if taken.isdisjoint(range(first, last)):
                    taken.update(range(first, last))
                    found = {name: held for name, held in match.groupdict().items() if held}
                    found["used"] = "".join(token.text for token in tokens if token.kind == "letter")
                    wishes.append(_wish((tokens[first].span[0], tokens[last - 1].span[1]), found, fields))
    return _without(tokens, taken), sorted(wishes, key=lambda wish: wish.span)


def _word(token: Token) -> str:
    return token.value if token.value and "/" not in token.value else token.text


def _wish(span: Span, found: dict[str, str], fields: _Fields) -> Wish:
    common: dict[str, Any] = {
        "unit": None if found.get("unit") in ("unit", "unit²", "%") else found.get("unit"),
        "pi": found["pi"].replace(" ", "") if "pi" in found else None,
        "rounding": _ROUNDING.get(found.get("rounding", ""), "nearest"),
    }
    return Wish(span, **common, **fields(found))


def _without(tokens: Sequence[Token], taken: set[int]) -> list[Token]:
    """Also without the brackets and commas that only set the wishes off."""
    kept: list[Token] = []
    at_gap = False
    for index, token in enumerate(tokens):
        if index in taken:
            at_gap = True
            continue
        before = kept[-1].text if kept else "."
        if at_gap and token.text in ",;." and before in (".", "?", "(", ",", ";"):
            if before == "," and token.text == ".":
                kept[-1] = token
        elif at_gap and token.text == ")" and (before == "(" or [each.text for each in kept[-2:]] == ["(", ","]):
            del kept[-1 if before == "(" else -2 :]
        elif at_gap and token.text in ("?", ")") and before == ",":
            kept[-1] = token
        else:
            kept.append(token)
            at_gap = False
    return kept
