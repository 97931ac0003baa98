"""The top features of many sums of word vectors."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from thematicfit.model.blocks import Array, steps
from thematicfit.model.ranking import rank_rows

_SMALLEST_WEIGHT = np.finfo(np.float32).smallest_subnormal


class Prototypes:
    """Sums of some of these vectors, whose weights are positive."""

    def __init__(self, vectors: csr_array) -> None:
        # Sums are made in dense rows, so features that none of the words has are left out.
        is_used = np.zeros(vectors.shape[1], bool)
        is_used[vectors.indices] = True
        self._features = np.flatnonzero(is_used).astype(np.int32)
        columns = (np.cumsum(is_used, dtype=np.int32) - 1)[vectors.indices]
        shape = (vectors.shape[0], len(self._features))
        self._vectors = csr_array((vectors.data, columns, vectors.indptr), shape=shape)
        self._sizes = np.diff(vectors.indptr)

    def top(self, members: csr_array, n: int) -> tuple[Array, Array, Array]:
        """As `rank_rows`, for the sum of the words that each row of `members` marks with 1."""
        width = len(self._features)
        parts = []
        for start, stop in pairwise(steps(members @ self._sizes + width)):
            offsets = members.indptr[start : stop + 1]
            sums = self._sums(members.indices[offsets[0] : offsets[-1]], offsets - offsets[0])
            is_high = sums >= _floors(sums, n)
            at = np.flatnonzero(is_high)
            starts = np.arange(len(sums) + 1) * width
            sizes = np.diff(np.searchsorted(at, starts))
            parts.append((sizes, at - np.repeat(starts[:-1], sizes), sums.ravel()[at]))
        sizes, columns, weights = map(np.concatenate, zip(*parts, strict=True))
        rows = (weights, columns, np.append(0, np.cumsum(sizes)))
        lengths, columns, weights = rank_rows(csr_array(rows, shape=(len(sizes), width)), n)
        return lengths, self._features[columns], weights

    def _sums(self, words: Array, offsets: Array) -> Array:
        """Each run of words' vectors, added in order in double precision, and then rounded.

        `toarray` adds up the cells of a row that share a column. That is three times as quick as
        a sparse product.
        """
        terms = self._vectors[words]
        rows = (terms.data.astype(np.float64), terms.indices, terms.indptr[offsets])
        sums: Array = csr_array(rows, shape=(len(offsets) - 1, terms.shape[1])).toarray()
        return sums.astype(np.float32)


def _floors(rows: Array, n: int) -> Array:
    """For each row, a positive weight that its top n reach, and few others.

    If n groups of cells each have a cell that high, so has the row n. Finding the highest of each
    group is much quicker than partitioning all cells.
    """
    if rows.shape[1] <= n:
        return np.array(_SMALLEST_WEIGHT)
    group = max(rows.shape[1] // (2 * n), 1)
    n_groups = rows.shape[1] // group
    highest = rows[:, : group * n_groups].reshape(len(rows), group, n_groups).max(axis=1)
    highest.sort()
    floors: Array = np.maximum(highest[:, -n, None], _SMALLEST_WEIGHT)
    return floors
