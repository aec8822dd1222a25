"""Pairing things off at the least cost, where each may also stay single."""

from collections.abc import Sequence

import numpy as np
from lap import lapjv  # SciPy has the same, but takes half a second to import

NEVER = 1e6


def assign(costs: np.ndarray, otherwise: Sequence[float]) -> list[int | None]:
    """For each row its own column, or None at the row's cost `otherwise`, so that the sum is least."""
    if len(otherwise) == 0:
        return []
    opt_out = np.where(np.eye(len(otherwise), dtype=bool), otherwise, NEVER)
    columns = lapjv(np.hstack([costs, opt_out]), extend_cost=True)[1]
    return [int(column) if column < costs.shape[1] else None for column in columns]
