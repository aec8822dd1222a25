"""The placer: figures on which all the givens hold, found from many starts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic
from typing import Any

import numpy as np

from fgeo_parser.cdl import Construction, Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.model import Figure
from fgeo_parser.figure.placing import starts
from fgeo_parser.figure.placing.implied import cases, implied_layout
from fgeo_parser.figure.placing.least_squares import Array, linearised, minimise
from fgeo_parser.figure.placing.placement import Placement
from fgeo_parser.figure.placing.system import System
from fgeo_parser.figure.plane import cross, unit

MAX_FACTS = 250
_ENOUGH = 3  # figures, after which no further round of starts is made
_SCATTERED_ROUNDS = (24, 48)  # starts in each
_ODD_STARTS = 18  # of each kind
_NEAR_ROUNDS = ((5, 0.03), (12, 0.2))  # starts in each, and how far they are shaken
_FITS = 1e-9
_CLEAR_TURN = 0.25  # the sine above which a picture's corner is taken to turn the way that it is drawn
_ONE_LINE = 1e-3  # the sine below which a point is on a line
_SHAKE = 0.04
_PRECISE_STEPS, _RANK_CUT = 8, 1e-5


@dataclass(frozen=True)
class Realisation:
    """The figures that were found for one case, as `vectors` in rows. There may be none."""

    chosen: tuple[Term, ...]  # what this case takes to be so, of each Either
    system: System
    vectors: Array
    least_error: float  # of the start that came nearest, which says how badly the givens fit where none does
    may_coincide: bool = False

    @property
    def placement(self) -> Placement:
        """Of all the figures at once."""
        return self.system.placement(self.vectors.T)

    def shaken(self, vectors: Array) -> tuple[Array, Array]:
        """Each figure after it is pushed off and settles again, and whether it did settle."""
        pushed = vectors + _SHAKE * np.random.default_rng(1).normal(size=vectors.shape)
        settled, errors = minimise(self.system.exact_errors, pushed, 25, damping=1e-4)
        return settled, (errors < _FITS) & self.system.are_proper(settled.T, self.may_coincide)

    def precise(self, vector: Array, context: Any) -> Placement | None:
        """The figure to the precision of an mpmath context, by Newton's method. None at a double root."""
        inverse = np.linalg.pinv(linearised(self.system.equation_errors, vector[None])[1][0], rcond=_RANK_CUT)
        exact = np.array([context.mpf(number) for number in vector], object)
        for _ in range(_PRECISE_STEPS):
            placement = self.system.placement(exact, context)
            errors = np.array([float(context.re(error)) for error in self.system.equations(placement)])
            if abs(errors).max(initial=0) < 1e4 * context.eps:
                return placement
            exact = exact - inverse @ errors
        return None


def realise(
    givens: Sequence[Term],
    mentions: Sequence[Term] = (),
    picture: Figure | None = None,
    pi: Expression | None = None,
    deadline: float = np.inf,
) -> list[Realisation] | None:
    """One entry for each case. None past the placer's limits, or once the `monotonic` clock passes `deadline`.

    `givens` may hold construction statements. A `picture` says only which of the possible figures is meant.
    """
    if len(givens) > MAX_FACTS or (listed := cases(givens)) is None:
        return None
    found = []
    for chosen, facts in listed:
        if monotonic() > deadline:
            return None
        facts = _with_layout(facts, mentions, picture)
        if picture:
            found.append(_search(chosen, System(facts, mentions, pi), picture))
        else:
            found.append(_search_without_picture(chosen, facts, tuple(mentions), pi))
    return found


def _with_layout(facts: Sequence[Term], mentions: Sequence[Term], picture: Figure | None) -> tuple[Term, ...]:
    listed = [each for fact in facts for each in (*implied_layout(fact), fact)]
    listed += [each for goal in mentions for each in implied_layout(goal)]
    faces = [str(fact) for fact in facts if fact.name == "Shape"]
    # Faces and coordinates say for themselves whether a polygon is convex.
    if faces or any(inner.name == "XOfPoint" for fact in facts for inner in fact.walk()):
        listed = [fact for fact in listed if fact.name != "Polygon" or len(fact.runs[0]) == 3]
    if picture:
        listed += _drawn_turns(Construction(faces), picture)
    return tuple(dict.fromkeys(listed))


