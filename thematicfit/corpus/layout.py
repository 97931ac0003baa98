"""Where a table's header is, what separates its cells, and which column is which."""

import csv
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from thematicfit.errors import InputError

SPACES = " "  # as a separator: any run of spaces and tabs
SEPARATORS = ("\t", ",", ";", "|", SPACES)
MAX_TITLE_LINES = 100


@dataclass(frozen=True)
class Layout:
    separator: str
    header_line: int  # position, from 0, among the lines that were given
    header: tuple[str, ...]  # its cells, trimmed and unquoted
    columns: dict[str, int]  # position, from 0, of each column that was found


def find_layout(
    source: str,
    lines: Sequence[str],
    accepted: Mapping[str, Sequence[str]],
    required: Collection[str],
) -> Layout | None:
    """Find the first line that names all required columns, under any title rows.

    `accepted` gives each column's names, the best first. Only letters and digits are compared,
    in any case, so `Head word` matches `head_word`.
    """
    names = [re.compile("|".join(map(name_key, accepted[column]))) for column in required]
    for position, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        letters = name_key(line)
        if not all(name.search(letters) for name in names):  # spares splitting most lines
            continue
        for separator in SEPARATORS:
            header = split_line(line, separator)
            columns = find_columns(header, accepted)
            if not all(column in columns for column in required):
                continue
            # A title such as "Counts of verb role filler" is no header of a tab-separated table.
            if separator == SPACES and len(columns) < len(header) and _has_other_cells(lines):
                continue
            refuse_twins(source, header, columns.values(), position + 1)
            return Layout(separator, position, tuple(header), columns)
    return None


def find_columns(header: Sequence[str], accepted: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Give each column the cell with its best name that no earlier column has taken."""
    free = {name_key(name): index for index, name in enumerate(header)}
    columns = {}
    for column, names in accepted.items():
        if key := next((key for key in map(name_key, names) if key in free), None):
            columns[column] = free.pop(key)
    return columns


def refuse_twins(
    source: str, header: Sequence[str], positions: Iterable[int], line: int | None = None
) -> None:
    """Stop if a column that is used shares its name with another."""
    keys = [name_key(name) for name in header]
    for position in positions:
        if keys.count(keys[position]) > 1:
            cause = f"two columns are called {header[position]!r}"
            raise InputError(source, line, cause, "Rename or remove one of them.")


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line, trimmed and unquoted."""
    if separator == SPACES:
        line = line.replace("\t", " ").strip()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # a cell too long to be part of a header
        return [line]
    return [cell.strip() for cell in cells]


def name_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _has_other_cells(lines: Sequence[str]) -> bool:
    filled = [line for line in lines[: 2 * MAX_TITLE_LINES] if line.strip()]
    return any(
        2 * sum(separator in line for line in filled) > len(filled) for separator in SEPARATORS[:-1]
    )
