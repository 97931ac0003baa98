"""Small operations on the rows of matrices."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from thematicfit.model.blocks import Array, row_steps
from thematicfit.model.ranking import sort_keys


def among_strongest(rows: Array, weights: Array, n: int) -> Array:
    """Which cells have one of the n highest weights of their row, or tie with one. All are > 0."""
    keys, sizes = sort_keys(rows, weights), np.bincount(rows)
    last = np.cumsum(sizes) - sizes + np.minimum(sizes, n) - 1
    kept: Array = keys <= np.sort(keys)[last][rows]
    return kept


def strongest(matrix: csr_array, n: int) -> csr_array:
    """A matrix of positive weights with only the n highest of each row."""
    rows = np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
    kept = matrix.copy()
    kept.data *= among_strongest(rows, matrix.data, n)
    kept.eliminate_zeros()
    return kept


def row_sums(matrix: csr_array, power: int = 1) -> Array:
    """Each row's sum of a power of its cells, in double precision."""
    sums = np.zeros(matrix.shape[0])
    for rows in row_steps(matrix.indptr):
        sums[rows] = matrix[rows].astype(np.float64).power(power).sum(axis=1)
    return sums


def mapped(matrix: csr_array, function: Callable[[Array], Array]) -> csr_array:
    """A function of each stored cell."""
    return csr_array((function(matrix.data), matrix.indices, matrix.indptr), shape=matrix.shape)


def divided(matrix: csr_array, divisors: Array) -> csr_array:
    """Each row over its own divisor."""
    by_cell = np.repeat(divisors.astype(np.float32), np.diff(matrix.indptr))
    return mapped(matrix, lambda cells: cells / by_cell)


def unit_length(vectors: Array) -> Array:
    """Rows of length 1. A row that is 0 but for rounding stays 0."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    scaled: Array = vectors / np.where(lengths > 1e-4, lengths, np.inf)
    return scaled


def shortened(sums: Array) -> Array:
    """Sums of unit vectors, to a length under 1, and further if a sum rests on few."""
    short: Array = sums / np.sqrt(1 + np.vecdot(sums, sums))[:, None]
    return short
