"""Mending the slips that a line reader makes in geometry."""

import re
from collections.abc import Callable
from dataclasses import replace

from fgeo_parser.page.cues import is_chinese
from fgeo_parser.page.glyphs import UNREAD, Glyph, substituted, text_of

_NAME = r"[A-Z][′₀-₉]?"
_LINE = rf"(?<![A-Za-z])(?:{_NAME}){{2}}"
_NEXT_LINE = r"(?=[A-Z][′₀-₉]?[A-Z][′₀-₉]?(?![A-Za-z]))"


def _as_point(text: str) -> str:
    return text.upper().replace("0", "O")


# In order. Where a pattern has a group named `it`, only that is replaced.
_RULES: list[tuple[str, str | Callable[[str], str]]] = [
    (r"(?<=[一-鿿]) +| +(?=[一-鿿])", ""),
    (r"[①-⑨](?<=√.)", lambda digit: str(ord(digit) - ord("①") + 1)),
    (r"(?<=[∠△⊙▱⌒√]) +| +(?=[°′²³,]|\.(?!\S))", ""),
    (r"[©Θ◎](?= ?[A-Z0](?![a-z]))|(?<![A-Za-z0-9∠△⊙])[O0](?=[O0](?![A-Za-z0-9′₀-₉.]))", "⊙"),
    (r"⊙[0o]", _as_point),
    # Only a circle has an inside, a radius or a tangent, so its sign was lost.
    (r"(?<=[为是在于与作交切,])(?=O(?:[内外上]|相切|相?交于|的(?:[直半]径|[切割]线|弦|[内外][接切])))", "⊙"),
    (rf"(?<=在){UNREAD}?(?=[A-Z]{{4}}中)", "▱"),
    (r"(?<![A-Za-z])[□口☐](?=[A-Z]{4})", "▱"),
    (r"(?<![A-Z∠△▱⌒])[LZ](?=(?:[A-Z]{3}|\d) ?= ?\d+°)", "∠"),
    (r"(?:[Ff]ind m?|(?:measure|degree|size) of |[求则])(?P<it>[LZ])(?=[A-Z]{3}(?![A-Z′是为]|的[面周]))", "∠"),
    (r"(?<=∠)[lI|](?![A-Za-z])", "1"),
    (r"(?:直线|\blines? )(?P<it>[1I|])(?=[1-4₁-₄]?(?![\w.°])|[1-4₁-₄]?[一-鿿])", "l"),
    (r"(?<![A-Za-z])l[1-3₁-₃] ?(?:[,、∥⊥与和]|and) ?(?P<it>[1I|])(?=[2-4₂-₄](?![\d.°]))", "l"),
    (r"(?<=Rt) ?[A^]?(?=[A-Z]{3}(?![A-Z]))", "△"),
    # A point's name among others: A0B, Bc, ∠AC B.
    (r"(?<=[A-Z∠△])0(?![\d.°])|(?<![\d.])0(?=[A-Z](?![a-z]))", "O"),
    (r"(?:点|圆心?|\b(?:[Pp]oint|[Cc]ent(?:er|re)|[Cc]ircle) )(?P<it>[0ocps])(?![\w.]\d|[A-Za-z\d])", _as_point),
    (r"(?<=[∠△▱⌒])(?=[a-z]*[A-Z])[A-Zcopsuvwxz]{2,4}(?![a-z])", _as_point),
    (r"[∠△▱](?P<it>[A-Z] [A-Z]{2}|[A-Z]{2} [A-Z]|[A-Z] [A-Z] [A-Z])(?![A-Za-z])", lambda name: name.replace(" ", "")),
    (rf"{_LINE} ?(?P<it>[|/∥]{{2,3}}|/ /|[|∥]|[Il1/|]{{2}}(?= )|ll|11) ?{_NEXT_LINE}", "∥"),
    (rf"{_LINE} ?(?P<it>⊥?[1L上_]⊥?|⊥⊥) ?{_NEXT_LINE}", "⊥"),
    (rf"[∥|][|/∥{UNREAD}]+|[|/{UNREAD}]+∥", "∥"),
    (r"(?<![a-z])[a-z] ?(?P<it>[l|]\||\|l) ?[a-z](?![a-z])", "∥"),
    (r"[∼∽~]=", "≅"),
    (rf"△(?:{_NAME}){{3}} ?(?P<it>[Ss∞∅~∾の{UNREAD}]|c[on]) ?(?:Rt)?△", "∽"),
    (r"(?<![A-Z′₀-₉ ])[∽≌]|(?<=[a-z] )[∽≌]|(?<=[一-鿿])∥", UNREAD),
    (r"(?<=[Ff]ind )[XYZ](?=[.,]| and\b| if\b)", str.lower),
    (r"(?<=[∠△][A-Z]{2})c|(?<=∠)c(?![a-z])", "C"),
    (r"(?<=[A-Z])\.(?=[A-Z]{1,2}[一-鿿,、.])", ","),
    (r"°°", "°"),
    (r"(?<=[在,])[BR](?=△[A-Z]{3})", "Rt"),
    (r"、(?=[则求若且那])", ","),
    (r"(?<=[厘分毫千方])来", "米"),
    (r"(?![投射])[一-鿿]影[一-鿿]分(?=的?[面周])", "阴影部分"),
    (r"(?<=如图)、", ","),
    (r"(?<=[一-鿿])4(?=[A-Z][的=])", "A"),
    (r"(?<=\d)[Oo](?=[\d°])", "0"),
    (r"(?<=\d)\. (?=\d+ ?(?:[cdmk]?m\b|[一-鿿]))", "."),
    # The brackets that a choice's letter is written in.
    (r"(?:(?<=[为是于=])|(?<= is| to)) ?(?:\(? ?[0O]\)|\( ?[0O]?)$", "()"),
    (r"^[^求?]*then .*(?:is|to|=) ?(?P<it>[0O])$", "()"),
    (r"\( +\)", "()"),
    # With no question left, the value at the end was written in.
    (r"^[^求?_]*(?:则|那么)[^,求?_]*[为是于=] ?(?P<it>[\d.]+)(?:°|[cm]?m)?[.。]?$", "____"),
    (r"  +", " "),
    (r"^[ .,]+| +$", ""),
]


def respelt(glyphs: list[Glyph]) -> list[Glyph]:
    if is_chinese(text_of(glyphs)):
        glyphs = substituted(glyphs, r"(?<=[,.=+⊥∥]) +(?![A-D][.、])| +(?=[=+⊥∥])", "")
    for pattern, new in _RULES:
        glyphs = substituted(glyphs, pattern, new)
    # Unread ink among words costs a word at most, which the grammar will miss. In a formula it may be a sign.
    for match in re.finditer(rf"(?<=[A-Z0-9=]) ?{UNREAD}+ ?(?=[0-9=])|(?<=[0-9=]){UNREAD}+(?=.)", text_of(glyphs)):
        glyphs[match.end()] = replace(glyphs[match.end()], chance=0.0)
    return substituted(glyphs, UNREAD, "")
