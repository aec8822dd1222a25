"""The line of algebra that a teacher writes between some equations and what follows from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import permutations

from fgeo_parser.cdl.terms import Expression
from fgeo_parser.solver.explain.formulas import is_atom, is_measure, leaves, parts, substituted, unknowns

_MOST_SHOWN = 2  # equations
_MOST_WORKED = 5  # premises, beyond which only one equation is worth showing


def working(premises: Sequence[Expression], result: Expression) -> list[Expression]:
    """The premises put into each other, as far as plain substitution goes. These are what a teacher writes down."""
    equations = list(premises)
    while len(equations) > 1 and (options := list(_substitutions(equations, set(parts(result))))):
        _, place, atom, value = min(options, key=lambda option: option[:2])
        equations = [substituted(other, atom, value) for i, other in enumerate(equations) if i != place]
    equations = [_collected(equation) for equation in equations if len(set(equation.operands)) > 1]
    is_news = any(e not in premises and _outline(e) != _outline(result) for e in equations)
    is_value = is_atom(result.operands[0]) and not unknowns(result.operands[1])
    most = _MOST_SHOWN if is_value and len(premises) <= _MOST_WORKED else 1
    shown = equations if is_news and len(equations) <= most else []
    return [
        Expression("=", e.operands[::-1]) if not unknowns(e.operands[0]) and e.operands[1].head != "/" else e
        for e in shown
    ]


def _is_linear(formula: Expression) -> bool:
    return not any(part.head == "**" or (part.head == "/" and unknowns(part.operands[1])) for part in parts(formula))


def _collected(formula: Expression) -> Expression:
    """x + 50 + x becomes 2x + 50."""
    if formula.head != "+":
        return Expression(formula.head, tuple(map(_collected, formula.operands)))
    terms, rest = [], formula
    while rest.head == "+":
        rest, last = rest.operands
        terms.append(last)
    terms = [rest, *terms[::-1]]
    counts = Counter(term for term in terms if is_atom(term))
    terms = [term for place, term in enumerate(terms) if not (counts[term] and term in terms[:place])]
    terms = [Expression("*", (Expression(str(counts[term])), term)) if counts[term] > 1 else term for term in terms]
    return reduce(lambda left, right: Expression("+", (left, right)), terms)


def _outline(formula: Expression) -> list[str]:
    """The same for formulas that differ only in their order."""
    return sorted(part.head for part in parts(formula))


def _substitutions(
    equations: list[Expression], wanted: set[Expression]
) -> Iterator[tuple[tuple[int, ...], int, Expression, Expression]]:
    """Each way to remove an unknown, with its cost: values go in before names, and names before whole formulas."""
    for place, equation in enumerate(equations):
        elsewhere = {part for other in equations if other is not equation for part in parts(other)}
        left, right = equation.operands
        solved = [(left, right, False), (right, left, False)]
        for total, value, _ in solved[:2]:
            if total.head == "+" and not all(map(_is_linear, equations)):
                solved += [(one, Expression("-", (value, other)), True) for one, other in permutations(total.operands)]
        for side, value, is_rearranged in solved:
            inside = unknowns(value)
            if is_atom(side) and side in elsewhere - wanted and not inside & unknowns(side):
                cost = (
                    is_rearranged,
                    sum(map(is_measure, inside)),
                    len(inside),
                    not side.operands,
                    len(list(leaves(value))),
                )
                yield cost, place, side, value
