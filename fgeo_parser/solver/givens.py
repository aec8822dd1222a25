"""Reads a problem's statements for the search. It mends those whose meaning is clear, and refuses the rest."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product

from fgeo_parser.cdl import PREDICATES, CDLError, Problem, Term
from fgeo_parser.cdl.checks import misfits
from fgeo_parser.cdl.spellings import rotations
from fgeo_parser.cdl.statements import parse_in, walk_edges, well_formed
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.clock import Clock
from fgeo_parser.solver.layout import Layout, TimedConstruction

_CONVEX_SHAPES = (
    "Parallelogram",
    "Rhombus",
    "Rectangle",
    "Square",
    "Trapezoid",
    "IsoscelesTrapezoid",
    "RightTrapezoid",
)


class Invalid(Exception):
    def __init__(self, statement: str, reason: object) -> None:
        super().__init__(f"{quoted(statement)}: {reason}." if statement else str(reason))
        self.statement = statement


def quoted(statement: str) -> str:
    """Short, and on one line."""
    text = "".join(letter if letter.isprintable() else " " for letter in statement[:120])
    return text + "…" * (len(statement) > 120)


class Givens:
    """Raises `Invalid`. With `strict` off, it leaves out a condition that it cannot use, and draws a missing line."""

    def __init__(self, problem: Problem, strict: bool, clock: Clock) -> None:
        self._strict, self._clock = strict, clock
        self.warnings: list[str] = []
        self.flaws: list[Invalid] = []  # they make the problem invalid only if it cannot be solved in spite of them
        if not (problem.goal_cdl or "").strip():
            raise Invalid("", "The problem has no goal.")
        self._goal_text = str(problem.goal_cdl)
        try:
            goal = self._parsed("goal_cdl", self._goal_text)
        except CDLError as error:
            raise Invalid(self._goal_text, error) from None
        written = dict(self._conditions(problem))
        drawing = [part for statement in problem.construction_cdl for part in self._drawing(statement)]
        construction = TimedConstruction(drawing, clock)
        if additions := [line for term in [*written, goal] for line in self._implied(term, construction, term is goal)]:
            construction = TimedConstruction(drawing + additions, clock)
        self.layout = Layout(construction)
        self.conditions: dict[Term, str] = {}  # to the statement as it was written
        for term, text in written.items():
            try:
                self.conditions.setdefault(self._noted(term, self._oriented(self._fitted(term)), text), text)
            except CDLError as error:
                self._refuse(text, error)
        self._learn_sides(goal)
        try:
            self.goal = self._noted(goal, self._oriented(self._fitted(goal)), self._goal_text)
        except CDLError as error:
            raise Invalid(self._goal_text, error) from None

    def _parsed(self, key: str, text: str) -> Term:
        self._clock.check()
        try:
            term = parse_in(key, text)
        except CDLError as error:
            term = self._respelt(key, text, error)
        term = Term("Equal", (term.args[0], Expression("0"))) if term.name == "Equation" else term
        if term.name in ("Equal", "Value"):
            Unknowns(str, bool).translator.quotient(Term("Sub", term.args) if term.name == "Equal" else term.args[0])
        return term

    def _respelt(self, key: str, text: str, error: CDLError) -> Term:
        """Mends the brackets at the end, and Tan(ABC) for the tangent of an angle."""
        body = re.sub(r"(Sin|Cos|Tan)\(([A-Z]{3})\)", r"\1(MeasureOfAngle(\2))", text).rstrip(" ,)")
        try:
            term = parse_in(key, body + ")" * (body.count("(") - body.count(")")))
        except CDLError:
            raise error from None
        self.warnings.append(f"Read {quoted(text)} as {term}.")
        return term

    def _conditions(self, problem: Problem) -> Iterator[tuple[Term, str]]:
        for text in dict.fromkeys(problem.text_cdl + problem.image_cdl):
            try:
                yield self._parsed("text_cdl", text), text
            except CDLError as error:
                self._refuse(text, error)

    def _refuse(self, text: str, reason: object) -> None:
        if self._strict:
            raise Invalid(text, reason)
        self.warnings.append(f"Left out {quoted(text)}: {reason}.")

    def _noted(self, term: Term, mended: Term, text: str) -> Term:
        if mended != term:
            self.warnings.append(f"Read {quoted(text)} as {mended}, to fit the figure.")
        return mended

    def _drawing(self, text: str) -> list[str]:
        """A construction statement, or what can be saved of it."""
        self._clock.check()
        try:
            parse_in("construction_cdl", text)
            return [text]
        except CDLError as error:
            match = re.fullmatch(r"\s*(Shape|Collinear|Cocircular)\(([\w,.\s]{1,300})\)*\s*", text)
            if not match:
                self._refuse(text, error)
                return []
            self.flaws.append(Invalid(text, error))
        runs = re.findall("[A-Z]+", match[2])
        if match[1] != "Shape":
            points = "".join(runs)
            ring, line = f"Cocircular({points[:1]},{points[1:]})", f"{'Collinear' if points[2:] else 'Shape'}({points})"
            saved = [line if match[1] == "Collinear" else ring] if match[1] == "Collinear" or len(runs) > 1 else []
        else:
            saved = _closed(runs) or [f"Shape({run})" for run in runs if len(run) == 2]
        saved = list(map(str, well_formed(saved)))
        self.warnings.append(f"Read {quoted(text)} as {', '.join(saved)}." if saved else f"Left out {quoted(text)}.")
        return saved

    def _implied(self, statement: Term, construction: TimedConstruction, is_goal: bool) -> Iterator[str]:
        """Construction statements for what a statement takes for granted."""
        for term in statement.walk():
            predicate = PREDICATES[term.name]
            if not predicate.pattern:
                continue
            if term.name == "IsCentreOfCircle" and term.runs[0] not in construction.points:
                yield f"Shape({term.runs[0]})"
            bound = str.maketrans("".join(predicate.pattern), "".join(term.runs))
            for line in (letters.translate(bound) for letters in predicate.collinear):
                drawn = all(construction.has_line(*pair) for pair in pairwise(line))
                if drawn and not construction.has_line(line[0], line[2]):
                    yield f"Collinear({line})"
            for kind, run in zip(predicate.kinds, term.runs, strict=True):
                walk = {"line": run, "angle": run, "polygon": run + run[0]}.get(kind, "")
                for a, b in pairwise(walk):
                    missing = a != b and {a, b} <= construction.points and not construction.has_line(a, b)
                    if missing and (is_goal or not self._strict):
                        self.warnings.append(f"Drew {a}{b}, which {statement} speaks of.")
                        if is_goal:
                            self.flaws.append(Invalid(self._goal_text, f"the construction has no line {a}{b}"))
                        yield f"Shape({a}{b})"

    def _fitted(self, term: Term) -> Term:
        """A spelling that the construction has the parts for. Raises `CDLError`."""
        if not term.runs:
            return replace(term, args=tuple(self._fitted(a) if isinstance(a, Term) else a for a in term.args))
        construction = self.layout.construction
        faults = misfits(term, construction)
        is_leg = term.name == "IsAltitudeOfTriangle" and term.runs[0] in (term.runs[1][:2], term.runs[1][::2])
        if not faults or (is_leg and construction.is_polygon(term.runs[1])):
            return term
        for variant in self._variants(term):
            if not misfits(variant, construction):
                return variant
        polygons = [run for kind, run in zip(PREDICATES[term.name].kinds, term.runs, strict=True) if kind == "polygon"]
        if "has no polygon" in faults[0] and not any(self.layout.is_reflex(polygon[:3]) for polygon in polygons):
            self.layout.named_polygons += polygons
            return term
        raise CDLError(faults[0])

    def _variants(self, term: Term) -> Iterator[Term]:
        """Other ways to write what the writer must have meant."""
        name, runs, kinds = term.name, term.runs, PREDICATES[term.name].kinds
        if name == "PerpendicularBetweenLine":
            first, second = (self.layout.construction.line(*run) if len(set(run)) > 1 else "" for run in runs)
            for foot in set(first) & set(second):
                yield Term(name, tuple(next(p for p in run if p != foot) + foot for run in runs))
        elif kinds == ("polygon", "polygon"):
            other = name.replace("Mirror", "") if "Mirror" in name else re.sub("(?=Similar|Congruent)", "Mirror", name)
            first, second = (run[0] + run[:0:-1] for run in runs)
            yield from (Term(name, (first, second)), Term(other, (runs[0], second)), Term(other, (first, runs[1])))
        else:
            choices = [self._alternatives(name, kind, run) for kind, run in zip(kinds, runs, strict=True)]
            if name in ("IsMedianOfTriangle", "IsAltitudeOfTriangle"):
                choices[1] = [turn for polygon in choices[1] for turn in rotations(polygon)]
            yield from (Term(name, variant) for variant in product(*choices))

    def _alternatives(self, name: str, kind: str, run: str) -> list[str]:
        circles = list(self.layout.construction.circles)
        if kind in ("circle", "arc") and len(circles) == 1:
            return [circles[0] + run[1:]]
        if kind != "polygon":
            return [run, run[::-1]] if kind == "line" else [run]
        # Going round the other way must keep the special corner or sides in their places.
        if name == "RightTrapezoid":
            return [run, run[1::-1] + run[:1:-1]]
        kept = name == "RightTriangle" or "Trapezoid" in name or name.endswith("OfQuadrilateral")
        return [run, run[::-1] if kept else run[0] + run[:0:-1]]

    def _oriented(self, term: Term) -> Term:
        """Turns round what names the reflex side of an angle, or the wrong side of a line."""
        layout, runs = self.layout, term.runs
        if not runs:
            if _is_reflex_value(term):
                return term
            return replace(term, args=tuple(self._oriented(a) if isinstance(a, Term) else a for a in term.args))
        reflex = any(map(layout.is_reflex, _convex_angles(term)))
        match term.name:
            case "MeasureOfAngle" if layout.is_reflex(runs[0]) and layout.same_angle(runs[0]) not in layout.corners:
                runs = (runs[0][::-1],)
            case "PerpendicularBetweenLine" if reflex:
                runs = runs[::-1]
            case "IsPerpendicularBisectorOfLine" | "IsBisectorOfAngle" if reflex:
                runs = (runs[0], runs[1][::-1])
            case "ParallelBetweenLine" if reflex:
                turns = [layout.turn(*angle) for angle in _convex_angles(term)]
                first, second = sum(turns[:2]), sum(turns[2:])
                runs = (runs[0][:: -1 if (first or second) < 0 else 1], runs[1][:: -1 if (second or first) < 0 else 1])
        return Term(term.name, runs)

    def _learn_sides(self, goal: Term) -> None:
        layout, construction = self.layout, self.layout.construction
        angles = [angle for term in self.conditions for angle in _convex_angles(term)]
        corners = [turn[:3] for polygon in layout.named_polygons if len(polygon) == 3 for turn in rotations(polygon)]
        layout.learn([*angles, *corners, *construction.open_angles])
        layout.centres = {t.runs[1]: t.runs[0] for t in self.conditions if t.name == "IsCentreOfCircle"}
        terms = (inner for term in [*self.conditions, goal] for inner in term.walk())
        named = {layout.same_angle(term.runs[0]) for term in terms if term.name == "MeasureOfAngle"}
        for (p, t), circle in (term.runs for term in self.conditions if term.name == "IsTangentOfCircle"):
            # The whole circle is on one side of a tangent, so the angles to its points all turn the same way.
            others = (construction.circles[circle] + layout.centres.get(circle, "")).replace(t, "")
            side = sum(layout.turn(p, t, other) for other in others)
            angles = [(layout.same_angle(a), s) for o in others for a, s in ((p + t + o, 1), (o + t + p, -1))]
            widths = [(width, s) for angle, s in angles if (width := layout.wedges(angle))]
            side = side or min(widths, default=(0, 0))[1] or sum(s for angle, s in angles if angle in named)
            layout.learn([(p + t + other)[:: 1 if side > 0 else -1] for other in others if side])


def _closed(edges: list[str]) -> list[str]:
    """The face with these edges, if it closes once a segment is turned round."""
    if len(edges) > 2 and all(len(edge) in (2, 3) for edge in edges):
        for place in range(len(edges) + 1):
            turned = tuple(edge[::-1] if n + 1 == place and len(edge) == 2 else edge for n, edge in enumerate(edges))
            if walk_edges(turned):
                return [f"Shape({','.join(turned)})"]
    return []


def _stated_angle(term: Term) -> tuple[str, float] | None:
    """The angle and its size, if the statement gives one as a plain number."""
    sides: tuple[Argument, ...] = term.args if term.name == "Equal" else ()
    for angle, size in (sides, sides[::-1]) if sides else ():
        if isinstance(angle, Term) and angle.name == "MeasureOfAngle" and re.fullmatch(r"[\d.]+", str(size)):
            return angle.runs[0], float(str(size))
    return None


def _is_reflex_value(term: Term) -> bool:
    stated = _stated_angle(term)
    return stated is not None and stated[1] > 180


def _convex_angles(term: Term) -> list[str]:
    """The angles that a statement takes to be under 180°."""
    if stated := _stated_angle(term):
        return [] if stated[1] == 180 else [stated[0][:: 1 if stated[1] < 180 else -1]]
    if term.name in _CONVEX_SHAPES:
        return [turn[:3] for turn in rotations(term.runs[0])]
    templates = {
        "PerpendicularBetweenLine": "{0}{1}{2}",
        "IsPerpendicularBisectorOfLine": "{2}{1}{0}",
        "IsBisectorOfAngle": "{2}{0}{1} {1}{0}{4}",
        "ParallelBetweenLine": "{1}{0}{2} {1}{0}{3} {0}{2}{3} {1}{2}{3}",
    }
    return templates.get(term.name, "").format(*"".join(term.runs)).split()
