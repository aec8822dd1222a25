"""Names for the sides and angles that a text model leaves unnamed."""

import re
from collections import Counter
from collections.abc import Sequence

from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.slots import Slot, Token, spelled_out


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
