"""One question of a problem with its givens, in the two forms that the prover and the placer take."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from fgeo_parser.cdl import PREDICATES, Problem, Term
from fgeo_parser.cdl.draft import Draft, Question, Statement
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.cdl.syntax import parse_expression
from fgeo_parser.cdl.terms import Argument, Expression
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Figure
from fgeo_parser.figure.grounding import to_problem

_STRAIGHT = 180


@dataclass(frozen=True)
class Task:
    problem: Problem
    question: Question
    statements: tuple[Statement, ...]

    @property
    def draft(self) -> Draft:
        return self.problem.draft or Draft()

    @property
    def is_sketched(self) -> bool:
        """Whether the construction is only our drawing of the text, which may allow others."""
        return self.draft.sketch == tuple(self.problem.construction_cdl)

    @cached_property
    def picture(self) -> Figure | None:
        try:
            return Figure.from_dict(self.problem.figure) if self.problem.figure and not self.is_sketched else None
        except InputError:  # the CDL can still be solved
            return None

    @property
    def pi(self) -> Expression | None:
        return parse_expression(self.draft.pi) if self.draft.pi else None

    @property
    def goal(self) -> Term | None:
        grounded = [] if self.is_sketched else well_formed([self.question.cdl or ""])
        return next(iter(grounded), self.question.goal)

    def terms_of(self, statement: Statement) -> list[Term]:
        """On a picture, the CDL also says which way round things go."""
        return [statement.term] if self.is_sketched or not statement.cdl else well_formed(statement.cdl)

    @property
    def givens(self) -> list[Term]:
        construction = [] if self.is_sketched else well_formed(self.problem.construction_cdl)
        return [*construction, *(term for statement in self.statements for term in self.terms_of(statement))]

    @property
    def is_well_formed(self) -> bool:
        """Otherwise the placer would miss a condition, and take the figure for freer than it is."""
        lines = [*self.problem.construction_cdl, *self.problem.image_cdl, *self.problem.text_cdl]
        return len(well_formed(lines)) == len(lines) and all(map(_fits_pattern, self.givens))

    def with_statements(self, statements: Iterable[Statement]) -> Task:
        return replace(self, statements=tuple(statements))

    def respelt(self, spellings: Mapping[str, Term]) -> Task:
        def line(text: str) -> str:
            return str(spellings.get(text, text))

        statements = tuple(replace(each, cdl=tuple(map(line, each.cdl))) for each in self.statements)
        question = replace(self.question, cdl=line(self.question.cdl)) if self.question.cdl else self.question
        return replace(self, question=question, statements=statements)

    def in_case(self, figure: Figure, chosen: Sequence[Term]) -> Task:
        """Posed afresh on one of the figures that the text allows, with the `chosen` facts in place of each Either."""
        statements = [replace(each, part=None) for each in self.statements if each.term.name != "Either"]
        draft = replace(
            self.draft,
            statements=[*statements, *map(Statement, chosen)],
            questions=[replace(self.question, part=None)],
            notes=[],
        )
        return tasks_of(to_problem(draft, figure))[-1]

    def as_problem(self) -> Problem:
        """For the prover. A line that is not well-formed stays, so that it is reported."""
        problem = self.problem
        kept = dict.fromkeys(line for statement in self.statements for line in statement.cdl)
        kept |= dict.fromkeys(line for line in problem.image_cdl + problem.text_cdl if not well_formed([line]))
        image_cdl = [line for line in problem.image_cdl if line in kept]
        text_cdl = [line for line in kept if line in problem.text_cdl or line not in image_cdl]
        goal = self.question.cdl or (str(self.question.goal) if self.question.goal else None)
        return replace(problem, image_cdl=image_cdl, text_cdl=text_cdl, goal_cdl=goal)


def _fits_pattern(term: Term) -> bool:
    """Whether the points that its predicate repeats are repeated. Two perpendiculars are clear in any order."""
    pattern = "".join(PREDICATES[term.name].pattern) if term.name != "PerpendicularBetweenLine" else ""
    return len(set(zip(pattern, "".join(term.runs), strict=False))) == len(set(pattern))


def tasks_of(problem: Problem) -> list[Task]:
    """One for each question, in order. Where the CDL was edited after it was read, the edits win."""
    draft = problem.draft or Draft()
    questions = draft.questions
    last_part = questions[-1].part if questions else None
    statements = _statements(problem, last_part)
    if not questions or problem.goal_cdl not in (questions[-1].cdl, str(questions[-1].goal)):
        goal = next(iter(well_formed(problem.statements("goal_cdl"))), None)
        questions = [Question(_unoriented(goal) if goal else None, problem.goal_cdl, part=last_part)]  # type: ignore[arg-type]
    return [
        Task(problem, question, tuple(each for each in statements if each.part in (None, question.part)))
        for question in questions
    ]


def _statements(problem: Problem, last_part: str | None) -> list[Statement]:
    lines = dict.fromkeys(problem.image_cdl + problem.text_cdl)
    read = problem.draft.statements if problem.draft else []
    unlisted = [each for each in read if each.part not in (None, last_part) or each.origin == "drawing"]
    kept = [each for each in read if each in unlisted or all(line in lines for line in each.cdl)]
    known = {line for each in kept if each not in unlisted for line in each.cdl}
    typed = ((line, term) for line in lines if line not in known for term in well_formed([line]))
    return kept + [Statement(_unoriented(term, term), "user", cdl=(line,)) for line, term in typed]  # type: ignore[arg-type]


def _unoriented(argument: Argument, statement: Term | None = None) -> Argument:
    """For a figure that may be drawn either way round. An angle that is said to be reflex keeps its direction."""
    if not isinstance(argument, Term):
        return argument
    sizes = [side.head for side in (statement.args if statement else ()) if isinstance(side, Expression)]
    if argument.name == "MeasureOfAngle" and not any(size.isdigit() and int(size) > _STRAIGHT for size in sizes):
        return Term("Angle", argument.args)
    return Term(argument.name, tuple(_unoriented(inner, statement) for inner in argument.args))
