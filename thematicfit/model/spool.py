"""Long tables of numbers in temporary files, so that a build holds only a batch of each."""

import tempfile
import weakref
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
import polars as pl

from thematicfit.errors import ThematicFitError
from thematicfit.model.blocks import Array, stable_order, steps
from thematicfit.model.threads import on_threads


class Spool:
    """Frames, which can be read back any number of times, by one thread at a time."""

    def __init__(self, schema: pl.Schema, frames: Iterable[pl.DataFrame]) -> None:
        self._columns = {column.name: _Column(column) for column in schema.to_frame()}
        self._cuts = [0]
        for frame in frames:
            if frame.height:
                for name, column in self._columns.items():
                    column.append(frame[name].to_numpy())
                self._cuts.append(self.height + frame.height)

    @property
    def height(self) -> int:
        return self._cuts[-1]

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return (pl.DataFrame(self.arrays([span])) for span in pairwise(self._cuts))

    def arrays(self, spans: list[tuple[int, int]]) -> dict[str, Array]:
        """Each column's rows from each start to before its stop, end to end."""
        return {name: column.read(spans) for name, column in self._columns.items()}

    def column(self, name: str) -> Array:
        return self._columns[name].read([(0, self.height)])

    def pieces(self, name: str) -> Iterator[Array]:
        """A column, frame by frame."""
        return (self._columns[name].read([span]) for span in pairwise(self._cuts))


def regrouped(
    schema: pl.Schema, frames: Iterable[pl.DataFrame], n_ids: int, most_ids: int | None = None
) -> Iterator[pl.DataFrame]:
    """The same rows, in batches that each have all rows of a range of the first column's ids.

    The ranges ascend, and span at most `most_ids`. The rows of one id keep their order.
    All frames have been read when this returns.
    """
    key, sizes = schema.names()[0], np.zeros(n_ids, np.int64)

    def by_id(frame: pl.DataFrame) -> pl.DataFrame:
        return frame if frame[key].is_sorted() else frame[stable_order(frame[key].to_numpy())]

    spool = Spool(schema, on_threads(by_id, frames))
    for ids in spool.pieces(key):
        np.add.at(sizes, ids, 1)
    cuts = steps(sizes, most_ids)
    places, before = [], 0
    for ids in spool.pieces(key):
        places.append(before + np.searchsorted(ids, cuts))
        before += len(ids)
    return (
        pl.DataFrame(spool.arrays(list(zip(starts.tolist(), stops.tolist(), strict=True))))
        for starts, stops in pairwise(np.transpose(places))
        if (stops > starts).any()
    )


class _Column:
    """Its file has no name, so not even a killed build leaves it behind."""

    def __init__(self, like: pl.Series) -> None:
        self._type = like.to_numpy().dtype
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def append(self, values: Array) -> None:
        try:
            self._file.write(np.ascontiguousarray(values, self._type).data)
            self._file.flush()
        except OSError as error:
            raise ThematicFitError(
                f"The build cannot write its temporary files in {tempfile.gettempdir()}: "
                f"{error.strerror}. Make room there, or set TMPDIR to a folder on a larger disk."
            ) from error

    def read(self, spans: list[tuple[int, int]]) -> Array:
        values, done = np.empty(sum(stop - start for start, stop in spans), self._type), 0
        for start, stop in spans:
            self._file.seek(start * values.itemsize)
            self._file.readinto(values[done : done + stop - start].data)
            done += stop - start
        return values
