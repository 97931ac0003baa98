"""The cells of many rows ranked at once, by sorting integers."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from thematicfit.model.blocks import Array, ranges, stable_order, steps

# A sort key is 64 bits: the row, the 31 bits of a positive float32 inverted, then the column.
_WEIGHT_BITS = 31
_WEIGHT_MASK = 2**_WEIGHT_BITS - 1


def sort_keys(rows: Array, weights: Array) -> Array:
    """Integers that sort cells by row and then by descending weight, all rows at once.

    This works because positive floats are in the same order as their bits.
    """
    keys: Array = rows.astype(np.uint64) << _WEIGHT_BITS
    keys |= _descending(weights)
    return keys


def ranked_order(rows: Array, weights: Array) -> Array:
    """Cells' positions by row and then by descending float32 weight. Ties keep their order."""
    by_weight = stable_order(_descending(weights))
    order: Array = by_weight[stable_order(rows[by_weight])]
    return order


def rank_rows(rows: csr_array, n: int) -> tuple[Array, Array, Array]:
    """Each row's top n by descending float32 weight, ties to the lowest column.

    Returns how many each row has, then the columns and the weights of all rows end to end.
    """
    column_bits = int(rows.shape[1]).bit_length()
    offsets = rows.indptr.astype(np.int64)
    sizes = np.diff(offsets)
    lengths = np.minimum(sizes, n)

    def top_keys(start: int, stop: int) -> Array:
        cells = slice(offsets[start], offsets[stop])
        keys = sort_keys(np.repeat(np.arange(stop - start), sizes[start:stop]), rows.data[cells])
        keys <<= column_bits
        keys |= rows.indices[cells].astype(np.uint32)
        keys.sort()
        top: Array = keys[ranges(offsets[start:stop] - cells.start, lengths[start:stop])]
        return top

    spans = pairwise(steps(sizes, most_rows=2 ** (64 - _WEIGHT_BITS - column_bits)))
    keys = np.concatenate([top_keys(*span) for span in spans])
    columns = (keys & (2**column_bits - 1)).astype(np.int32)
    weights = ~(keys >> column_bits).astype(np.uint32) & _WEIGHT_MASK
    return lengths, columns, weights.view(np.float32)


def _descending(weights: Array) -> Array:
    keys: Array = weights.astype(np.float32, copy=False).view(np.uint32) ^ _WEIGHT_MASK
    return keys
