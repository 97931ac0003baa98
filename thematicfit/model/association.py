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


def loglik(count: Array, row: Array, column: Array, total: float) -> Array:
    """Dunning's G² on each cell's 2 by 2 table, and 0 unless the cell is above its expectation."""
    from scipy.special import rel_entr  # slow to import, and a load needs only this module's names

    # A row or column that holds everything is as expected, whatever rounding makes of it.
    above = (count * total > row * column) & (row < total) & (column < total)
    count, row, column = count[above], row[above], column[above]
    table = (
        (count, row, column),
        (row - count, row, total - column),
        (column - count, total - row, column),
        (total - row - column + count, total - row, total - column),
    )
    weights = np.zeros(len(above))
    for observed, its_row, its_column in table:
        # With fractional counts, rounding can leave an empty cell a hair under 0.
        weights[above] += 2 * rel_entr(np.maximum(observed, 0), its_row * its_column / total)
    return weights


WEIGHTINGS: dict[str, Weighting] = {
    "ppmi": ppmi,
    "plmi": plmi,
    "loglik": loglik,
    "count": lambda count, *_: count,
}
