"""The least or greatest value of a quantity over the figures that fit the givens."""

import numpy as np

from fgeo_parser.cdl.terms import Argument
from fgeo_parser.figure.placing.least_squares import Array, linearised, minimise
from fgeo_parser.figure.placing.measures import value
from fgeo_parser.figure.placing.realise import Realisation

_STARTS, _STEPS = 6, 70
_FITS, _RANK_CUT = 1e-9, 1e-5
_LEVEL = 1e-4  # the slope of the quantity, over its size, below which it is at its extreme
_AGREE = 1e-7


def extreme(case: Realisation, quantity: Argument, sign: int) -> Array | None:
    """The figure on which sign × quantity is least, by descent along the figure's freedom.

    None unless that is a level point which two starts reach: an extreme at the end of a range may not be attained.
    """
    system = case.system
    if not system.are_whole(case.vectors.T).all():  # a whole number cannot slide
        return None

    def height(vectors: Array) -> Array:
        return (sign * value(quantity, system.placement(vectors)) + 0 * vectors[0])[None]

    vectors = np.resize(case.vectors, (_STARTS, system.size))
    lengths = np.full(_STARTS, 0.3)
    for _ in range(_STEPS):
        heights, slopes = linearised(height, vectors)
        normals = linearised(system.equation_errors, vectors)[1]
        downhill = (slopes @ np.linalg.pinv(normals, rcond=_RANK_CUT) @ normals - slopes)[:, 0]
        steepness = np.linalg.norm(downhill, axis=1)
        trials = vectors + downhill * (lengths / (steepness + 1e-300))[:, None]
        trials, errors = minimise(system.exact_errors, trials, 6, damping=1e-8)
        lower = (errors < _FITS) & (height(trials.T)[0] < heights[:, 0])
        vectors[lower] = trials[lower]
        lengths *= np.where(lower, 1.3, 0.4)
        if lengths.max() < 1e-7:
            break
    order = np.argsort(heights[:, 0])
    best, second = heights[order[:2], 0]
    is_level = steepness[order[0]] < _LEVEL * max(abs(best), 1)
    is_proper = system.are_proper(vectors[order[0]][:, None], may_coincide=True)[0]
    return vectors[order[0]] if is_level and is_proper and second - best <= _AGREE * abs(best) else None
