"""Association measures: how much more often two things occur together than chance would have it."""

from collections.abc import Callable

import numpy as np

from thematicfit.model.blocks import Array

# From a cell's count, its row's total, its column's total and the sum of all cells.
Weighting = Callable[[Array, Array, Array, float], Array]


def ppmi(count: Array, row: Array, column: Array, total: float) -> Array:
    weights: Array = np.maximum(np.log(count * total / (row * column)), 0)
    return weights


def plmi(count: Array, row: Array, column: Array, total: float) -> Array:
    weights: Array = count * ppmi(count, row, column, total)
    return weights


WEIGHTINGS: dict[str, Weighting] = {"ppmi": ppmi, "plmi": plmi}
