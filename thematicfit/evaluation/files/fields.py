"""The columns of a table of words, found by their names or by `--columns`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from thematicfit.corpus.layout import find_columns, name_key, refuse_twins
from thematicfit.errors import InputError, UsageError
from thematicfit.evaluation.files.sheets import Sheet, read_sheet

Columns = str | Sequence[str] | Mapping[str, str]
Names = dict[str, Sequence[str]]

SKIP = ("", "-", "_")


@dataclass(frozen=True)
class Fields:
    """The columns that one kind of table may have."""

    names: Names  # in each list the best name comes first
    how: str  # how to use --columns for it

    def parse(self, columns: Columns | None) -> tuple[dict[str, int], dict[str, str]]:
        """The user's word on the columns: either their positions, or their names in the header."""
        field_of = {name_key(name): field for field, names in self.names.items() for name in names}
        positions: dict[str, int] = {}
        names: dict[str, str] = {}
        for position, part in enumerate(column_parts(columns)):
            if part.strip() in SKIP:
                continue
            written, equals, name = part.partition("=")
            field = field_of.get(name_key(written))
            if field is None or field in positions or field in names:
                raise UsageError(
                    f"--columns: {written.strip()!r} is {'there twice' if field else 'unknown'}. "
                    f"Use {', '.join(self.names)}, or - for a column to pass over. {self.how}"
                )
            if equals:
                names[field] = name.strip()
            else:
                positions[field] = position
        if positions and names:
            raise UsageError(f"--columns mixes two forms. {self.how}")
        return positions, names

    def accepted(self, renamed: Mapping[str, str]) -> Names:
        """The user's names take their columns before the usual names do."""
        chosen: Names = {field: (name,) for field, name in renamed.items()}
        return chosen | {field: names for field, names in self.names.items() if field not in chosen}

    def read(
        self,
        source: Path | pd.DataFrame,
        required: Sequence[Collection[str]],
        columns: Columns | None,
        *,
        encoding: str,
        sheet: str | None,
    ) -> tuple[Sheet, dict[str, int]]:
        """A table and the position of each field. It must have one of each group in `required`."""
        positions, renamed = self.parse(columns)
        names = self.accepted(renamed)
        marks = {
            "/".join(group): [n for field in group for n in names[field]] for group in required
        }
        table = read_sheet(source, marks, marks, encoding=encoding, sheet=sheet)
        self.refuse_too_many(table, positions)
        found = positions or find_columns(table.header or (), names)
        if not all(found.keys() & set(group) for group in required):
            top = ", ".join(table.header or table.cells.iloc[0])[:100]
            cause = f"no columns for {' and '.join(marks)} in {top!r}"
            raise InputError(table.source, None, cause, self.how)
        if absent := [name for field, name in renamed.items() if field not in found]:
            raise InputError(table.source, None, f"no column called {absent[0]!r}", self.how)
        if table.header and not positions:
            refuse_twins(table.source, table.header, found.values())
        return table, found

    def refuse_too_many(self, sheet: Sheet, positions: Mapping[str, int]) -> None:
        width = sheet.cells.shape[1]
        if positions and max(positions.values()) >= width:
            cause = f"it has only {width} columns, fewer than --columns lists"
            raise InputError(sheet.source, None, cause, self.how)


def column_parts(columns: Columns | None) -> list[str]:
    """The parts of `--columns`, in whichever form Python was given them."""
    if isinstance(columns, Mapping):
        return [f"{field}={name}" for field, name in columns.items()]
    return columns.split(",") if isinstance(columns, str) else list(columns or ())


def words_of(sheet: Sheet, position: int) -> "pd.Series[str]":
    """A column of words or labels, in one spelling."""
    return sheet.column(position).str.lower().str.normalize("NFC")
