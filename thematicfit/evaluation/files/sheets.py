"""A user's table as a pandas frame of text, from which words and numbers are taken."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import polars as pl

from thematicfit.errors import InputError
from thematicfit.progress import log
from thematicfit.tables.cells import MISSING, NO_WORD, SEPARATORS
from thematicfit.tables.fields import Fields, name_key
from thematicfit.tables.numbers import decimal_mark, explain_unread, parse_numbers
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import TableSource, read_table


class Sheet:
    """In `cells`, columns are numbered from 0 and the index holds line numbers."""

    def __init__(
        self,
        source: TableSource,
        fields: Fields,
        options: FileOptions,
        separators: Sequence[str] = SEPARATORS,
    ) -> None:
        table = read_table(source, fields, options, separators)
        self.layout, self.checksum, self._typed = table.layout, table.checksum, table.typed
        self.source, self.header = table.layout.source, table.layout.header
        self.cells = pd.DataFrame(list(table.rows.values()), index=list(table.rows), dtype=str)

    def candidates(self) -> dict[str, list[int]]:
        """The columns that could hold each field, by the header or `--columns`."""
        self.layout.check(self.header or self.cells.iloc[0].tolist())
        compared = {name_key(name) for name in self.layout.options.compare}
        others = {at for at, name in enumerate(self.header) if name_key(name) in compared}
        free = {
            f: [at for at in places if at not in others]
            for f, places in self.layout.candidates.items()
        }
        return {field: places for field, places in free.items() if places}

    def find(self, name: str, suffix: str = "") -> int:
        """The place of the column that --compare names."""
        wanted = "_".join(filter(None, [name.removeprefix("-"), suffix]))
        places = [at for at, own in enumerate(self.header) if name_key(own) == name_key(wanted)]
        if len(places) != 1:
            cause = f"{'several columns are' if places else 'no column is'} called {wanted!r}"
            fix = f"--compare needs one. The columns are: {', '.join(self.header) or 'unnamed'}."
            raise InputError(self.source, self.layout.header_line or None, cause, fix)
        return places[0]

    def announce(self, positions: Mapping[str, int]) -> None:
        log.info("%s: %s", self.source, self.layout.describe(positions))

    def column(self, position: int) -> "pd.Series[str]":
        return self.cells[position].str.strip()

    def words(self, position: int) -> "pd.Series[str]":
        """A column of words or labels, in one spelling."""
        return self.column(position).str.lower().str.normalize("NFC")

    def values(self, position: int) -> "pd.Series[str]":
        """The cells of a column that are neither empty nor marked as missing."""
        column = self.column(position)
        return column[~column.str.lower().isin(MISSING)]

    def gaps(self, position: int) -> "pd.Series[bool]":
        """Where a column of words has a mark for no word."""
        return self.column(position).isin(NO_WORD)

    def numbers(self, position: int, kind: str) -> "pd.Series[float]":
        """The values of a column of ratings or measurements."""
        written = self.values(position)
        cells = pl.Series(written.tolist(), dtype=pl.String)
        mark = self.layout.options.decimal or self._decimal_mark(cells)
        numbers = pd.Series(parse_numbers(cells, mark).to_numpy(), written.index)
        for line, cell in written[~np.isfinite(numbers)].items():
            raise InputError(self.source, int(str(line)), *explain_unread(kind, cell))
        return numbers

    def refuse(
        self, values: "pd.Series[str]", bad: "pd.Series[bool]", cause: str, fix: str
    ) -> None:
        """Stop at the first bad row, if there is one. `{}` in the cause stands for its value."""
        if bad.any():
            line, value = int(values[bad].index[0]), values[bad].iloc[0]
            raise InputError(self.source, line, cause.format(repr(value[:60])), fix)

    def refuse_empty(self, values: "pd.Series[str]", field: str) -> None:
        self.refuse(values, values == "", f"no {field}", "Complete or remove the row.")

    def _decimal_mark(self, cells: pl.Series) -> str | None:
        marks = [mark for mark in ".," if cells.str.contains(mark, literal=True).any()]
        if len(marks) != 1:
            return None
        # Unlike counts, ratings reach the thousands only on a scale that has hundreds too.
        has_hundreds = cells.str.contains(r"^[-+−]?[0-9]{3,}$").any()
        return decimal_mark(cells, self._typed) if has_hundreds else marks[0]
