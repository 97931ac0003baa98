"""Small operations on the rows of matrices."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from thematicfit.model.blocks import Array


def among_strongest(rows: Array, weights: Array, n: int) -> Array:
    """Which cells have one of the n highest weights of their row, or tie with one. All are > 0."""
    weights = weights.astype(np.float32, copy=False)
    # Positive floats order as their bits do, so one sort of integers ranks every row at once.
    keys = rows.astype(np.uint64) << 32
    keys |= weights.view(np.uint32)
    keys.sort()
    sizes = np.bincount(rows)
    floors = np.zeros(len(sizes), np.uint32)
    floors[sizes > n] = keys[np.cumsum(sizes)[sizes > n] - n].astype(np.uint32)
    kept: Array = weights >= floors.view(np.float32)[rows]
    return kept


def strongest(matrix: csr_array, n: int) -> csr_array:
    """A matrix of positive weights with only the n highest of each row."""
    rows = np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
    kept = matrix.copy()
    kept.data *= among_strongest(rows, matrix.data, n)
    kept.eliminate_zeros()
    return kept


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
