"""The normal form: two statements say the same exactly when their normal forms are equal."""

from collections.abc import Iterable

from fgeo_parser.cdl.algebra import canonical
from fgeo_parser.cdl.construction import Construction
from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.spellings import spellings
from fgeo_parser.cdl.statements import OPERATORS, parse_statement
from fgeo_parser.cdl.terms import Argument, CDLError, Expression, Term

_ARITHMETIC = {name: head for head, name in OPERATORS.items()}


def normal_form(statement: str, construction: Construction | None = None) -> str:
    """With a construction, angles, perpendiculars and parallels may also slide along its lines.

    A malformed statement is its own normal form.
    """
    try:
        return _normal(parse_statement(statement), construction)
    except CDLError:
        return statement


def distinct(statements: Iterable[str], construction: Construction | None = None) -> list[str]:
    """The first spelling of each statement, in order."""
    first: dict[str, str] = {}
    for statement in statements:
        first.setdefault(normal_form(statement, construction), statement)
    return list(first.values())


def _normal(argument: Argument, construction: Construction | None) -> str:
    if (expression := _as_expression(argument)) is not None:
        return canonical(expression)
    assert isinstance(argument, Term)
    if PREDICATES[argument.name].signature:
        parts = [inner if isinstance(inner, str) else _normal(inner, construction) for inner in argument.args]
        return f"{argument.name}({','.join(parts)})"
    if argument.runs:
        return min(map(str, spellings(_along_lines(argument, construction) if construction else argument)))
    parts = [_normal(inner, construction) for inner in argument.args]
    if argument.name in ("Equal", "Add", "Mul"):
        parts.sort(key=lambda part: (not part[0].isupper(), part))
    return f"{argument.name}({','.join(parts)})"


def _as_expression(argument: Argument) -> Expression | None:
    """Operators over plain numbers and variables are just arithmetic."""
    if isinstance(argument, Expression):
        return argument
    if isinstance(argument, str) or argument.name not in _ARITHMETIC:
        return None
    operands = [operand for inner in argument.args if (operand := _as_expression(inner)) is not None]
    if len(operands) < len(argument.args):
        return None
    total = Expression(_ARITHMETIC[argument.name], tuple(operands[:2]))
    for operand in operands[2:]:
        total = Expression(total.head, (total, operand))
    return total


def _along_lines(term: Term, construction: Construction) -> Term:
    def arm(vertex: str, point: str) -> str:
        return construction.ray(vertex, point)[-1]

    def angle(run: str) -> str:
        return arm(run[1], run[0]) + run[1] + arm(run[1], run[2])

    runs = term.runs
    match term.name:
        case "MeasureOfAngle":
            runs = (angle(runs[0]),)
        case "IsBisectorOfAngle":
            runs = (runs[0], angle(runs[1]))
        case "PerpendicularBetweenLine" if runs[0][1] == runs[1][1]:
            runs = tuple(arm(corner, point) + corner for point, corner in map(tuple, runs))
        case "ParallelBetweenLine":
            runs = tuple(arm(head, tail) + arm(tail, head) for tail, head in map(tuple, runs))
    return Term(term.name, runs)
