"""The rows of `check`, printed as they come."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.output import json_object, readable, show_separated, visible

if TYPE_CHECKING:
    from thematicfit.jobs.check import Check, Row

_COLOURS = {"unlikely": "yellow", "nonsense": "red"}
# The added columns that the table shows, each with room for what later rows may hold.
_LEAST_WIDTHS = {"plausibility": 0, "verdict": 8, "verb": 8, "role": 7, "filler": 10}
_MOST_WIDTH = 24  # a longer cell pushes only its own row aside


def show_check(check: "Check", output_format: str) -> None:
    batches = filter(None, check)
    first = next(batches, [])  # before any header, so that bad input prints nothing
    rows = _flushed(chain([first], batches))
    if output_format == "table":
        _show_table(check, first, rows)
    elif output_format == "json":
        _show_json(check.columns, rows)
    else:
        show_separated(check.columns, rows, output_format)
    sys.stdout.flush()


def _flushed(batches: Iterable[list["Row"]]) -> Iterator["Row"]:
    for batch in batches:
        yield from batch
        sys.stdout.flush()


def _show_json(columns: Sequence[str], rows: Iterable["Row"]) -> None:
    """Commas lead, so that each line is whole before the next row is known."""
    opening = "["
    for row in rows:
        print(opening + json_object(columns, row))
        opening = ","
    print("]" if opening == "," else "[]")


def _show_table(check: "Check", first: list["Row"], rows: Iterable["Row"]) -> None:
    """The first rows set the widths. The sentence comes last, with any reason to doubt it below."""
    from thematicfit.query.findings import Finding

    least = {at: 0 for at in range(check.finding_at) if at != check.sentence_at}
    for name, width in _LEAST_WIDTHS.items():
        least[check.finding_at + Finding._fields.index(name)] = width
    widths = {
        at: min(max(width, *(len(_cell(row[at])) for row in (check.columns, *first))), _MOST_WIDTH)
        for at, width in least.items()
    }

    def aligned(row: Sequence[Any]) -> str:
        return "".join(f"{_cell(row[at]):{width}}  " for at, width in widths.items())

    name = _cell(check.columns[check.sentence_at])
    print(aligned(check.columns) + name)
    print("  ".join("-" * width for width in (*widths.values(), len(name))))
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for row in rows:
        found = Finding(*row[check.finding_at :][: len(Finding._fields)])
        sentence = row[check.sentence_at]
        if not (colour := _COLOURS.get(found.verdict or "")):
            print(aligned(row) + visible(sentence))
            continue
        start, end = found.filler_start, found.filler_end
        before, word, after = map(visible, (sentence[:start], sentence[start:end], sentence[end:]))
        if is_coloured:
            word = click.style(word, fg=colour, bold=True, underline=True)
        print(f"{aligned(row)}{before}{word}{after}\n      {_cell(found.reason)}")


def _cell(value: object) -> str:
    return readable(value, decimals=2)
