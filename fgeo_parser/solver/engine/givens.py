"""Reads a problem's statements for the search. It mends those whose meaning is clear, and refuses the rest."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from fgeo_parser.cdl import PREDICATES, CDLError, Problem, Term
from fgeo_parser.cdl.statements import is_formalgeo, parse_in, walk_edges, well_formed
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.errors import InputError
from fgeo_parser.solver.algebra.translation import Unusable
from fgeo_parser.solver.algebra.unknowns import Unknowns
from fgeo_parser.solver.engine.clock import Clock
from fgeo_parser.solver.engine.computed.circles import tangency
from fgeo_parser.solver.engine.figure_relations import FigureRelations, TimedConstruction
from fgeo_parser.solver.engine.goal import ways_to_show
from fgeo_parser.solver.engine.mending import fit_to_figure, learn_sides, orient_angles
from fgeo_parser.solver.engine.school_terms import OutOfReach, SchoolTerms, segments_named

if TYPE_CHECKING:
    from fgeo_parser.figure.model import Figure

_LONGEST_QUOTE = 120


class Invalid(Exception):
    def __init__(self, statement: str, error: CDLError) -> None:
        refusal = error if isinstance(error, Unusable) else Unusable("prover_malformed", detail=error)
        self.cause = refusal.about(quoted(statement))
        self.statement = statement
        super().__init__(self.cause.message)


def quoted(statement: str) -> str:
    """Short, and on one line."""
    text = "".join(letter if letter.isprintable() else " " for letter in statement[:_LONGEST_QUOTE])
    return text + "…" if len(statement) > _LONGEST_QUOTE else text


class Givens:
    """Raises `Invalid`, or `OutOfReach` for the goal. With `strict` off, it leaves out a condition that misfits."""

    def __init__(self, problem: Problem, strict: bool, clock: Clock) -> None:
        self._strict, self._clock = strict, clock
        self.warnings: list[str] = []
        self.mended: dict[str, Term] = {}
        self.flaws: list[Invalid] = []  # they make the problem invalid only if it cannot be solved in spite of them
        if not (problem.goal_cdl or "").strip():
            raise Invalid("", Unusable("prover_no_goal"))
        self._goal_text = str(problem.goal_cdl)
        try:
            goal = self._parsed("goal_cdl", self._goal_text)
        except CDLError as error:
            raise Invalid(self._goal_text, error) from None
        written = dict(self._conditions(problem))
        self._oriented = _read_on_figure(problem)
        drawing = [part for statement in problem.construction_cdl for part in self._drawing(statement)]
        construction = TimedConstruction(drawing, clock)
        statements = [*written.items(), (goal, self._goal_text)]
        if additions := [line for term, text in statements for line in self._implied(term, text, construction)]:
            construction = TimedConstruction(drawing + additions, clock)
        self.relations = FigureRelations(construction, _positions(problem))
        self.relations.learn_from_positions()
        self.conditions: dict[Term, str] = {}  # to the statement as it was written
        self.set_aside: list[str] = []
        for term, text in written.items():
            try:
                if is_formalgeo(term):
                    self.conditions.setdefault(self._mended(term, text), text)
            except CDLError as error:
                self._refuse(text, error)
        learn_sides(list(self.conditions), goal, self.relations)
        school = SchoolTerms(self.relations)
        for term, text in written.items():
            try:
                for fact in school.facts(term) if not is_formalgeo(term) else ():
                    self.conditions.setdefault(fact, text)
            except (OutOfReach, CDLError):
                self.set_aside.append(text)
        try:
            self.goal, self.ways = self._asked(goal, school)
        except CDLError as error:
            raise Invalid(self._goal_text, error) from None
        if not all(is_formalgeo(term) for term, _ in statements):
            learn_sides(list(self.conditions), self.goal, self.relations)

    def _asked(self, goal: Term, school: SchoolTerms) -> tuple[Term, list[list[Term]]]:
        """The goal on this figure, and the ways to show it if it is a claim."""
        if is_formalgeo(goal):
            goal = self._mended(goal, self._goal_text)
        if goal.name == "Value":
            return Term("Value", (school.quantity(goal.args[0]),)), []
        claim = goal.args[0] if goal.name == "Relation" else goal
        assert isinstance(claim, Term)
        ways = [
            [tangency(fact, self.relations.centres) if fact.name == "Tangent" else fact for fact in way]
            for way in ways_to_show(claim, school)
        ]
        if len(ways) == 1 == len(ways[0]) and claim.name != "Tangent":
            return ways[0][0] if ways[0][0].name == "Equal" else Term("Relation", (ways[0][0],)), ways
        return goal, ways

    def _parsed(self, key: str, text: str) -> Term:
        self._clock.check()
        try:
            term = parse_in(key, text)
        except CDLError as error:
            term = self._respelt(key, text, error)
        term = Term("Equal", (term.args[0], Expression("0"))) if term.name == "Equation" else term
        if term.name in ("Equal", "Value") and is_formalgeo(term):
            Unknowns().translator.quotient(Term("Sub", term.args) if term.name == "Equal" else term.args[0])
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

    def _refuse(self, text: str, reason: CDLError) -> None:
        if self._strict:
            raise Invalid(text, reason)
        self.warnings.append(f"Left out {Invalid(text, reason)}")

    def _mended(self, term: Term, text: str) -> Term:
        mended = fit_to_figure(term, self.relations)
        if text not in self._oriented:
            mended = orient_angles(mended, self.relations)
        if mended != term:
            self.mended[text] = mended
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
        points = "".join(runs)
        if match[1] == "Shape":
            saved = _closed(runs) or [f"Shape({run})" for run in runs if len(run) == 2]
        elif match[1] == "Collinear":
            saved = [f"Collinear({points})" if points[2:] else f"Shape({points})"]
        else:
            saved = [f"Cocircular({points[:1]},{points[1:]})"] if len(runs) > 1 else []
        saved = list(map(str, well_formed(saved)))
        self.warnings.append(f"Read {quoted(text)} as {', '.join(saved)}." if saved else f"Left out {quoted(text)}.")
        return saved

    def _implied(self, statement: Term, text: str, construction: TimedConstruction) -> Iterator[str]:
        """Construction statements for what a statement takes for granted."""
        is_goal, is_ours = text == self._goal_text, text in self._oriented or not is_formalgeo(statement)
        if is_ours:
            segments = (ends for ends in segments_named(statement) if len(set(ends) & construction.points) == 2)
            yield from (f"Shape({ends})" for ends in segments if not construction.has_line(*ends))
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
                    if missing and not is_ours and (is_goal or not self._strict):
                        self.warnings.append(f"Drew {a}{b}, which {statement} speaks of.")
                        if is_goal:
                            self.flaws.append(Invalid(self._goal_text, Unusable("prover_no_line", part=a + b)))
                        yield f"Shape({a}{b})"


def _read_on_figure(problem: Problem) -> set[str]:
    """The statements that were spelt for this figure's coordinates, so that a reflex angle in them is meant."""
    if not problem.draft or not problem.figure:
        return set()
    goals = {question.cdl for question in problem.draft.questions if question.cdl}
    return goals.union(*(statement.cdl for statement in problem.draft.statements))


def figure_of(problem: Problem) -> "Figure | None":
    """None for a malformed one too, since the CDL can still be solved."""
    if not problem.figure:
        return None
    from fgeo_parser.figure.model import Figure  # NumPy is not needed for CDL alone

    try:
        return Figure.from_dict(problem.figure)
    except InputError:
        return None


def _positions(problem: Problem) -> dict[str, complex]:
    figure = figure_of(problem)
    return figure.points | {circle.name.lower(): circle.centre for circle in figure.circles} if figure else {}


def _closed(edges: list[str]) -> list[str]:
    """The face with these edges, if it closes once a segment is turned round."""
    if len(edges) > 2 and all(len(edge) in (2, 3) for edge in edges):
        for place in range(len(edges) + 1):
            turned = tuple(edge[::-1] if n + 1 == place and len(edge) == 2 else edge for n, edge in enumerate(edges))
            if walk_edges(turned):
                return [f"Shape({','.join(turned)})"]
    return []
