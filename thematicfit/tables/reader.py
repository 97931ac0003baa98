"""A table with every cell as the user wrote it: row by row, or whole if it is small enough."""

import hashlib
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias

from thematicfit.errors import InputError
from thematicfit.tables import text, typed_formats
from thematicfit.tables.cells import FRAMING, SEPARATORS, SPACES, is_number
from thematicfit.tables.delimited import split_rows
from thematicfit.tables.fields import Fields
from thematicfit.tables.layout import SAMPLE_LINES, Layout, NumberedRows, Row, find_layout
from thematicfit.tables.options import FileOptions
from thematicfit.tables.typed_formats import MAX_CELLS, Frame, TypedFormat

TableSource: TypeAlias = "Path | Frame | Table"

_SPLIT = "Split the file."


@dataclass(frozen=True)
class Table:
    layout: Layout
    checksum: str  # SHA-256 of the file's content
    typed: bool  # the file stored numbers as such
    rows: dict[int, Row]  # by line: those of the data that hold something, all of one width

    @cached_property
    def columns(self) -> list[Sequence[str]]:
        return list(zip(*self.rows.values(), strict=True))

    @cached_property
    def filled(self) -> list[int]:
        """The columns that hold something."""
        return filled_columns(self.columns)

    def only_column(self, field: str) -> int:
        """The column of a table's one field. It needs no name if no other holds anything."""
        layout = self.layout
        if layout.candidates or layout.named or len(self.filled) > 1:
            layout.check(layout.header or next(iter(self.rows.values())))
        return layout.choose(layout.candidates).get(field, self.filled[0])


def filled_columns(columns: Iterable[Sequence[str]]) -> list[int]:
    return [at for at, column in enumerate(columns) if any(map(str.strip, column))]


def read_table(
    source: TableSource,
    fields: Fields,
    options: FileOptions,
    separators: Sequence[str] = SEPARATORS,
) -> Table:
    if isinstance(source, Table):  # such as the sample of a long one
        return source
    name, blocks, format = open_table(source)
    data = text.read_whole(name, blocks, _SPLIT)
    return parse_table(name, data, format, fields, options, separators)


def parse_table(
    name: str,
    data: bytes,
    format: TypedFormat | None,
    fields: Fields,
    options: FileOptions,
    separators: Sequence[str],
) -> Table:
    layout, rows = stream_rows(name, [data], format, fields, options, separators, limited=True)
    return Table(layout, hashlib.sha256(data).hexdigest(), bool(format), dict(rows))


def open_table(source: "Path | Frame") -> tuple[str, Iterable[bytes], TypedFormat | None]:
    """What messages call the source, its decompressed bytes, and its format unless it is text."""
    if not isinstance(source, Path):
        typed_formats.save_frame(source, saved := io.BytesIO())
        return "the DataFrame", [saved.getvalue()], "parquet"
    name = text.source_name(source)
    first, blocks = text.peek(name, text.read_blocks(name, source))
    return name, blocks, typed_formats.typed_format(text.ending(source), first)


def stream_rows(
    name: str,
    blocks: Iterable[bytes],
    format: TypedFormat | None,
    fields: Fields,
    options: FileOptions,
    separators: Sequence[str],
    *,
    limited: bool,
) -> tuple[Layout, NumberedRows]:
    """The rows of the data that hold something, all of one width. `limited` is to MAX_CELLS."""

    def within_limit(rows: NumberedRows) -> NumberedRows:
        return _within_limit(name, rows) if limited else rows

    if format:
        fewest_columns = len(fields.lacking(()))
        every_row = typed_formats.read_rows(name, format, blocks, options, fewest_columns)
        rows = _filled(name, within_limit(enumerate(every_row)))
        top = dict(islice(rows, SAMPLE_LINES))
        start = {line: typed_formats.as_csv([row]) for line, row in top.items()}
        layout = find_layout(name, start, fields, options, separators=",")
        top = {line: row for line, row in top.items() if line >= layout.first_line}
    else:
        texts = text.decode(name, blocks, options.encoding, keep_line_ends=True)
        lines = text.split_lines(name, texts, "Give a table with one item a row.")
        first_lines = list(islice(lines, SAMPLE_LINES))
        start = {n: line.rstrip("\r\n") for n, line in enumerate(first_lines, 1)}
        layout = find_layout(name, start, fields, options, separators)
        rows = _filled(name, split_rows(layout, chain(first_lines[layout.first_line - 1 :], lines)))
        top = dict(islice(rows, SAMPLE_LINES))

    header = None
    if layout.header_line is not None:
        header = top.pop(layout.header_line, list(layout.header))
        unnamed = [""] * (len(layout.header) - len(header))
        layout = replace(layout, header=(*unnamed, *header))
    return layout, within_limit(_body(layout, chain(top.items(), rows), header))


def _within_limit(source: str, rows: NumberedRows) -> NumberedRows:
    n_cells = 0
    for line, row in rows:
        if (n_cells := n_cells + len(row)) > MAX_CELLS:
            raise InputError(source, None, f"it has more than {MAX_CELLS:,} cells", _SPLIT)
        yield line, row


def _filled(source: str, rows: NumberedRows) -> NumberedRows:
    for line, row in rows:
        if "\0" in (joined := "".join(row)):
            raise InputError(source, line, "a NUL byte", "Remove it, or try --encoding utf-16-le.")
        if joined.strip() and not FRAMING.fullmatch(joined):
            yield line, row


def _body(layout: Layout, rows: NumberedRows, header: Row | None) -> NumberedRows:
    width, is_empty = len(layout.header), True
    for line, row in rows:
        if row != header:  # `cat` repeats it
            width, is_empty = width or len(row), False
            yield line, row if len(row) == width else _fitted(layout, line, row, width)
    if is_empty:
        cause = "there are no items"
        raise InputError(layout.source, None, cause, "Give a table with one item a row.")


def _fitted(layout: Layout, line: int, row: Row, width: int) -> Row:
    cause = f"{len(row)} cells where the first row has {width}"
    if "".join(row[width:]).strip():
        raise InputError(layout.source, line, cause, "Quote any cell that holds the separator.")
    # Between spaces an empty cell leaves no trace, so the number may be in the wrong column.
    if layout.separator == SPACES and is_number(row[-1]):
        raise InputError(layout.source, line, cause, "Write NA in the empty cell.")
    return row[:width] + [""] * (width - len(row))
