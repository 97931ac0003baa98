"""Answers for more items than fit in memory.

The server is far quicker if it gets each item once and a slot's items together, wherever they stand
in the list. So each part's items are sorted and cut at the same bounds, and a batch is what all
parts have between two bounds. The pieces wait on disk, and so do their answers.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

from thematicfit.store.queries import Table
from thematicfit.tables.spool import Spool

BATCH_ITEMS = 100_000  # about
_MARKS_A_BATCH = 200
_BETWEEN_WORDS = "\0"  # which no text in PostgreSQL holds; an item as one string sorts faster

Row = tuple[Any, ...]


def answer_parts(
    parts: Iterable[Iterable[Sequence[str]]], ask: Callable[[list[list[str]]], Table]
) -> tuple[list[str], Spool[list[Row]]]:
    """The columns of `ask`, which gives a row an item, and its rows for each part's items."""
    runs: Spool[list[str]] = Spool()  # each part's distinct items, in order
    places: Spool[list[int]] = Spool()  # of each part's items in its run
    for items in parts:
        keys = list(map(_BETWEEN_WORDS.join, items))
        runs.append(run := sorted(set(keys)))
        place_of = {key: place for place, key in enumerate(run)}
        places.append([place_of[key] for key in keys])

    bounds = _bounds(runs)
    n_parts, n_batches = len(runs), len(bounds) + 1
    pieces = Spool(piece for run in runs for piece in _cut(run, bounds))
    answers: Spool[list[Row]] = Spool()
    for batch in range(n_batches):
        own = list(pieces.every(n_batches, batch))
        keys = list(dict.fromkeys(chain.from_iterable(own)))
        columns, rows = ask([key.split(_BETWEEN_WORDS) for key in keys])
        row_of = dict(zip(keys, rows, strict=True))
        answers.extend([row_of[key] for key in piece] for piece in own)

    by_part: Spool[list[Row]] = Spool()
    for part, part_places in enumerate(places):
        rows = list(chain.from_iterable(answers.every(n_parts, part)))
        by_part.append([rows[place] for place in part_places])
    return columns, by_part


def _bounds(runs: Iterable[list[str]]) -> list[str]:
    """Items that divide the runs into batches of like size, none of them empty."""
    step = max(BATCH_ITEMS // _MARKS_A_BATCH, 1)
    marks = sorted(mark for run in runs for mark in run[::step])
    return sorted(set(marks[:: BATCH_ITEMS // step]))[1:]


def _cut(run: list[str], bounds: list[str]) -> Iterable[list[str]]:
    cuts = [0, *(bisect_left(run, bound) for bound in bounds), len(run)]
    return (run[start:stop] for start, stop in pairwise(cuts))
