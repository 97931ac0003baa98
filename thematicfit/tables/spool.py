"""Temporary files for what may not fit in memory. They have no names, so none is left behind."""

import os
import pickle
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Generic, TypeVar

from thematicfit.errors import ThematicFitError

_BYTES_IN_MEMORY = 1 << 22

Value = TypeVar("Value")


class Spool(Generic[Value]):
    """Values that can be gone through any number of times, with one in memory at a time."""

    def __init__(self, values: Iterable[Value] = ()) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._starts = array("q")
        self.extend(values)

    def append(self, value: Value) -> None:
        try:
            self._starts.append(self._file.seek(0, os.SEEK_END))
            pickle.dump(value, self._file)
            self._file.flush()
        except OSError as error:
            raise ThematicFitError(
                f"A temporary file cannot be written ({error.strerror}). "
                "Set TMPDIR to a folder with more room."
            ) from error

    def extend(self, values: Iterable[Value]) -> None:
        for value in values:
            self.append(value)

    def every(self, step: int, first: int) -> Iterator[Value]:
        for start in self._starts[first::step]:
            self._file.seek(start)
            yield pickle.load(self._file)

    def __iter__(self) -> Iterator[Value]:
        return self.every(1, 0)

    def __len__(self) -> int:
        return len(self._starts)


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # closing tries again to write what a full disk refused
        file.close()


def batched(
    values: Iterable[Value], most: int, size: Callable[[Value], int]
) -> Iterator[list[Value]]:
    """A batch ends with the value that brings its size to `most`."""
    batch: list[Value] = []
    total = 0
    for value in values:
        batch.append(value)
        if (total := total + size(value)) >= most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
