"""The ways to write one statement."""

import random

from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.statements import is_open_shape, parse_statement
from fgeo_parser.cdl.terms import CDLError, Term


def rotations(run: str) -> list[str]:
    return [run[i:] + run[:i] for i in range(len(run))]


def spellings(term: Term) -> list[Term]:
    """Every spelling of a term whose arguments are points, itself first."""
    name, runs = term.name, term.runs
    forms: list[tuple[str, ...]]
    if name == "Collinear" or (name == "Shape" and len(runs) == 1 and len(runs[0]) == 2):
        forms = [runs, (runs[0][::-1],)]
    elif name == "Shape":
        forms = [runs] if is_open_shape(runs) else [runs[i:] + runs[:i] for i in range(len(runs))]
    elif name == "Cocircular":
        forms = [(runs[0], ring) for ring in rotations(runs[1])] if len(runs) == 2 else [runs]
    else:
        predicate = PREDICATES[name]
        letters = str.maketrans("".join(predicate.pattern), "".join(runs))
        forms = [runs, *(tuple(run.translate(letters) for run in form) for form in predicate.spellings[1:])]
    return [Term(name, form) for form in forms]


def respell(statement: str, rng: random.Random) -> str:
    """A random spelling with the same meaning. A malformed statement stays as it is."""
    try:
        return str(_respelled(parse_statement(statement), rng))
    except CDLError:
        return statement


def _respelled(term: Term, rng: random.Random) -> Term:
    if term.runs:
        return rng.choice(spellings(term))
    arguments = [_respelled(argument, rng) if isinstance(argument, Term) else argument for argument in term.args]
    # A value stays to the right of its quantity, as everywhere in the data.
    if term.name in ("Add", "Mul") or (term.name == "Equal" and all(isinstance(side, Term) for side in arguments)):
        rng.shuffle(arguments)
    return Term(term.name, tuple(arguments))
