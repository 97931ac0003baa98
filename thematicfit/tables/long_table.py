"""A table of any length, which waits on disk in parts."""

from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from random import Random

from thematicfit.tables.cells import SEPARATORS
from thematicfit.tables.fields import Fields
from thematicfit.tables.layout import Row
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import Table, filled_columns, open_table, stream_rows
from thematicfit.tables.spool import Spool, batched

PART_BYTES = 10_000_000  # in memory: about 50,000 rows of three words

Columns = Sequence[Sequence[str]]


class LongTable:
    """All of the file is read at once, so a bad row is found before any work is done."""

    def __init__(self, path: Path, fields: Fields, options: FileOptions) -> None:
        name, blocks, format = open_table(path)
        self.layout, rows = stream_rows(
            name, blocks, format, fields, options, SEPARATORS, limited=format == "workbook"
        )
        self.filled: set[int] = set()  # the columns that hold something
        self._typed = bool(format)
        self._parts: Spool[tuple[Sequence[int], Columns]] = Spool()
        for part in batched(rows, PART_BYTES, _bytes_held):
            lines, cells = zip(*part, strict=True)
            columns = list(zip(*cells, strict=True))
            self.filled.update(filled_columns(columns))
            self._parts.append((lines, columns))

    def __iter__(self) -> Iterator[Columns]:
        return (columns for _, columns in self._parts)

    def sample(self) -> Table:
        """The first row, and a part's worth drawn from all over. It has no checksum."""
        rows: dict[int, Row] = {}
        random = Random(0)
        for lines, columns in self._parts:
            drawn = random.sample(range(len(lines)), ceil(len(lines) / len(self._parts)))
            for at in sorted(drawn if rows else [0, *drawn]):
                rows[lines[at]] = [cells[at] for cells in columns]
        return Table(self.layout, "", self._typed, rows)


def _bytes_held(numbered: tuple[int, Row]) -> int:
    _, row = numbered
    return 60 * len(row) + len("".join(row))
