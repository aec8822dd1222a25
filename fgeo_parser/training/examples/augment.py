"""The paper's augmentation: the same problem in another spelling and order."""

import random
from dataclasses import replace

from fgeo_parser.cdl import CDLError, Construction, Problem, Term, parse_statement
from fgeo_parser.cdl.spellings import respell


def augment(problem: Problem, rng: random.Random) -> Problem:
    def varied(statements: list[str]) -> list[str]:
        return rng.sample([respell(statement, rng) for statement in statements], len(statements))

    # The data lists Shape, then Collinear, then Cocircular, which is reverse alphabetical order.
    construction = sorted(varied(problem.construction_cdl), key=lambda statement: statement[:3], reverse=True)
    return replace(
        problem,
        construction_cdl=construction,
        image_cdl=varied(problem.image_cdl),
        text_cdl=varied(problem.text_cdl),
        goal_cdl=problem.goal_cdl and respell(problem.goal_cdl, rng),
    )


def rename_along_lines(problem: Problem, rng: random.Random) -> Problem:
    """The image CDL's angles, perpendiculars and parallels, named by other points of the same lines."""
    construction = Construction(problem.construction_cdl)

    def arm(vertex: str, point: str) -> str:
        return rng.choice(construction.ray(vertex, point))

    def stretch(tail: str, head: str) -> str:
        line = construction.line(tail, head)
        return "".join(line[place] for place in sorted(rng.sample(range(len(line)), 2)))

    def renamed(term: Term) -> Term:
        match term.name, term.runs:
            case "MeasureOfAngle", [angle]:
                return Term(term.name, (arm(angle[1], angle[0]) + angle[1] + arm(angle[1], angle[2]),))
            case "PerpendicularBetweenLine", [first, second] if first[1] == second[1]:
                return Term(term.name, tuple(arm(run[1], run[0]) + run[1] for run in term.runs))
            case "ParallelBetweenLine", [_, _]:
                return Term(term.name, tuple(stretch(*run) for run in term.runs))
        return Term(term.name, tuple(renamed(each) if isinstance(each, Term) else each for each in term.args))

    def statement(text: str) -> str:
        try:
            return str(renamed(parse_statement(text)))
        except CDLError:
            return text

    return replace(problem, image_cdl=[statement(text) for text in problem.image_cdl])
