"""A chunk's lines as cells. Every line stays one row, so that an error can name it."""

import re
from collections.abc import Callable
from itertools import islice

import polars as pl

from thematicfit.corpus.chunks import Chunk
from thematicfit.corpus.lines import split_lines
from thematicfit.tables.cells import SEPARATORS, SPACES, split_line
from thematicfit.tables.fields import Fields
from thematicfit.tables.layout import SAMPLE_LINES, Layout, Row, find_layout

SAMPLE_BYTES = 1 << 17
QUOTED = r'"(?:[^"]|"")*"'


def first_lines(chunk: Chunk) -> dict[int, str]:
    """Enough of a file's start to tell its layout, by line number."""
    lines = islice(re.finditer(rb"([^\n]*)\n", chunk.data), SAMPLE_LINES)
    return {number: line[1].decode() for number, line in enumerate(lines, chunk.first_line)}


def layout_of(
    chunk: Chunk, fields: Fields, is_row: Callable[[Row], bool]
) -> tuple[Layout, list[Row]]:
    """A file's layout, and its first rows of data without any empty cells at their ends."""
    lines, separators = first_lines(chunk), "," if chunk.typed else SEPARATORS
    layout = find_layout(chunk.source, lines, fields, chunk.reading, separators, is_row)
    rows = [
        split_line(line.rstrip(layout.separator), layout.separator)
        for number, line in lines.items()
        if number >= layout.first_line and number != layout.header_line
    ]
    return layout, [row for row in rows if any(row)]


def data_rows(chunk: Chunk, layout: Layout, width: int, quotes: bool = True) -> pl.DataFrame:
    """As `split_cells`, but without titles and headers."""
    quotes = quotes if layout.options.quotes is None else layout.options.quotes
    cells = split_cells(chunk, layout.separator, width, quotes)
    if chunk.first_line <= max(layout.first_line, layout.header_line or 0):
        line = pl.col("line")
        cells = cells.filter(line >= layout.first_line, line.ne_missing(layout.header_line))
    if layout.header:  # which `cat` repeats
        same = (pl.col(str(at)) == name for at, name in enumerate(layout.header[:width]) if name)
        cells = cells.filter(~pl.all_horizontal(same))
    return cells


def sample_of(chunk: Chunk) -> Chunk:
    """Enough of a file's start to tell how it writes words and numbers."""
    return chunk.start(SAMPLE_BYTES)


def split_cells(chunk: Chunk, separator: str, width: int, quotes: bool = True) -> pl.DataFrame:
    """Columns `line`, `0` to `width - 1`, and `excess` where a line has more. No empty rows."""
    names = [str(position) for position in range(width + 1)]
    quotes = quotes and b'"' in chunk.data
    if separator == SPACES or (quotes and separator != "\t"):
        cells = _split_by_pattern(chunk, separator, names, quotes)
    else:
        cells = split_lines(chunk.data, names, separator, chunk.first_line)
    if quotes:
        text = pl.col(names)
        inner = text.str.extract(r'^\s*"((?:[^"]|"")*)"\s*$').str.replace_all('""', '"')
        cells = cells.with_columns(inner.fill_null(text))
    cells = cells.fill_null("")
    filled = [pl.col(name).str.strip_chars() != "" for name in names]
    # Few lines lack a first cell, so the other cells need looking at only then.
    if not cells.select(filled[0].all()).item():
        cells = cells.filter(pl.any_horizontal(filled))
    return cells.select("line", *names[:-1], excess=filled[-1])


def _split_by_pattern(chunk: Chunk, separator: str, names: list[str], quotes: bool) -> pl.DataFrame:
    line = pl.col("line")
    if separator == SPACES:
        cells = line.str.extract_all(rf"{QUOTED}(?:[ \t]|$)|[^ \t]+" if quotes else r"[^ \t]+")
        columns = [pl.first().list.get(i, null_on_oob=True) for i in range(len(names))]
    else:
        mark = re.escape(separator)
        cells = (line + separator).str.extract_all(rf" *{QUOTED} *{mark}|[^{mark}]*{mark}")
        columns = [pl.first().list.get(i, null_on_oob=True).str.head(-1) for i in range(len(names))]
    lines = pl.read_lines(b"\n" + chunk.data).slice(1)
    named = lines.select(cells).select(**dict(zip(names, columns, strict=True)))
    return named.with_row_index("line", chunk.first_line)
