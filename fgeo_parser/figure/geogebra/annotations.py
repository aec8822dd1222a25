"""The angles, decorations, captions and texts of a GeoGebra construction, as labels and marks."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, pairwise
from math import degrees, isfinite, radians

from lxml import etree

from fgeo_parser.cdl.values import plain, read_value
from fgeo_parser.figure.geogebra.objects import MAX_TEXT, Item, to_number
from fgeo_parser.figure.geogebra.points import is_point_name, spelled
from fgeo_parser.figure.geogebra.strokes import STRAIGHT, Strokes
from fgeo_parser.figure.model import Label, Mark
from fgeo_parser.figure.plane import TURN, cross, dot, meet, segment_distance, sweep, unit

SEGMENT_DECORATIONS = {n + 3 * row: (kind, n) for row, kind in enumerate(("ticks", "arrows")) for n in (1, 2, 3)}
ANGLE_DECORATIONS = {1: ("arcs", 2), 2: ("arcs", 3), 3: ("ticks", 1), 4: ("ticks", 2), 5: ("ticks", 3)}

_NAME = r"(?:[A-Z]'*(?:_\w)?)"
# A free text describes what lies within this share of the figure's size.
_REACH = 0.12


class Annotations:
    """Adds to the figure of `strokes`."""

    def __init__(self, strokes: Strokes, root: etree._Element) -> None:
        self.strokes, self.objects, self.figure = strokes, strokes.objects, strokes.figure
        self.skipped, self.root = strokes.skipped, root
        self._plain_angles: list[tuple[str, float]] = []
        shown = [item for item in self.objects.values() if item.shown]
        for item in shown:
            if item.type == "angle":
                self._angle(item)
            elif item.type in STRAIGHT and item.label in strokes.drawn:
                self._straight(item, strokes.drawn[item.label])
            elif item.type == "conicpart" and item.label in strokes.drawn and item.caption:
                self._label(item, "arc", strokes.drawn[item.label], item.caption)
        # GeoGebra gives every angle one arc. That says "equal" only where the sizes bear it out.
        sizes = [size for _, size in self._plain_angles]
        if len(sizes) > 1 and max(sizes) - min(sizes) < radians(0.01):
            self.figure.marks += [Mark("arcs", angle) for angle, _ in self._plain_angles]
        self.figure.points = {key: place.position for key, place in strokes.points.places.items()}
        for item in shown:
            if item.type == "text":
                self._text(item)

    def _label(self, item: Item, kind: str, points: str, caption: str, reflex: bool = False) -> None:
        text = plain(caption).rpartition("=")[2].strip()
        if kind == "angle":
            is_name = bool(re.fullmatch(r"∠? ?(\d|1[0-2]|[α-ορ-ω])", text))
        else:
            letter = "[a-z]" if item.type in ("line", "ray") else "l"
            is_name = kind == "segment" and bool(re.fullmatch(rf"{letter}(_?\d+|')?", text))
        expression = text.lstrip("∠ ") if is_name else read_value(text)
        if expression and len(expression) < 100 and (kind != "arc" or "°" in text):
            self.figure.labels.append(Label(kind, points, expression, is_name, reflex))
        elif text:
            self.skipped["a caption that is no length or number of degrees"].append(f'"{text:.30}"')

    def _rounded(self, number: float) -> str:
        """As GeoGebra shows it."""
        decimals = self._setting("kernel/decimals", "val", 2)
        return f"{round(number, int(decimals) if 0 <= decimals <= 15 else 2):.15g}"

    def _setting(self, path: str, attribute: str, default: float) -> float:
        node = self.root.find(path)
        return default if node is None else to_number(node.get(attribute), default)

    def _straight(self, item: Item, ends: str) -> None:
        if decoration := SEGMENT_DECORATIONS.get(item.decoration):
            self.figure.marks.append(Mark(decoration[0], ends, decoration[1]))
        length = abs(self._at(ends[0]) - self._at(ends[1]))
        if item.type == "segment" and item.shows_value:
            self._label(item, "segment", ends, self._rounded(length))
        elif item.caption:
            self._label(
                item, "segment", ends, item.caption.replace("%v", self._rounded(length)).replace("%n", item.label)
            )
        elif item.labelled and item.type in ("line", "ray"):  # a segment's own name is GeoGebra's, not a length
            self.figure.labels.append(Label("segment", ends, spelled(item.label)[:20] or "?", is_name=True))

    def _at(self, key: str) -> complex:
        return self.strokes.points.places[key].position

    def _angle(self, item: Item) -> None:
        angle = self._arms(item)
        if angle is None:
            if item.command:  # otherwise it is a slider or a number
                self.skipped["an angle whose arms are undefined or not drawn"].append(item.label)
            return
        turn = sweep(*map(self._at, angle))
        never = (
            item.get("angleStyle") == "1" or item.get("allowReflexAngle") == "false" or item.command == "InteriorAngles"
        )
        always = item.get("angleStyle") == "2" or item.get("forceReflexAngle") == "true"
        size = min(turn, TURN - turn) if never else max(turn, TURN - turn) if always else turn
        reflex, square = bool(size > TURN / 2 + 1e-9), abs(size - TURN / 4) < 1e-6
        square &= item.get("emphasizeRightAngle") != "false"
        square &= self._setting("euclidianView/evSettings", "rightAngleStyle", 1) != 0
        decoration = ANGLE_DECORATIONS.get(item.decoration)
        if square:
            self.figure.marks.append(Mark("right", angle))
        elif decoration:
            self.figure.marks.append(Mark(decoration[0], angle, decoration[1]))
        elif not item.labelled:
            self._plain_angles.append((angle, size))
        value = self._rounded(degrees(size)) + "°"
        name = item.caption.replace("%v", value).replace("%n", item.label)
        if not name and item.get("labelMode") != "2":
            name = item.label
        if item.labelled and (item.caption or re.fullmatch("[α-ω]", name)):
            self._label(item, "angle", angle, name, reflex)
        if item.shows_value and not square:
            self._label(item, "angle", angle, value, reflex)

    def _arms(self, item: Item) -> str | None:
        """Three points, turning counter-clockwise from the first arm to the second."""
        inputs = [self.objects[name] for name in item.inputs if name in self.objects]
        if item.command not in ("Angle", "InteriorAngles"):
            return None
        names = item.inputs
        if len(inputs) == 1 and inputs[0].type == "polygon":
            corners, index = self.objects.corners(inputs[0]), item.outputs.index(item.label)
            names = [corners[(index + step) % len(corners)] for step in (1, 0, -1)] if corners else []
        elif len(inputs) == 2 and item.label == item.outputs[0] and len(item.outputs) == 2:  # of a given size
            names = [*item.inputs[:2], item.outputs[1]]
        if at := self.objects.positions(names, 3):
            vertex, directions = at[1], [at[0] - at[1], at[2] - at[1]]
        elif len(lines := [line for other in inputs if (line := self.objects.equation(other))]) == 2:
            (a, first), (b, second) = lines
            if not cross(first, second):
                return None
            vertex, directions = meet(a, a + first, b, b + second), [first, second]
        else:
            return None
        places, tolerance = self.strokes.points.places, self.strokes.points.tolerance
        keys: list[str | None] = [self.strokes.points.find(end) for end in at[::2]] or [None, None]
        for side, direction in enumerate(map(unit, directions)):  # for a hidden point, another on the same arm
            ahead = (
                k
                for k, p in places.items()
                if abs(cross(direction, p.position - vertex)) < tolerance < dot(direction, p.position - vertex)
            )
            keys[side] = keys[side] or next(ahead, None)
        angle = f"{keys[0]}{self.strokes.points.at(vertex)}{keys[1]}" if all(keys) else ""
        return angle if len(set(angle)) == 3 else None

    def _text(self, item: Item) -> None:
        text = plain("".join(self._parts(item.formula[: 10 * MAX_TEXT]))[:MAX_TEXT])
        named = {name: key for key, place in self.strokes.points.places.items() for name in place.names}
        subject, _, stated = text.replace(" ", "").rpartition("=")
        if re.fullmatch(rf"{_NAME}{{2}}|m?∠{_NAME}{{3}}", subject) and (
            expression := read_value(text.rpartition("=")[2].strip())
        ):
            run = "".join(named.get(name, "") for name in re.findall(_NAME, subject))
            if len(set(run)) == 2 + ("∠" in subject):
                self.figure.labels.append(Label("angle" if len(run) == 3 else "segment", run, expression))
                return
        place = self._place(item, len(text))
        if place is not None and not subject and is_point_name(text) and self._name_point(place, text):
            return
        target = self._target(place, "°" in text) if place is not None and not subject and read_value(stated) else None
        if target:
            self._label(item, *target, text)
        elif text:
            self.skipped["text that belongs to no segment or angle"].append(f'"{text:.30}"')

    def _parts(self, formula: str) -> Iterator[str]:
        for literal, name, label in re.findall(r'"([^"]*)"|Name[\[(]([^\])]+)[\])]|([^\s"+()\[\],]+)', formula):
            number = self.objects[label].number("value") if label in self.objects else None
            if number is not None and isfinite(number):
                yield (
                    self._rounded(degrees(number)) + "°"
                    if self.objects[label].type == "angle"
                    else self._rounded(number)
                )
            elif label not in ("LaTeX", "FormulaText"):
                yield literal or name or label

    def _place(self, item: Item, length: int) -> complex | None:
        """About the middle of the text. GeoGebra anchors it by its lower left corner."""
        x_zero, y_zero, scale = (
            self._setting("euclidianView/coordSystem", key, 50) for key in ("xZero", "yZero", "scale")
        )
        y_scale = self._setting("euclidianView/coordSystem", "yscale", scale)
        if not scale > 0 < y_scale:
            return None
        x, y = item.number("labelOffset", "x", 0) + 4 * length, item.number("labelOffset", "y", 0) - 6
        if item.node.find("absoluteScreenLocation") is not None:
            x, y = (
                x + item.number("absoluteScreenLocation", "x") - x_zero,
                y + item.number("absoluteScreenLocation", "y") - y_zero,
            )
            anchor: complex | None = 0j
        else:
            typed = f"({item.get('startPoint', 'x')}, {item.get('startPoint', 'y')})"
            anchor = self.objects.position(item.get("startPoint", "exp") or typed)
        return None if anchor is None or not abs(x) + abs(y) < 1e9 else anchor + complex(x / scale, -y / y_scale)

    def _name_point(self, place: complex, name: str) -> bool:
        """Some authors hide the labels and type the letters as texts."""
        spot = min(self.strokes.points.places.values(), key=lambda spot: abs(spot.position - place), default=None)
        if spot is None or spot.labelled or abs(spot.position - place) > _REACH * self.figure.size:
            return False
        spot.names, spot.labelled = [spelled(name)], True
        return True

    @cached_property
    def _pieces(self) -> dict[str, float]:
        """Segments and their pieces, with handicaps: a whole segment takes a text only if it is clearly nearer."""
        at, pieces = self.figure.points, {}
        for a, b in (tuple(ends) for ends in sorted({segment.ends for segment in self.figure.segments})):
            on_it = [key for key in at if segment_distance(at[key], at[a], at[b]) <= self.strokes.points.tolerance]
            on_it.sort(key=lambda key: abs(at[key] - at[a]))
            pieces.update({a + b: 1.5} | {p + q: 1.0 for p, q in pairwise(on_it)})
        return pieces

    def _target(self, place: complex, is_angle: bool) -> tuple[str, str] | None:
        """The angle that holds a text, or the segment whose middle is nearest to it."""
        at, reach, pieces = self.figure.points, _REACH * self.figure.size, self._pieces
        if not is_angle:
            near = [run for run in sorted(pieces) if segment_distance(place, at[run[0]], at[run[1]]) <= reach]
            best = min(near, key=lambda run: pieces[run] * abs((at[run[0]] + at[run[1]]) / 2 - place), default=None)
            return ("segment", best) if best else None
        options = []
        for vertex in (key for key in at if abs(at[key] - place) <= 2 * reach):
            arms = sorted({run.replace(vertex, "") for run in pieces if vertex in run and pieces[run] == 1})
            for angle in (self.figure.oriented(a + vertex + b) for a, b in combinations(arms, 2)):
                turn = sweep(at[angle[2]], at[vertex], at[angle[0]])
                if sweep(at[angle[2]], at[vertex], place) < turn < radians(179):
                    options.append((abs(at[vertex] - place), turn, angle))
        return ("angle", min(options)[2]) if options else None
