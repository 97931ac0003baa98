"""Tables on stdout, in the format that the user asks for."""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from numbers import Number
from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import Decorator
from thematicfit.tables.spool import Spool, batched
from thematicfit.tables.writer import for_json, write_csv

if TYPE_CHECKING:
    from thematicfit.query.answer import Answer

format_option: Decorator = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "tsv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the result.",
)

Rows = Iterable[Sequence[Any]]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_BATCH_CELLS = 10_000
_BATCH_CHARACTERS = 100_000
_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


def show_answer(answer: "Answer", output_format: str) -> None:
    show(*answer.logged(), output_format)


def show_file(header: list[str], rows: Rows, output_format: str) -> None:
    """A user's table. A JSON object would keep only one of two columns with the same name."""
    if output_format == "json":
        times = Counter(header)
        header = [name if times[name] == 1 else f"{name} ({i})" for i, name in enumerate(header, 1)]
    _print(header, rows, output_format)


def show(columns: Sequence[str], rows: Rows, output_format: str) -> None:
    without_nan = ([cell if cell == cell else None for cell in row] for row in rows)
    _print(columns, without_nan, output_format)


def _print(columns: Sequence[str], rows: Rows, output_format: str) -> None:
    """Any number of rows, of which only a few are held at a time."""
    if output_format == "json":
        click.echo("[", nl=False)
        objects = (json_object(columns, row) for row in rows)
        for n, batch in enumerate(batched(objects, _BATCH_CHARACTERS, len)):
            click.echo(",\n ".join(["", *batch] if n else batch), nl=False)
        click.echo("]")
    elif output_format == "table":
        for lines in _aligned_batches(columns, rows):
            click.echo(lines)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(write_through=False)  # PYTHONUNBUFFERED costs a write a row
        show_separated(columns, rows, output_format)
        sys.stdout.flush()


def json_object(columns: Sequence[str], row: Sequence[Any]) -> str:
    line = _encode(dict(zip(columns, map(for_json, row), strict=True)))
    # JSON leaves some control characters as they are.
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def show_separated(columns: Sequence[str], rows: Rows, output_format: str) -> None:
    """CSV or TSV. A file or a pipe gets the cells as they are."""
    if sys.stdout.isatty():
        columns = [*map(visible, columns)]
        rows = ([visible(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    write_csv(sys.stdout, columns, rows, "," if output_format == "csv" else "\t")


def aligned(columns: Sequence[str], rows: Rows, decimals: int = 6) -> str:
    return "\n".join(_aligned_batches(columns, rows, decimals))


def _aligned_batches(columns: Sequence[str], rows: Rows, decimals: int = 6) -> Iterator[str]:
    """The rows wait on disk, since the last may change the look of a column."""
    looks = [_Look(name, decimals) for name in columns]
    batches: Spool[list[tuple[Any, ...]]] = Spool()
    for batch in batched(rows, _BATCH_CELLS, len):
        batches.append(cells := list(zip(*batch, strict=True)))
        for look, values in zip(looks, cells, strict=True):
            look.fit(values)
    headings = [(name, "-" * look.width) for name, look in zip(columns, looks, strict=True)]
    for cells in chain([headings], batches):
        padded = map(_Look.padded, looks, cells)
        yield "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))


class _Look:
    """How a column is shown. Numbers stand on the right, and have decimals unless all are whole."""

    def __init__(self, name: str, decimals: int) -> None:
        self._decimals, self._is_whole, self._is_numeric = decimals, True, False
        self._text_width = len(readable(name, 0))
        self._float_width = 0  # with the decimals

    def fit(self, values: Sequence[object]) -> None:
        floats = [value for value in values if isinstance(value, float)]
        texts = (readable(value, 0) for value in values if not isinstance(value, float))
        numbers = (f"{value:.{self._decimals}f}" for value in floats)
        self._text_width = max([self._text_width, *map(len, texts)])
        self._float_width = max([self._float_width, *map(len, numbers)])
        self._is_whole &= all(value.is_integer() for value in floats)
        self._is_numeric |= any(issubclass(kind, Number) for kind in {*map(type, values)})

    @property
    def width(self) -> int:
        unshown = 1 + self._decimals if self._is_whole else 0
        return max(self._text_width, self._float_width - unshown)

    def padded(self, values: Sequence[object]) -> list[str]:
        pad = str.rjust if self._is_numeric else str.ljust
        decimals, width = 0 if self._is_whole else self._decimals, self.width
        return [pad(readable(value, decimals), width) for value in values]


def readable(value: object, decimals: int) -> str:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return "" if value is None else visible(str(value))


def visible(text: str) -> str:
    """With control characters spelled out, so that a terminal does not obey them."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)
