"""Rows as CSV that a spreadsheet will not run, and as values that JSON can hold."""

import csv
import math
import re
from collections.abc import Container, Iterable, Sequence
from itertools import chain, count
from typing import Any, TextIO

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_SIGNED_NUMBER = re.compile(r"\s*[+-]([\d.,]*|[\d.,]+[eE][+-]?\d+)\s*")


def write_csv(
    target: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]], separator: str = ","
) -> None:
    writer = csv.writer(target, delimiter=separator, lineterminator="\n")
    writer.writerow(map(_as_text, columns))
    # Asking for a first letter is much quicker than the pattern, and settles nearly every cell.
    writer.writerows(
        [
            _as_text(cell) if isinstance(cell, str) and not cell[:1].isalnum() else cell
            for cell in row
        ]
        for row in rows
    )


def for_json(cell: Any) -> Any:
    """JSON has no infinite number."""
    if isinstance(cell, float) and math.isinf(cell):
        return "Infinity" if cell > 0 else "-Infinity"
    return cell


def unused_name(name: str, taken: Container[str]) -> str:
    """`name`, or else name_2, name_3 ..., so that a user's column is never hidden."""
    candidates = chain([name], (f"{name}_{i}" for i in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def distinct_names(names: Iterable[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        taken[unused_name(name, taken)] = None
    return list(taken)


def _as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell
