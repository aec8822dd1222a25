"""What a text says about where its points lie. These few phrases are formulaic, so patterns read them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from fgeo_parser.text.passage import circle_slots
from fgeo_parser.text.slots import Slot, Token, spelled_out

_SKIPPED = re.compile(
    "the|an?|(point|side|edge|segment|line|chord)s?|straight|respectively|hypotenuse|base|both|all|vertex|two|three"
)
_SKIPPED_CHINESE = re.compile("分别|[直]线|线段|对角线|斜边|底边|任意|[一两二三四]个?动?点|[点边弦都均的相]")
_NAMED = r"(?:(?:of)?(?:rt|[a-z]{4,13}|[\u4e00-\u9fff]{0,4}形)?[△▱]?<[TQ]>)?"
_AND = "(?:,and|and|[,、和与])"
_MEETS = "(?:meets?|intersects?|cuts?|cross(?:es)?|meeting|intersecting)"
_LIES = "(?:is|are|lies?|be|lying)?"


@dataclass
class Layout:
    """`between` holds runs such as "ADB": D lies between A and B."""

    between: list[str] = field(default_factory=list)
    on_line: list[tuple[str, str]] = field(default_factory=list)  # a point and a line, in an order that is not said
    on_circle: list[str] = field(default_factory=list)
    diagonals_meet: str = ""


def read_layout(tokens: Sequence[Token], letters: Callable[[Slot], str]) -> Layout:
    kept = [token for token in tokens if not (isinstance(token, str) and _SKIPPED.fullmatch(token))]
    text = _SKIPPED_CHINESE.sub(lambda m: "diagonals" * (m[0] == "对角线"), spelled_out(kept))
    layout = Layout()

    def found(pattern: str, where: str) -> Iterator[list[list[str]]]:
        """For each match, the names in each group."""
        pattern = pattern.replace("<P+>", f"<P>(?:{_AND}<P>)*").replace("<L+>", f"<L>(?:{_AND}<L>)*")
        for match in re.finditer(re.sub("<(.*?)>", r"\1\\d+;", pattern), where):
            slots = ([kept[int(index)] for index in re.findall(r"\d+", group or "")] for group in match.groups())
            yield [[letters(slot) for slot in group if isinstance(slot, Slot)] for group in slots]

    for [[point]] in found(f"diagonals[^,.]*?(?:{_MEETS}at|交于)(<P>)", text):
        layout.diagonals_meet = point
    text = re.sub("diagonals?", "", text)

    def put(points: list[str], lines: list[str], beyond: bool = False) -> None:
        for point, line in zip(points, lines * len(points) if len(lines) == 1 else lines, strict=False):
            if point not in line:
                layout.between.append(line + point if beyond else line[0] + point + line[1])

    def cross(lines: list[str], points: list[str]) -> None:
        """A transversal meets two lines in the order that they are named."""
        for line in lines:
            if len(points) == 2 and not set(points) & set(line):
                layout.between += [line[0] + "".join(points), "".join(points) + line[1]]
            else:
                layout.on_line += [(point, line) for point in points if point not in line]

    for pattern in (f"(<P+>){_LIES}on(<L+>)(?!produced|extended)", f"(<P+>)[在是为]{_NAMED}(<L+>)上"):
        for points, lines in found(pattern, text):
            put(points, lines[: len(points)])
    for points, lines in (
        *found(f"(<P>){_LIES}on(?:extension|extended)of(<L>)", text),
        *found(f"(<P>){_LIES}on(<L>)(?:produced|extended)", text),
        *found(f"(<P>)[在是为]{_NAMED}(<L>)延长线上", text),
    ):
        put(points, lines, beyond=True)
    for lines, points in (
        *found(f"(?:extend|produce|延长){_NAMED}(<L>)(?:to|到|至)(<P>)", text),
        *found(f"(<L>){_NAMED}is(?:extended|produced)to(<P>)", text),
    ):
        put(points, lines, beyond=True)
    for points, ends in found(f"(<P>)(?:{_LIES}between|在)(<P>{_AND}<P>)(?:之间|(?![、上在]))", text):
        put(points, ["".join(ends)])
    for foot, line in (
        *found("(<P>)(?:is|be)footof[a-z]+from<P>(?:to|onto)(<L>)", text),
        *(names[::-1] for names in found("(?:from<P>meets|作)(<L>)(?:at|垂线,垂足[为是])(<P>)", text)),
    ):
        layout.on_line.append((foot[0], line[0]))
    for first, second, points in found(f"(<L>){_AND}(<L>){_NAMED}(?:{_MEETS}at|交于)(<P>)", text):
        put(points * 2, first + second)
    for line, lines, points in found(f"(<L>)?(?:{_MEETS}|交)(<L+>)(?:at|于)(<P+>)", text):
        put(points, lines)
        cross(line, points)
    for first, second, line, points in found(f"(<L>)(?:∥|isparallelto)(<L>).*?(<L>){_MEETS}themat(<P+>)", text):
        put(points, first + second)
        cross(line, points)
    for lines, points in found(f"(?:{_MEETS}|交)(?:extensionof)?(<L>)(?:延长线|produced|extended)(?:at|于)(<P>)", text):
        put(points, lines, beyond=True)
    for first, second, foot in found(
        "(<L>)(?:⊥|isperpendicularto|垂直于?)(<L>)(?:at|于|,垂足[为是]|withfoot)(<P>)", text
    ):
        layout.on_line += [(foot[0], line) for line in first + second if foot[0] not in line]

    centres = {letters(slot) for slot in circle_slots(tokens)}
    circle = "(?:⊙|circle|semicircle|半?圆|半⊙)"
    for [names] in (
        *found(f"(<P+>){_LIES}on{circle}", text),
        *found(f"(<P+>)[在是为]{circle}(?:<P>)?上", text),
        *found(f"(<[TQ]>)(?:isinscribedin|内接于){circle}", text),
        *found("(?:cyclic[a-z]*|内接[三四]?角?形?△?)(<[TQ]>)", text),
        *found(f"(?:touch(?:es)?|tangents?(?:to|of)|切){circle}(?:<P>)?(?:at|于)(<P+>)", text),
        *found("(?:切于|切[为是])(<P+>)", text),
    ):
        layout.on_circle += [point for point in "".join(names) if point not in centres]
    for tangents, contacts in found(
        f"(<L>)(?:is|与)?(?:touches|tangentto|切)?{circle}(?:<P>)?切?(?:at|于)(<P>)(?!{_AND}<P>)", text
    ):
        layout.on_line += [(contacts[0], tangents[0])] * (contacts[0] not in tangents[0])
    for chord in _chords(tokens):
        layout.on_circle += letters(chord)
    return layout


def _chords(tokens: Sequence[Token]) -> Iterator[Slot]:
    lines = rf"L\d+;(?:{_AND}L\d+;)*"
    patterns = (
        f"(?:chords?|弦)({lines})",
        f"({lines})(?:(?:is|are)(?:a|the|two)?chord|[是为](?:⊙P\\d+;的|圆的)?(?:两条|一条)?弦)",
    )
    for pattern in patterns:
        for match in re.finditer(pattern, spelled_out(tokens)):
            yield from (slot for index in re.findall(r"\d+", match[1]) if isinstance(slot := tokens[int(index)], Slot))
