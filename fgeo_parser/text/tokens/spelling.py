"""What a problem's text needs beyond plain signs: line ends, spacing, commas in numbers, and marks for angles."""

import re

from fgeo_parser.cdl.tracked import Tracked
from fgeo_parser.cdl.typography import plain_signs
from fgeo_parser.cdl.values import LENGTH_PATTERN, UNIT_PATTERN
from fgeo_parser.text.tokens.numerals import DEGREES_AND_MINUTES, degrees_and_minutes

HAN = "\u4e00-\u9fff"
_OPEN_ENDED = r"\b(?:the|a|an|of|and|or|is|are|to|in|on|at|with|that|if|by|from|angle|triangle|side|point|[Ff]ind)"
_LIST_WORDS = r"sides|angles|lengths|legs|bases|diagonals|radii|dimensions|are|ratio|numbers|coordinates"
_LOOK_BACK = 40  # characters


def spelled(text: str) -> Tracked:
    tracked = _line_ends(plain_signs(Tracked.of(text)))
    tracked = tracked.sub(r"(?<![A-Za-z\d)])-(?=[个块根张条])", "一")  # a dash that was read for the numeral
    tracked = tracked.sub("[己巳](?=知)", "已").sub(r"(?<=[A-Z])~(\d)~", r"\1")
    tracked = tracked.sub(r"(?<=edge)(?=[A-Z]{2}\b)", " ").sub(r"Ð(?=\d|[A-Z])", "∠")  # Ð is ∠ in the Symbol font
    for step in (_spacing, _commas, _units, _angles, _references):
        tracked = step(tracked)
    return tracked


def _line_ends(text: Tracked) -> Tracked:
    """A line end stops a sentence, unless the line was only wrapped."""
    text = text.sub(r"[ \n]+", lambda match: "\n" if "\n" in match[0] else match[0][:2]).sub(r"^\s|\s+$", "")
    text = text.sub(r"(?:^|(?<=\n))[-*] ", "").sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "")
    text = text.sub(rf"({_OPEN_ENDED}|[,=+*/(∠△⊙⊥∥-])\n(?!\(?[A-Ea-e1-9][.)] ?\S|[A-Z][a-z][a-z])", r"\1 ")
    text = text.sub(r"\n(?=[a-z]{2,}\b(?! ?[=)])|[=,.?)])", " ")
    text = text.sub(rf"(?<=[{HAN}])\n(?=[{HAN}])(?!求|则|已知|若)", "")
    return text.sub(r"(?<=[.?!:;])\n", "  ").sub("\n", ".  ")


def _spacing(text: Tracked) -> Tracked:
    spaced_digits = r"\d(?: \d)+(?: ?\. \d(?: \d)*)?(?![\d/]| /|\.\d)|\d \. \d(?: \d)*(?![\d/])"
    for pattern in (rf"(?<==) ?(?:{spaced_digits})(?! ?[A-Z∠]|[a-z] ?=)", rf"(?<![\d.∠])(?:{spaced_digits})(?= ?°)"):
        text = text.sub(pattern, lambda match: match[0].replace(" ", ""))
    text = text.sub(r"(?<=[A-Za-z]) ?_ ?(\d)(?!\d)", r"\1").sub(r"(?<=[A-Z']) (?='(?! ?s\b))", "")
    text = text.sub(r"(?<=[A-Za-z]) ?_(?!_) ?(?=[A-Z△▱⊙(a-z" + HAN + "])", " ")  # S_△ABC
    text = text.sub(r"(?<=[a-z]) ?' s\b", "'s").sub(r"(?i)\b([ap]) ?\. ?m\b ?(?:\.(?! [A-Z]|$))?", r"\1m ")
    text = text.sub(r"\b(Mrs?|Ms|Dr|Rs|rs|approx) ?\.", r"\1").sub(
        r"(?:(?<=is )|(?<== ))(?:={3,}|\.{3,}|…+|(?:- ){3,})", "__"
    )
    text = text.sub(r"(?<=[a-z])\. ?\)(?= |$)", ").")  # so that the stop does not part the brackets
    # "A B C" is one name, but "∠C B.40°" ends in a choice.
    capitals = r"(?<![A-Za-z'])[A-Z](?:'+|\d)?(?: [A-Z](?:'+|\d)?(?![A-Za-z]|[.)]\S))+"
    return text.sub(capitals, lambda match: match[0].replace(" ", ""))


def _commas(text: Tracked) -> Tracked:
    def is_list(match: re.Match[str]) -> bool:
        before = match.string[max(match.start() - _LOOK_BACK, 0) : match.start()]
        after = match.string[match.end() : match.end() + _LOOK_BACK]
        in_brackets = re.search(r"\( ?-?$", before) and re.match(r" ?\)", after) and not re.search(r"√\($", before)
        starts_equation = re.match(r" ?[A-Z∠][A-Z\d]* ?=|[a-z] ?[=+-]", after)
        if re.search(r"= ?$", before):
            return bool(starts_equation)
        goes_on = re.match(r"°? ?(?:and|or|和) ?\d", after) and not re.match(r"\D*\d+,\d", after)
        announced = re.search(rf"(?:\b(?:{_LIST_WORDS})|分别|[两三各]边|长为)\D*$", before)
        has_unit = re.match(rf" ?{UNIT_PATTERN}", after) and re.match(r"[^,.]*\d,\d| ?\w+ (?:and|by) \d", after)
        return bool(in_brackets or starts_equation or goes_on or (announced and not has_unit))

    def thousands(match: re.Match[str]) -> str:
        if is_list(match) and not match[0].endswith("00"):
            return match[0]
        return re.sub("[, ]", "", match[0]) if match[0][0] != "0" else match[0].replace(",", ".")

    text = text.sub(r"(?<![\d.,∠])\d{1,3}(?:(?:,\d{3})+|(?: ?,? 000)+)(?![\d°]|,\d)", thousands)
    if re.search(f"[{HAN}]", text.text):  # Chinese has no decimal comma
        return text
    pair = r"(?<![\d.∠A-Za-z])(?<!\d,)(?<!∠ )(\d+),(\d\d?)(?!\d|[,.]\d)"
    return text.sub(pair, lambda match: match[0] if is_list(match) else r"\1.\2")


