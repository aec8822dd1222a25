"""An answer in terms of the problem's letters, fitted to many constructed figures."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from fgeo_parser.cdl.terms import Argument
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.solver import closed_form
from fgeo_parser.solver.by_construction import Constructed

_MAX_LETTERS = 3
_FITS = 1e-28


def in_letters(constructed: Constructed, quantity: Argument, letters: Sequence[str]) -> str | None:
    """A goal that moves, as a polynomial in the letters of degree two at most, or as the root of one."""
    cases = [case for case in constructed.cases if len(case.vectors)]
    if len(cases) != 1 or len(letters) > _MAX_LETTERS or not set(letters) <= set(cases[0].system.variables):
        return None
    [case], mp = cases, closed_form.context()
    monomials = [names for degree in (2, 1, 0) for names in combinations_with_replacement(sorted(letters), degree)]
    needed = len(monomials) + 2  # two more than the fit takes, to check it
    shaken, settled = case.shaken(np.resize(case.vectors, (2 * needed, case.system.size)))
    placements = [case.precise(vector, mp) for vector in shaken[settled][:needed]]
    samples = [placement for placement in placements if placement]
    if len(samples) < needed:
        return None
    table = mp.matrix([[mp.fprod(each.variables[name] for name in names) for names in monomials] for each in samples])
    for power, form in ((1, "{}"), (2, "sqrt({})")):
        try:
            coefficients, error = mp.qr_solve(table, mp.matrix([value(quantity, each) ** power for each in samples]))
        except (ValueError, ZeroDivisionError):  # the letters depend on each other
            return None
        sums = [closed_form.as_sum(mp.chop(number, _FITS)) for number in coefficients] if error < _FITS else [None]
        if None not in sums:
            return form.format(closed_form.printed(_polynomial(sums, monomials)))
    return None


def _polynomial(sums: list[Any], monomials: list[tuple[str, ...]]) -> closed_form.Sum:
    terms = []
    for parts, names in zip(sums, monomials, strict=True):
        letters = f"{names[0]}**2" if len(names) == 2 and names[0] == names[1] else "*".join(names)
        for coefficient, factor in parts:
            above, slash, below = factor.partition("/")
            terms.append((coefficient, "*".join(filter(None, (above, letters))) + slash + below))
    return terms
