"""The one least-squares solver of the placers: Levenberg and Marquardt's method, from many starts at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

Array = Any
# From vectors in columns, (unknowns, tries), to their errors, (errors, tries).
Errors = Callable[[Array], Array]

_NUDGE = 1e-7
_LEAST_DAMPING, _MOST_DAMPING = 1e-11, 1e4
_UNDEFINED = 10.0  # the error where a formula has no value
_LONGEST_STEP = 1.5
EXACT = 1e-11


def linearised(errors: Errors, vectors: Array) -> tuple[Array, Array]:
    """For vectors in rows, their errors (starts, errors) and Jacobians (starts, errors, unknowns), from one call."""
    starts, size = vectors.shape
    nudged = vectors.T[:, :, None] + _NUDGE * np.eye(size, size + 1, 1)[:, None, :]
    with np.errstate(all="ignore"):
        values = errors(nudged.reshape(size, -1))
    values = np.where(np.isfinite(values), values, _UNDEFINED).reshape(-1, starts, size + 1).transpose(1, 0, 2)
    return values[:, :, 0], (values[:, :, 1:] - values[:, :, :1]) / _NUDGE


def minimise(
    errors: Errors, starts: Array, steps: int, damping: float = 1e-2, stall: float = 1e-3, free: slice = slice(None)
) -> tuple[Array, Array]:
    """Each row of `starts` after at most `steps` steps, and its largest error. Only the `free` unknowns move.

    Steps are the shortest that do their job, so what the errors leave open stays near its start. A start stops
    when it is exact, or when a step takes less than the share `stall` off its squared error.
    """
    vectors = np.array(starts, float)
    values, slopes = linearised(errors, vectors)
    costs, dampings = (values**2).sum(axis=1), np.full(len(vectors), damping)
    active = np.flatnonzero(costs > EXACT**2)
    for _ in range(steps):
        if not len(active):
            break
        jacobians = slopes[active][:, :, free]
        transposed = jacobians.transpose(0, 2, 1)
        normal = transposed @ jacobians
        size = np.maximum(normal.trace(axis1=1, axis2=2) / normal.shape[1], 1)
        normal += (dampings[active] * np.sqrt(size) + 1e-14 * size)[:, None, None] * np.eye(normal.shape[1])
        moves = np.linalg.solve(normal, transposed @ values[active][:, :, None])[:, :, 0]
        moves /= np.maximum(abs(moves).max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
        trials = vectors[active]
        trials[:, free] -= moves
        new_values, new_slopes = linearised(errors, trials)
        new_costs = (new_values**2).sum(axis=1)
        better = new_costs < costs[active]
        stalled = better & (new_costs > (1 - stall) * costs[active]) & (dampings[active] <= damping)
        moved = active[better]
        vectors[moved], values[moved], slopes[moved] = trials[better], new_values[better], new_slopes[better]
        costs[moved] = new_costs[better]
        dampings[active] = np.maximum(dampings[active] * np.where(better, 0.12, 12.0), _LEAST_DAMPING)
        active = active[(costs[active] > EXACT**2) & (dampings[active] < _MOST_DAMPING) & ~stalled]
    return vectors, abs(values).max(axis=1, initial=0)