def _units(text: Tracked) -> Tracked:
    text = text.sub(DEGREES_AND_MINUTES, degrees_and_minutes)
    text = text.sub(r"(∠[A-Z\d]{1,3} ?= ?\d+)[\"^](?![\d(])", r"\1°").sub(r"(?<=\d)O(?=°)", "0")  # misread signs
    text = text.sub(r"(?<=\d)(?<![A-Z]\d)(?:''|\")", " inches ").sub(r"(?<=\d)(?<![A-Z]\d)'(?!s\b)", " feet ")
    text = text.sub(r"(?<=\d)o(?![A-Za-z])", "°")
    # A power that lost its place: cm2, and "169 m 2" but not "1 m 2 cm".
    text = text.sub(
        r"(?<![A-Za-z])([cdkm]m|ft|yd|(?:(?<=\d)|(?<=\d )|(?<=in )|(?<=per )|(?<=[少/]))(?:m|in))([23])\b(?!\.\d)",
        r"\1^\2",
    )
    ending = rf"(?! ?(?:\d|/|\.\d|(?:{LENGTH_PATTERN})\b))"
    text = text.sub(rf"(?:(?<=\d)|(?<=[\d)] )|(?<=in ))([cdkm]?m) ([23]){ending}", r"\1^\2")
    if re.search("[A-Z][a-z]", text.text):  # where sentences start with capitals, "5 ft. long" is one sentence
        text = text.sub(r"\b(ft|in|yd|cm|mi|m)\.(?= [a-z]{2}|,)", r"\1")
    text = text.sub(
        r"\b(ft|in|yd|cm|mi|m) \.(?= (?:long|wide|high|tall|deep|by|and|away|from|of|more|less)\b| ,)", r"\1"
    )
    return text.sub(r"(?<=\d) ?- ?(?=[a-z]{3}|(?:[cdkm]m|ft|yd|in)\b|m [a-z]{3})(?!sin|cos|tan)", " ")


def _angles(text: Tracked) -> Tracked:
    text = text.sub(r"(?<![A-Za-z])m ?<(?= ?[A-Z\d])", "∠")
    text = text.sub(r"(^|[,.;:=+(/*-]|[a-z]{2}|[" + HAN + r"])( {0,2})< ?(?=[A-Z]|\d\d? ?[=+]|[a-z]{1,3} ?=)", r"\1\2∠")
    text = text.sub(r"(?<=[a-z]{2} )<(?=\d\b|[a-z]{3}\b)", "∠")
    text = text.sub(r"(?<![A-Za-z])m ?\( ?([∠⌒]) ?([A-Za-z\d']{1,6}) ?\)", r"\1\2").sub(r"(?<![A-Za-z])m ?(?=∠)", "")
    text = text.sub(r"(?<=point )0(?![\d.]\d|\d)", "O")
    text = text.sub(r"(?<=[⊙圆])[0⊙](?![\d.A-Za-z])", "O").sub("三角形△|三角(?=[A-Z]{3})", "△")
    text = text.sub(r"∠ ?\(([A-Z']{1,6})\)", r"∠\1").sub(r"\b([A-Z]{2,3}) ?\^ ?⌒", r"⌒\1")
    text = text.sub(r"(?<![A-Z])([A-Z]{2})⌒(?! ?[A-Z])", r"⌒\1").sub(r"弧 ?⌒", "弧")
    text = text.sub(r"\| ?([A-Z]'?[A-Z]'?) ?\|", r"\1").sub(r"R[Tt](?= ?[△∠三])", "rt")
    text = text.sub(r"(?<![A-Za-z])(c?)tg(?![a-z]{2})", lambda match: "cot" if match[1] else "tan")
    return text.sub(r"(?<![A-Za-z])(sin|cos|tan)(?=[a-z]\b)(?![ke])(?!(?<=cos)t)", r"\1 ")


def _references(text: Tracked) -> Tracked:
    """A figure's number and the marks that a question earns say nothing about the geometry."""
    text = text.sub(
        r"\b[Ff]ig(?:ure|\.)? ?(?:\d+(?:[.-]\d+)*|\(\d\))(?: ?\((?:[a-d]|i+)\))?(?! ?(?:°|cm|m\b))", "figure"
    )
    text = text.sub(r"(?<=[如见在由])图 ?(?:\d+(?:[.-]\d+)*|\(\d\))(?![个条\d])", "图")
    return text.sub(r"(?i)\((?:total[a-z \d]{0,25})?\d+ ?(?:marks?|points?|pts?|分)\)|\(本小?题[^()]{0,8}分\)", " ")
