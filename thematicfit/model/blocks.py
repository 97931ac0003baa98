"""Long sorted arrays cut into the list-valued rows that the tables hold."""

from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

Array = NDArray[Any]

# Four blocks of ids and weights fill an 8 kB page; at 250 ranks only three would fit.
BLOCK = 240


def run_offsets(*keys: Array) -> Array:
    """Where each run of equal keys starts, and where the last one ends."""
    starts = np.zeros(len(keys[0]) + 1, dtype=bool)
    starts[[0, -1]] = True
    for key in keys:
        starts[1:-1] |= key[1:] != key[:-1]
    return np.flatnonzero(starts)


def ranges(starts: Array, lengths: Array) -> Array:
    """The positions start, start + 1, ... of many ranges, end to end."""
    ends = np.cumsum(lengths)
    positions: Array = np.repeat(starts - (ends - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


def lists(values: Array, offsets: Array) -> pl.Series:
    return pl.Series(pa.LargeListArray.from_arrays(offsets, values))


def blocks(owner: str, ids: Array, lengths: Array, **columns: Array) -> pl.DataFrame:
    """Rankings laid end to end, each of `lengths` ranks and owned by one of `ids`, as blocks."""
    n_blocks = -(-lengths // BLOCK)
    skipped = ranges(np.zeros_like(n_blocks), n_blocks) * BLOCK
    starts = np.repeat(np.cumsum(lengths) - lengths, n_blocks) + skipped
    offsets = np.append(starts, lengths.sum())
    return pl.DataFrame(
        {
            owner: np.repeat(ids, n_blocks),
            "first_rank": skipped + 1,
            **{name: lists(values, offsets) for name, values in columns.items()},
        }
    )
