"""Well-formed statements: known names with the arguments that they take."""

import difflib
from collections.abc import Iterable
from functools import lru_cache

from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.school import RUN_SIZES
from fgeo_parser.cdl.syntax import parse_term
from fgeo_parser.cdl.terms import Argument, CDLError, Expression, Term

# The operator that stands for each piece of arithmetic.
OPERATORS = {"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "**": "Pow", "sqrt": "Sqrt"}
_BY_LOWER_CASE = {name.lower(): name for name in PREDICATES}
_ROLES = {
    "construction_cdl": ("construction",),
    "image_cdl": ("fact", "equation", "layout"),
    "text_cdl": ("fact", "equation", "layout"),
    "goal_cdl": ("goal", "equation"),
}


@lru_cache(maxsize=2**16)
def parse_statement(text: str) -> Term:
    """The statement's tree, which prints in a spelling that the `formalgeo` package reads. Raises `CDLError`."""
    term = _checked(parse_term(text))
    if PREDICATES[term.name].role in ("measure", "operator"):
        raise CDLError(f"{term.name} is a quantity, which belongs inside Equal or Value")
    return term


def parse_in(key: str, statement: str) -> Term:
    """Parses a statement of the list named `key`, and refuses one that belongs elsewhere."""
    term = parse_statement(statement)
    if PREDICATES[term.name].role not in _ROLES[key] or (key, term.name) == ("goal_cdl", "Equation"):
        raise CDLError(f"{term.name} does not belong in {key}")
    return term


def well_formed(statements: Iterable[str]) -> list[Term]:
    """The trees of those statements that parse."""
    terms = []
    for statement in statements:
        try:
            terms.append(parse_statement(statement))
        except CDLError:
            continue
    return terms


def walk_edges(edges: tuple[str, ...]) -> list[tuple[str, str]] | None:
    """Where each edge of a closed shape starts and ends, or None if it does not close. An arc may run backwards."""
    for start in edges[0][-2:]:
        here, steps = start, []
        for edge in edges:
            tail, head = edge[-2:]
            if len(edge) == 3 and here == head:
                tail, head = head, tail
            if here != tail:
                break
            steps.append((tail, head))
            here = head
        else:
            if here == start:
                return steps
    return None


def is_open_shape(edges: tuple[str, ...]) -> bool:
    """A lone point, a lone segment or an open angle."""
    if len(edges) == 1:
        return len(edges[0]) <= 2
    return len(edges) == 2 and len(edges[0]) == len(edges[1]) == 2 and edges[0][1] == edges[1][0]


def _checked(term: Term) -> Term:
    name = _BY_LOWER_CASE.get(term.name.lower())
    if name is None:
        close = difflib.get_close_matches(term.name, PREDICATES, n=1)
        raise CDLError(f"unknown predicate '{term.name}'" + (f". Did you mean '{close[0]}'?" if close else ""))
    term, predicate = Term(name, term.args), PREDICATES[name]
    if predicate.pattern:
        sizes = [len(argument) if isinstance(argument, str) else 0 for argument in term.args]
        if sizes != [len(run) for run in predicate.pattern]:
            raise CDLError(f"{name} takes points in the form {Term(name, predicate.pattern)}")
        return term
    fewest, most = predicate.arity
    if not fewest <= len(term.args) <= most:
        wanted = f"{fewest} to {most} arguments" if fewest < most else f"{most} argument{'s' if most > 1 else ''}"
        raise CDLError(f"{name} takes {wanted}, not {len(term.args)}")
    if predicate.signature:
        kinds = predicate.signature + predicate.signature[-1:] * (len(term.args) - len(predicate.signature))
        return Term(name, tuple(_of_kind(name, *pair) for pair in zip(kinds, term.args, strict=True)))
    if predicate.role == "construction":
        _check_construction(term)
        return term
    if name == "Relation":
        fact = _checked(term.args[0]) if isinstance(term.args[0], Term) else None
        if fact is None or PREDICATES[fact.name].role not in ("fact", "layout"):
            raise CDLError("Relation takes a fact, such as ParallelBetweenLine(AB,CD)")
        return Term(name, (fact,))
    if name == "Equation" and not isinstance(term.args[0], Expression):
        raise CDLError("Equation takes an expression, such as x+y-3")
    return Term(name, tuple(_quantity(argument, predicate.role == "operator") for argument in term.args))


def _of_kind(name: str, kind: str, argument: Argument) -> Argument:
    if kind == "quantity":
        return _quantity(argument, inside_operator=False)
    if kind == "fact":
        fact = _checked(argument) if isinstance(argument, Term) else None
        if fact is None or PREDICATES[fact.name].role not in ("fact", "equation", "layout"):
            raise CDLError(f"{name} takes facts, such as Parallel(AB,CD), but found '{argument}'")
        return fact
    fewest, most = RUN_SIZES[kind]
    if not isinstance(argument, str) or not fewest <= len(argument) <= most:
        raise CDLError(f"{name} takes {', '.join(PREDICATES[name].signature)}, and '{argument}' is no {kind}")
    if kind != "edge" and len(set(argument)) < len(argument):
        raise CDLError(f"'{argument}' repeats a point")
    return argument


def is_formalgeo(term: Term) -> bool:
    """Whether the `formalgeo` package knows every name in it."""
    return all(PREDICATES[inner.name].is_formalgeo for inner in term.walk())


def _quantity(argument: Argument, inside_operator: bool) -> Argument:
    if isinstance(argument, str):
        raise CDLError(f"expected a quantity, such as LengthOfLine(AB) or 2*x, but found '{argument}'")
    if isinstance(argument, Expression):
        return _without_brackets(argument) if inside_operator else argument
    quantity = _checked(argument)
    if PREDICATES[quantity.name].role not in ("measure", "operator"):
        raise CDLError(f"{quantity.name} is not a quantity")
    return quantity


def _without_brackets(expression: Expression) -> Term | Expression:
    """The `formalgeo` package cannot read brackets in an operator's argument, so they become operators too."""
    if "(" not in str(expression):
        return expression
    operands = tuple(map(_without_brackets, expression.operands))
    if expression.head == "negate":
        return Term("Sub", (Expression("0"), *operands))
    if expression.head not in OPERATORS:
        raise CDLError(f"inside an operator, write {expression.head.title()}(...), which takes degrees")
    return Term(OPERATORS[expression.head], operands)


def _check_construction(term: Term) -> None:
    runs = term.runs
    if len(runs) != len(term.args):
        raise CDLError(f"{term.name} takes points, which are capital letters")
    if term.name == "Collinear" and len(runs[0]) < 3:
        raise CDLError("Collinear takes three or more points")
    if term.name == "Cocircular" and len(runs[0]) != 1:
        raise CDLError("Cocircular takes the circle's letter and then its points, as in Cocircular(O,ABC)")
    for run in runs:
        # An arc's first letter names a circle, and an arc from a point to itself is the whole circle.
        if len(set(run)) < len(run) and not (term.name == "Shape" and len(run) == 3):
            raise CDLError(f"'{run}' repeats a point")
    if term.name == "Shape" and not is_open_shape(runs):
        if any(len(edge) not in (2, 3) for edge in runs):
            raise CDLError("an edge of a Shape is a segment such as AB or an arc such as OAB")
        if walk_edges(runs) is None:
            raise CDLError("the shape does not close: each edge must start where the last one ended")
