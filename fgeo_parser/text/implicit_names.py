"""Names for what a text only describes: "the hypotenuse", "the third angle", "the foot of the altitude from A"."""

import re
from collections import Counter
from collections.abc import Sequence

from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.passage import slots_of
from fgeo_parser.text.slots import Slot, Token, spelled_out

_FIGURES = (
    ("triangle|三角形", "△", "ABC"),
    ("square|rectangle|rhombus|parallelogram|方形|矩形|菱形|四边形", "quadrilateral", "ABCD"),
    ("circle|圆", "⊙", "O"),
)
_WORDS = r"[^A-Z#,.?]{0,24}"
_PAIR = rf"P\d+;(?:,|{_WORDS})[PL]\d+;"
_DISTANCE = re.compile(
    rf"(?:distance(?:between|from){_WORDS}{_PAIR}|{_PAIR}{_WORDS}(?:距离|相距)){_WORDS}\??{_WORDS}\.?$"
)


def lettering(tokens: Sequence[Token], conditions: Sequence[Loose]) -> tuple[list[Token], list[Loose]]:
    """For a text about one figure that has no letters: tokens that letter it, and conditions that go with them."""
    figures = [(symbol, name) for words, symbol, name in _FIGURES if re.search(words, spelled_out(tokens))]
    if len(figures) != 1 or not conditions or "§" in tokens or any(slot.kind != "value" for slot in slots_of(tokens)):
        return [], []
    [(symbol, name)] = figures
    is_right = any(loose.name == "RightTriangle" for loose in conditions)
    return [symbol, Slot("points", name)], [Loose("RightAngle", (Slot("points", "B"),))] * is_right


class Namer:
    """Unnamed sides and angles are taken in turn round the polygon. Its hypotenuse or diagonal is the line AC."""

    def __init__(self, scene: Scene, tokens: Sequence[Token], conditions: Sequence[Loose]) -> None:
        self._has_long_line = bool(re.search("hypotenuse|diagonal|斜边|对角线", spelled_out(tokens)))
        self._polygon = next(iter(scene.polygons(4) or scene.polygons(3)), "")
        self._triangles = scene.polygons(3)
        self._taken = Counter[str]()
        self._all_alike = any(loose.name in ("Square", "Rhombus", "EquilateralTriangle") for loose in conditions)
        self.guesses: list[str] = []

    def named(self, loose: Loose) -> Loose:
        name, args = loose.name, tuple(self.named(a) if isinstance(a, Loose) else a for a in loose.args)
        match name, args:
            case "PerpendicularBetweenLine", (Slot("points", start), Slot("points", foot), line):
                return Loose(name, (Slot("points", start + foot), line))
            case "RightAngle", (Slot("points", hypotenuse) as slot,) if slot.mark == "":
                opposite = (set(t) - set(hypotenuse) for t in self._triangles if set(hypotenuse) < set(t))
                return Loose(name, (Slot("points", "".join(next(opposite, ()))),))
            case "LengthOfLine", (None,) if not self._has_long_line:
                pass  # such as the height of a tree, which only the picture can place
            case "SideOf" | "LengthOfLine" | "MeasureOfAngle", (None,) if self._polygon:
                turned = (self._polygon * 2)[self._taken[name] % len(self._polygon) :]
                self._taken[name] += 1
                run = {"SideOf": turned[:2], "LengthOfLine": self._polygon[:3:2], "MeasureOfAngle": turned[0]}[name]
                self.guesses += [f"∠{run}" if len(run) == 1 else run] * (not self._all_alike)
                return Loose(name.replace("SideOf", "LengthOfLine"), (Slot("points", run),))
        return Loose(name, args)


def distance_asked(tokens: Sequence[Token], scene: Scene) -> Loose | None:
    """The goal of a last question about the distance between two points, or from a point to a line."""
    match = _DISTANCE.search(spelled_out(tokens))
    if not match:
        return None
    slots = (tokens[int(index)] for index in re.findall(r"\d+", match[0]))
    start, *rest = (slot.content for slot in slots if isinstance(slot, Slot))
    end = rest[0]
    if len(end) == 2 and end.isalpha():
        feet = [point for point in scene.construction.line(*end)[1:-1] if scene.construction.has_line(start, point)]
        end = feet[0] if len(feet) == 1 else ""
    return Loose("Value", (Loose("LengthOfLine", (Slot("points", start + end),)),)) if end else None
