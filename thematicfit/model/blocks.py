"""Long sorted arrays cut into the list-valued rows that the tables hold."""

from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

Array = NDArray[Any]

# Four blocks of ids and weights fill an 8 kB page; at 250 ranks only three would fit.
BLOCK = 240
# How many triples or cells a build works on at once. It changes nothing that is stored.
CELLS_A_STEP = 500_000


def run_offsets(*keys: Array) -> Array:
    """Where each run of equal keys starts, and where the last one ends."""
    starts = np.zeros(len(keys[0]) + 1, dtype=bool)
    starts[[0, -1]] = True
    for key in keys:
        starts[1:-1] |= key[1:] != key[:-1]
    return np.flatnonzero(starts)


def steps(sizes: Array, most_rows: int | None = None) -> list[int]:
    """Where to cut rows of these sizes into steps of about CELLS_A_STEP, from 0 to the end."""
    by_cells = run_offsets(np.cumsum(sizes) // CELLS_A_STEP).tolist()
    return sorted({*by_cells, *(range(0, len(sizes), most_rows) if most_rows else ())})


def row_steps(offsets: Array) -> list[slice]:
    """The `steps` of rows that start at these offsets."""
    return [slice(*span) for span in pairwise(steps(np.diff(offsets)))]


def stable_order(keys: Array) -> Array:
    """A stable argsort of keys from 0 to 2³². Sorting them with their positions is much quicker."""
    packed = keys.astype(np.uint64) << 32
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    return packed.astype(np.uint32)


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
