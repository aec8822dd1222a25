"""Pairing things off at the least cost, where each may also stay single."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

NEVER = 1e6


def assign(costs: np.ndarray, otherwise: Sequence[float]) -> list[int | None]:
    """For each row its own column, or None at the row's cost `otherwise`, so that the sum is least."""
    opt_out = np.where(np.eye(len(otherwise), dtype=bool), otherwise, NEVER)
    _, columns = linear_sum_assignment(np.hstack([costs, opt_out]))
    return [int(column) if column < costs.shape[1] else None for column in columns]