def _drawn_turns(construction: Construction, picture: Figure) -> Iterator[Term]:
    """A face's corners stay convex or reflex, as they are drawn."""
    for face in construction.faces:
        for (a, vertex, first_arc), (_, b, second_arc) in zip(face, face[1:] + face[:1], strict=True):
            if len(face) > 3 and not first_arc and not second_arc and {a, vertex, b} <= picture.points.keys():
                at = picture.points
                sine = cross(unit(at[vertex] - at[a]), unit(at[b] - at[vertex]))
                if abs(sine) > _CLEAR_TURN:
                    yield Term("Shape", (a + vertex, vertex + b) if sine > 0 else (b + vertex, vertex + a))


@lru_cache(maxsize=64)  # a text is placed for its sketch, and again for its answer
def _search_without_picture(
    chosen: tuple[Term, ...], facts: tuple[Term, ...], mentions: tuple[Term, ...], pi: Expression | None
) -> Realisation:
    return _search(chosen, System(facts, mentions, pi), None)


def _search(chosen: tuple[Term, ...], system: System, picture: Figure | None) -> Realisation:
    rng, least = np.random.default_rng(0), np.inf
    fitting = np.zeros((0, system.size))
    rounds = (
        (starts.near(system, picture, count, jitter, rng) for count, jitter in _NEAR_ROUNDS)
        if picture
        else (starts.scattered(system, count, rng) for count in _SCATTERED_ROUNDS)
    )
    for begun in rounds:
        vectors, errors = _settle(system, begun, shape_first=picture is None)
        with np.errstate(all="ignore"):
            fitting = np.vstack([fitting, vectors[system.are_proper(vectors.T, may_coincide=True) & (errors < _FITS)]])
            least = 0.0 if len(fitting) else errors[system.are_open(vectors.T)].min(initial=least)
            apart = system.are_proper(fitting.T, may_coincide=False)
        if apart.sum() >= _ENOUGH:
            break
    # Two names mean two points, unless the givens force them together.
    kept = fitting[apart] if apart.any() else fitting
    if apart.any() and not picture and system.node_count > 2:
        kept = np.vstack([kept, _unlike(system, kept, rng)])
    if len(kept) and (distinct := _has_distinct_parallels(system, kept)).any():  # and two parallels are two lines
        kept = kept[distinct]
    return Realisation(chosen, system, kept, float(least), may_coincide=not apart.any())


def _has_distinct_parallels(system: System, vectors: Array) -> Array:
    placement, distinct = system.placement(vectors.T), np.ones(len(vectors), bool)
    for fact in system.facts:
        if fact.name in ("Parallel", "ParallelBetweenLine"):
            a, b, c, _ = placement.points("".join(fact.runs))
            distinct &= abs(cross(b - a, c - a)) > _ONE_LINE * abs(b - a) * abs(c - a)
    return distinct


def _unlike(system: System, found: Array, rng: np.random.Generator) -> Array:
    """More figures, from starts that favour no well-rounded shape. A second case is often a thin one."""
    begun = np.vstack([starts.skewed(system, _ODD_STARTS, rng), starts.hopped(system, found, _ODD_STARTS, rng)])
    vectors, errors = _settle(system, begun, shape_first=False)
    with np.errstate(all="ignore"):
        vectors = vectors[system.are_proper(vectors.T, may_coincide=False) & (errors < _FITS)]
    for fact in system.facts:
        if fact.name == "Polygon" and len(vectors):
            vectors = vectors[_winds_once(fact.runs[0], system.placement(vectors.T))]
    return vectors


def _winds_once(corners: str, placement: Placement) -> Array:
    """A star also turns the same way at each corner, but goes round twice."""
    at = np.array([placement.at[corner] for corner in corners])
    sides = np.roll(at, -1, axis=0) - at
    turned: Array = abs(np.angle(np.roll(sides, -1, axis=0) * sides.conj()).sum(axis=0))
    return turned < 3 * np.pi


def _settle(system: System, vectors: Array, shape_first: bool) -> tuple[Array, Array]:
    numbers = slice(system.scale_place, None)
    vectors, _ = minimise(system.equation_errors, vectors, 10 if system.variables else 4, stall=0.02, free=numbers)
    if shape_first:
        vectors, _ = minimise(system.roomy_errors, vectors, 14, damping=0.1, stall=0.05)
    return minimise(system.exact_errors, vectors, 45, damping=1e-3 if shape_first else 0.03, stall=0.01)
