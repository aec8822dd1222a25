"""The text model's input: one plain form, the same in training and in use, so a change here needs retraining."""

import re

from fgeo_parser.text.letter_case import settle_case
from fgeo_parser.text.symbols import plain_symbols

_UNITS = {
    "mm": "mm|millimet(?:er|re)s?|毫米",
    "cm": "cm|centimet(?:er|re)s?|厘米",
    "dm": "dm|decimet(?:er|re)s?|分米",
    "km": "km|kilomet(?:er|re)s?|千米|公里",
    "m": r"met(?:er|re)s?|米|m(?! ?[∠⌒+*/-])",
    "in": r"inch(?:es)?|in(?=\^| ?(?:[.,;?]|$|and))|英寸",
    "ft": "ft|feet|foot|英尺",
    "yd": "yds?|yards?",
    "mi": "mi|(?:nautical )?miles?|海里",
    "": "units?|个单位(?:长度)?",
}
_UNIT = re.compile(
    r"(?:(?<=[\d)?π])|(?<=\b[xyz])\b) ?(?:square |sq\.? |平方)?(?:"
    + "|".join(f"({spellings})" for spellings in _UNITS.values())
    + r")(?![A-Za-z])(?: ?\^ ?2|2\b| squared)?"
)
_QUESTION_NUMBER = re.compile(
    r"^(?:\(题文\)|\(\d{4}[^()]{0,20}\)|\(\d+ ?(?:分|marks?|points?|pts?)?\)|\d{1,3} ?(?:\.(?!\d)|[)、])|"
    r"第\d+题[.:、]?|"
    r"(?:question|problem|exercise|example|ex\.?|no\.|q|#|例题?|练习) ?\d+(?:\.\d+)?[.:)、]?| )+",
    re.IGNORECASE,
)
# Three choices in a row, each a bare value, so that "at A. ... at B." is never taken for them.
_CHOICE = r"\(?{} ?[.)、:] ?(?=[^A-Za-z]{{0,6}}(?:\d|sqrt))"
_CHOICE += r"(?:[^A-Za-z=]|sqrt|pi|[cm]?m|degrees|(?<=\d)[a-z]){{1,30}}?"
_CHOICES = re.compile(
    rf"(?<![A-Za-z∠]){''.join(map(_CHOICE.format, ('[Aa]', '[Bb]', '[Cc]')))}(?:\(?[Dd] ?[.)、:].*)?$"
)
_ROUNDING = re.compile(
    r"\(?(?:round(?:ed)?|give|correct|express)[^.,()]{0,40}(?:nearest|decimal|significant|d\.p)[^.,()?]*\)?|"
    r",? to (?:the nearest \w+|\w+ decimal places?)|\((?:结果|精确到|参考数据|reference data)[^()]*\)"
)

_REWRITES = [
    (re.compile(pattern, re.ASCII), replacement)  # so that a word ends where Chinese begins
    for pattern, replacement in (
        (r"(?:[Ff]ig(?:ure|\.)?|图) ?\(?\d+(?:[.-]\d+)?\)?", lambda m: "图" if m[0][0] == "图" else "figure"),
        (r"(?<=[.?;:,]) ?\((?:\d|[a-d]|i{1,3})\)(?= ?(?:[a-z]{2}|[\u4e00-\u9fff]))", " "),  # a part's number
        (r"\(\d+ ?(?:marks?|points?|pts?)\)", ""),
        (r"(?<=[A-Z\d°)]) (?=find ?:)", ". "),
        (r"\bfind ?: ?", "find "),  # or the colon is taken for a ratio
        (r"\( ?\)|(?:_ ?){2,}|\?+", "?"),
        (r"(?<![\d.])(\d{1,3}),(\d00|\d\d0)(?![\d°])", r"\1\2"),
        (r"(?:(?<=[\d)])|(?<=(?<![a-z])[xyz])) ?(?:degrees?\b|deg\b|度)", "°"),
        (r"(\d+)° ?(\d+)'", r"(\1+\2/60)°"),
        (r"(?<![a-z])sqrt ?|(?:the )?square root of |\broot ?(?=\d)|根号", "√"),
        (r"√ ?([\d.]*\d|[a-z])", r"√(\1)"),
        (r"(?<![a-z])pi\b", "π"),
        (r"\btwice\b|\bdouble\b", "2 times"),
        (r"\b(?:one[ -])?half(?: of)?(?= the | ∠| angle| [A-Z]| as)", "1/2 times"),
        (r"\b(two|three|four|five) times", lambda m: f"{2 + ['two', 'three', 'four', 'five'].index(m[1])} times"),
        (r"的一半", "的1/2"),
        (r"([两二三四五])倍", lambda m: f"{max(2, '两二三四五'.index(m[1]) + 1)}倍"),
        (r"(?:\bangle |角)(?=[A-Z]+(?![A-Za-z])|\d\b(?![°.]\d|°))", "∠"),
        (r"\btriangle (?=[A-Z]{3})|三角形(?=[A-Z]{3})", "△"),
        (r"\bcircle (?=[A-Z]\b)|圆(?=[A-Z](?![A-Z]))", "⊙"),
        (r"(?:\barc |弧)⌒?(?= ?[A-Z])", "⌒"),
        (r"(?<![a-z])m ?(?=∠)", ""),
        (r"(?<![a-z])m ?(?=⌒)", "measure of "),
        (r"\bS ?_? ?(?=△|▱|⊙|[四梯矩菱正扇阴平])", "area "),
        (r"\bcentre\b", "center"),
        (r"\btrapezium\b", "trapezoid"),
        (r"\b(?:as shown )(?:in the (?:diagram|figure|picture))|如图所示|如图", "§"),
        (r"\.(?: ?\.)+", "."),
        (r" ?([=+*/^:⊥∥∼≅≈,;、-]) ?", r"\1"),
        (r"(为|是|等于|=| is| equals) ?\.? ?$", r"\1?"),  # the blank was left out when the question was typed
        (r"(?<=[∠△⊙▱⌒(]) | (?=[).°?])|(?<=[\u4e00-\u9fff]) | (?=[\u4e00-\u9fff])| (?= )", ""),
    )
]


def normalise(text: str) -> str:
    """ "As shown in the figure" becomes §, a blank to fill becomes ?, and units, numbering and choices go."""
    text = _without_units(_prepared(text))
    return text.strip(" ,")


def length_units(text: str) -> list[str]:
    """The units of length that the text uses."""
    found = (list(_UNITS)[(match.lastindex or 0) - 1] for match in _UNIT.finditer(_prepared(text)))
    return sorted(set(found) - {""})


def _prepared(text: str) -> str:
    text = re.sub(r"([:：]?)[,.;]?[\r\n]\s{0,20}[-*•–] ", lambda m: f"{m[1] or ','} ", text)  # a list's bullets
    # A line end can be all that separates two statements.
    text = re.sub(r"(?<=[\d°])[ \t]*[\r\n]+(?=[ \t]*[A-Z∠][A-Za-z]* ?[=⊥∥])", ", ", text)
    text = _CHOICES.sub("", _QUESTION_NUMBER.sub("", plain_symbols(text)))
    text = _ROUNDING.sub("", settle_case(text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _without_units(text: str) -> str:
    m_is_a_variable = re.search(r"(?:find|of|for|求|=|\*) ?m(?![a-z])|(?<![a-z])m[+-]", text)
    return _UNIT.sub(lambda match: match[0] if m_is_a_variable and match[0].strip() == "m" else "", text)
