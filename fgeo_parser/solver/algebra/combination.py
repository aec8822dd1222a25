"""Which few of many linear equations give another. Floats do, since only the choice is kept."""

from collections import defaultdict
from collections.abc import Callable

from fgeo_parser.solver.algebra.polynomials import Form, add_to, approximate

Mixture = dict[int, float]  # how much of each equation, by its place


def cheapest_combination(goal: Form, equations: list[Form], costs: list[float], check: Callable[[], None]) -> list[int]:
    """The places of equations that the goal follows from. Their total cost is low, though not always the least."""
    return sorted(_cheapest_mixture(goal, equations, costs, check))


def weights_for(goal: Form, forms: list[Form], costs: list[float]) -> dict[int, int]:
    """Whole multiples of a cheap few of the forms, by their places, that add up to the goal. Empty if none do."""
    weights = {place: -round(weight) for place, weight in _cheapest_mixture(goal, forms, costs, lambda: None).items()}
    rest = dict(goal)
    for place, weight in weights.items():
        add_to(rest, forms[place], -weight)
    return {} if rest else {place: weight for place, weight in sorted(weights.items()) if weight}


def _cheapest_mixture(goal: Form, equations: list[Form], costs: list[float], check: Callable[[], None]) -> Mixture:
    """It cancels the goal, as far as any does."""
    basis: dict[int, tuple[Form, Mixture]] = {}  # by pivot, and no pivot is in an earlier row

    def reduced(form: Form, mixture: Mixture) -> tuple[Form, Mixture]:
        rest = {unknown: c for unknown, c in approximate(form).items() if unknown}
        for pivot, (row, source) in basis.items():
            if pivot in rest:
                factor = -rest[pivot] / row[pivot]
                add_to(rest, row, factor)
                add_to(mixture, source, factor)
        return rest, mixture

    cycles = []  # mixtures that come to nothing
    for place in sorted(_relevant(goal, equations), key=costs.__getitem__):
        check()
        rest, mixture = reduced(equations[place], {place: 1.0})
        if rest:
            basis[max(rest)] = rest, mixture
        else:
            cycles.append(mixture)
    return _improved(reduced(goal, {})[1], cycles, costs, check)


def _relevant(goal: Form, equations: list[Form]) -> set[int]:
    """Those that are linked to the goal, less any with an unknown that nothing else could cancel."""
    users = defaultdict(set)
    for place, equation in enumerate(equations):
        for unknown in filter(None, equation):
            users[unknown].add(place)
    lonely = [unknown for unknown, places in users.items() if len(places) == 1]
    for unknown in lonely:
        if len(users[unknown]) == 1 and unknown not in goal:
            place = min(users[unknown])
            for other in filter(None, equations[place]):
                users[other].discard(place)
                lonely.append(other)
    linked, waiting = set[int](), list(goal)
    for unknown in waiting:
        for place in users.pop(unknown, set()) - linked:
            linked.add(place)
            waiting += equations[place]
    return linked


def _improved(mixture: Mixture, cycles: list[Mixture], costs: list[float], check: Callable[[], None]) -> Mixture:
    """Adds cycles for as long as one cancels more than it brings in."""
    while True:
        check()
        best: tuple[float, Mixture, float] = (1e-6, {}, 0.0)
        for cycle in cycles:
            if shared := cycle.keys() & mixture.keys():
                saved: dict[float, float] = defaultdict(float)
                exact = {}
                for place in shared:
                    ratio = mixture[place] / cycle[place]
                    saved[round(ratio, 9)] += costs[place]
                    exact[round(ratio, 9)] = ratio
                ratio = max(saved, key=saved.__getitem__)
                gain = saved[ratio] - sum([costs[place] for place in cycle.keys() - shared])
                if gain > best[0]:
                    best = gain, cycle, exact[ratio]
        before = sum(costs[place] for place in mixture)
        better = add_to(dict(mixture), best[1], -best[2])
        if sum(costs[place] for place in better) >= before:
            return mixture
        mixture = better
