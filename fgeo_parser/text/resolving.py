"""A text model's loose statements to terms: which points "∠B", "the radius" or "its altitude" has."""

from collections.abc import Sequence
from itertools import islice, product

from fgeo_parser.cdl import PREDICATES, CDLError, Term, normal_form, parse_statement
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.normal import distinct
from fgeo_parser.cdl.notes import Note
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import OPERATORS
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.figure.grounding import ground, ground_goal
from fgeo_parser.figure.grounding.cases import SPECIAL_CORNERS, options
from fgeo_parser.figure.grounding.orient import right_angles
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.loose import Loose
from fgeo_parser.text.slots import POINT, Slot

_MAX_CHOICES = 64
_ANGLE_SUMS = {"RightAngle": "90", "Complementary": "90", "Supplementary": "180"}
# Facts whose first line may be any segment of the line that the text names.
_SLIDING = ("IsTangentOfCircle", "IsPerpendicularBisectorOfLine", "IsBisectorOfAngle", "IsMedianOfTriangle")
_HEADS = {name: head for head, name in OPERATORS.items()}


class Unsettled(CDLError):
    """A sound statement, which only a figure could turn into CDL."""


class Resolver:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.doubts: list[Note] = []

    def meanings(self, loose: Loose) -> list[Term]:
        """The well-formed terms that it can mean, likeliest first. Raises `CDLError` if there is none."""
        return [parse_statement(str(term)) for term in self._terms(loose)]

    def choices(self, loose: Loose) -> list[Term]:
        """All the CDL that it can become on the scene. Labelling looks for a gold statement among these."""
        return [choice for term in self.meanings(loose) for choice in self._as_cdl(term)]

    def _as_cdl(self, term: Term) -> list[Term]:
        if term.name == "Either":
            return [choice for option in options(term) for choice in self._as_cdl(option)]
        if term.name == "Perpendicular":
            return right_angles(term.runs[0], term.runs[1], self.scene)
        return [ground_goal(term, self.scene)] if PREDICATES[term.name].role == "goal" else ground(term, self.scene)

    def points(self, slot: Slot) -> str:
        if slot.kind == "points":
            return POINT.sub(lambda point: self.scene.renamed.get(point[0], point[0][0]), slot.content)
        if slot.kind != "value" and slot.content in self.scene.labels:
            return self.scene.labels[slot.content]
        shown = {"angle": "∠", "line": "line "}.get(slot.kind)
        if shown is None:
            raise CDLError(f"{slot.content} is not a name")
        raise Unsettled(
            f"only a labelled figure can say which points {shown}{slot.content} joins. Name it by its points"
        )

    def _terms(self, loose: Loose) -> Sequence[Argument]:
        name, args = loose.name, loose.args
        if name in _ANGLE_SUMS:
            angles = tuple(Loose("MeasureOfAngle", (argument,)) for argument in args)
            total = angles[0] if len(angles) == 1 else Loose("Add", angles)
            return self._terms(Loose("Equal", (total, Slot("value", _ANGLE_SUMS[name]))))
        if name in ("Centre", "SideOf") or (name in PREDICATES and PREDICATES[name].pattern):
            return self._over_points(loose)
        if name not in PREDICATES or PREDICATES[name].role == "construction":
            raise CDLError(f"{name} is not a statement of a text")
        combinations = islice(product(*map(self._quantities, args)), _MAX_CHOICES)
        return [_folded(Term(name, operands)) for operands in combinations]

    def _quantities(self, argument: Loose | Slot | None) -> Sequence[Argument]:
        if isinstance(argument, Loose):
            return self._terms(argument)
        if argument is None or argument.kind == "points":
            raise CDLError("it lacks a quantity")
        return [parse_expression(argument.content)]

    def _over_points(self, loose: Loose) -> Sequence[Argument]:
        name, first = loose.name, loose.args[0]
        if any(isinstance(argument, Loose) for argument in loose.args):
            raise CDLError(f"{name} takes names")
        is_greek = isinstance(first, Slot) and first.kind == "angle" and first.content.isalpha()
        if name == "MeasureOfAngle" and is_greek and isinstance(first, Slot) and first.content not in self.scene.labels:
            return [Expression(first.content)]  # "∠α" is the variable that stands for it
        runs = [self.points(argument) if isinstance(argument, Slot) else None for argument in loose.args]
        if any(run and len(run) > 3 and len(set(run)) < len(run) for run in runs):
            raise CDLError("a name repeats a point")
        if name == "Centre":
            return [Term("IsCentreOfCircle", (runs[0] or c, c)) for c in self._circles(runs[0])]
        if name == "SideOf":
            polygons = [runs[0]] if runs[0] else self._some(self.scene.polygons(4) or self.scene.polygons(3), "polygon")
            return [Term("LengthOfLine", ((p * 2)[i : i + 2],)) for p in polygons for i in range(len(p))]
        name = self._for_figure(name) if runs == [None] else _for_size(name, runs)
        if len(runs) != len(PREDICATES[name].kinds):
            raise CDLError(f"{name} takes {len(PREDICATES[name].kinds)} names")
        return self._resolved(name, runs)

    def _for_figure(self, name: str) -> str:
        """ "Its area" is that of whatever figure there is."""
        measure, _, subject = name.partition("Of")
        present = {
            "Quadrilateral": self.scene.polygons(4),
            "Triangle": self.scene.polygons(3),
            "Circle": self.scene.circles(None),
        }
        if measure not in ("Area", "Perimeter") or present.get(subject, True):
            return name
        return next((f"{measure}Of{other}" for other, found in present.items() if found), name)

    def _resolved(self, name: str, runs: list[str | None]) -> list[Term]:
        predicate = PREDICATES[name]
        if predicate.kinds in (("line", "line"), ("polygon", "polygon")) and name not in _SLIDING:
            first, second = runs
            if not first or not second or {len(first), len(second)} != {len(predicate.pattern[0])}:
                raise CDLError(f"{name} takes points in the form {Term(name, predicate.pattern)}")
            return [Term(name if "Mirror" in name else name.partition("Between")[0], (first, second))]
        options = [self._options(name, index, run, runs[0]) for index, run in enumerate(runs)]
        if "Bisector" in name and len(options[0][0]) == 1:  # "the bisector of ∠ABC meets AC at D"
            options[0] = self._lines_through(options[0][0], options[1][0][1] if name.endswith("Angle") else "")
        terms = [Term(name, combination) for combination in islice(product(*options), 100 * _MAX_CHOICES)]
        fitting = [term for term in terms if self._fits(term)] or [term for term in terms if _repeats_match(term)]
        if name == "IsBisectorOfAngle":
            fitting.sort(key=lambda term: not self.scene.is_inside(term.runs[0][1], term.runs[1]))
        terms = (fitting or terms)[:_MAX_CHOICES]
        if name in SPECIAL_CORNERS:
            cases = tuple(map(parse_statement, distinct(map(str, terms))))
            return [Term("Either", cases) if cases[1:] else cases[0]]
        if name == "MeasureOfAngle":
            return [Term("Angle", term.args) for term in terms]
        return [Term("Tangent", term.args) for term in terms] if name == "IsTangentOfCircle" else terms

    def _options(self, name: str, index: int, run: str | None, first_run: str | None) -> list[str]:
        scene, predicate = self.scene, PREDICATES[name]
        kind, size = predicate.kinds[index], len(predicate.pattern[index])
        if kind == "circle":
            return self._circles(run)
        if kind == "polygon":
            if run and len(run) == size:
                return rotations(scene.counter_clockwise(run))
            if run and first_run and size == 3 and index and len(run) == len(first_run) == 2:  # "the median AD to BC"
                return [scene.counter_clockwise(apex + run) for apex in first_run if apex not in run] or [run]
            if run:
                raise CDLError(f"{run} does not have {size} corners")
            meant = self._some(scene.polygons(size), "triangle" if size == 3 else "quadrilateral", quiet=index > 0)
            return [turned for polygon in meant for turned in rotations(polygon)]
        if run is None:
            raise Unsettled(f"the text does not name the {kind}")
        if kind == "arc":
            return self._some(scene.arcs(run) if len(run) > 1 else [], f"arc {run}", article="")
        if kind == "angle":
            return self._angles(run, first_run if index else None)
        if len(run) != 2 or run[0] == run[1]:
            return [run]
        if kind == "point":  # "AC bisects BD"
            return [*run[::-1], *scene.construction.line(*run)]
        return scene.segments_along(run) if index == 0 and name in _SLIDING else [run, run[::-1]]

    def _lines_through(self, point: str, vertex: str) -> list[str]:
        ends = [vertex] if vertex else [ray[0] for ray in self.scene.construction.rays(point)]
        if not ends:
            raise Unsettled(f"nothing says which line through {point} is the bisector")
        return [line for end in ends for line in self.scene.segments_along(end + point if vertex else point + end)]

    def _angles(self, run: str, bisector: str | None) -> list[str]:
        scene = self.scene
        if len(run) == 3:  # a bisector may be said to be a triangle's
            return [scene.oriented(angle) for angle in (rotations(run) if bisector else [run])]
        if len(run) == 2:  # an angle that lost its last letter, which FormalGeo7K has under sin, cos and tan
            others = dict.fromkeys(point for point in "".join(scene.mentioned) if point not in run)
            beside = [a for angle in scene.angles_at(run[1]) if run[0] in angle for a in angle if a not in run]
            return self._some([run + point for point in beside or others], f"∠{run}", article="")
        return self._some(scene.angles_at(run) if len(run) == 1 else [], f"∠{run}", article="", quiet=bool(bisector))

    def _circles(self, run: str | None) -> list[str]:
        return self._some(self.scene.circles(run), "circle")

    def _fits(self, term: Term) -> bool:
        return self.scene.drawn and _repeats_match(term) and not misfits(term, self.scene.construction)

    def _some(self, meanings: list[str], what: str, article: str = "the ", quiet: bool = False) -> list[str]:
        if not meanings:
            raise Unsettled(f"nothing says which points {article}{what} has")
        if not quiet:
            self._doubt(meanings)
        return meanings

    def _doubt(self, meanings: Sequence[str | Term]) -> None:
        names = list({normal_form(str(meaning)): str(meaning) for meaning in meanings[::-1]}.values())
        names.sort(key=[str(meaning) for meaning in meanings].index)
        if len(names) > 1:
            self.doubts.append(Note.of("meaning_guessed", taken=names[0], others=", ".join(names[1:6])))


def _for_size(name: str, runs: list[str | None]) -> str:
    """The number of letters, not the model, decides between a triangle and a quadrilateral."""
    last = runs[-1] or ""
    wrong, right = ("Quadrilateral", "Triangle") if len(last) == 3 else ("Triangle", "Quadrilateral")
    return name.replace(wrong, right) if len(last) in (3, 4) and name.replace(wrong, right) in PREDICATES else name


def _repeats_match(term: Term) -> bool:
    pattern, letters = "".join(PREDICATES[term.name].pattern), "".join(term.runs)
    return len(pattern) == len(letters) and pattern.translate(str.maketrans(pattern, letters)) == letters


def _folded(term: Term) -> Term | Expression:
    """A ratio of two values, such as 2:3, is one value."""
    values = tuple(argument for argument in term.args if isinstance(argument, Expression))
    return Expression(_HEADS[term.name], values) if term.name in _HEADS and len(term.args) == len(values) == 2 else term
