"""The one string that a parser writes: "construction;...|image;..." or "condition;...|goal"."""

from collections import Counter

from fgeo_parser.cdl.normal import distinct
from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.problem import Problem
from fgeo_parser.cdl.statements import parse_in, parse_statement, well_formed
from fgeo_parser.cdl.terms import CDLError

_LOOP_REPEATS = 3


def join(first: list[str], second: list[str]) -> str:
    return f"{';'.join(first)}|{';'.join(second)}"


def diagram_target(problem: Problem) -> str:
    return join(_printed(problem.construction_cdl), _printed(problem.image_cdl))


def text_target(problem: Problem) -> str:
    return join(_printed(problem.text_cdl), _printed([problem.goal_cdl or ""]))


def split(output: str, cut: bool) -> tuple[list[str], list[str], list[str]]:
    """The statements on each side of the bar, and warnings. `cut` says that the length limit ended the output."""
    before, _, after = output.partition("|")
    first, second = ([part for part in side.replace("|", ";").split(";") if part.strip()] for side in (before, after))
    warnings = ["The parser's output reached its length limit, so statements may be missing."] if cut else []
    for statement, count in Counter(first + second).most_common(1):
        if count >= _LOOP_REPEATS:
            warnings.append(f"The parser's output loops on {statement[:80]}, so statements may be missing.")
    return list(dict.fromkeys(first)), list(dict.fromkeys(second)), warnings


def read_diagram_output(output: str, cut: bool = False) -> Problem:
    first, second, warnings = split(output, cut)
    construction = [statement for statement in first + second if _role(statement) == "construction"]
    image = [statement for statement in first + second if statement not in construction]
    return Problem(
        construction_cdl=_kept("construction_cdl", construction, warnings),
        image_cdl=_kept("image_cdl", image, warnings),
        warnings=warnings,
    )


def read_text_output(output: str, cut: bool = False) -> Problem:
    first, second, warnings = split(output, cut)
    conditions = [s for s in first if _role(s) != "goal"] + [s for s in second if _role(s) == "fact"]
    goals = _kept("goal_cdl", [statement for statement in second + first if statement not in conditions], warnings)
    warnings += [f"Dropped the further goal {goal}: a problem has one." for goal in goals[1:]]
    return Problem(
        text_cdl=_kept("text_cdl", conditions, warnings), goal_cdl=next(iter(goals), None), warnings=warnings
    )


def _printed(statements: list[str]) -> list[str]:
    return [str(term) for term in well_formed(statements)]


def _role(statement: str) -> str | None:
    try:
        return PREDICATES[parse_statement(statement).name].role
    except CDLError:
        return None


def _kept(key: str, statements: list[str], warnings: list[str]) -> list[str]:
    kept = []
    for statement in statements:
        try:
            kept.append(str(parse_in(key, statement)))
        except CDLError as error:
            warnings.append(f"Dropped {statement[:80]}: {error}")
    return distinct(kept)
