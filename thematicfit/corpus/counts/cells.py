"""Lines to cells. Every line stays one row, so that an error can name it."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

import polars as pl

from thematicfit.corpus.chunks import Chunk
from thematicfit.corpus.layout import SPACES, split_line

SAMPLE_LINES = 300
SAMPLE_BYTES = 1 << 17
QUOTED = r'"(?:[^"]|"")*"'


def first_lines(chunk: Chunk) -> list[str]:
    """Enough of a file's start to tell its layout."""
    lines = islice(re.finditer(rb"([^\n]*)\n", chunk.data), SAMPLE_LINES)
    return [line[1].decode() for line in lines]


def sample_of(chunk: Chunk) -> Chunk:
    """Enough of a file's start to tell how it writes words and numbers."""
    return chunk.start(SAMPLE_BYTES)


def count_titles(lines: Sequence[str], separator: str) -> int:
    """The lines above a table without a header that are empty or one cell of running text."""

    def is_title(line: str) -> bool:
        cells = [cell for cell in split_line(line, separator) if cell]
        return not cells or (len(cells) == 1 and not re.search(r"-[nv]\b|\W[\d.]+$", cells[0]))

    return sum(1 for _ in takewhile(is_title, lines))


def split_cells(chunk: Chunk, separator: str, width: int, quotes: bool = True) -> pl.DataFrame:
    """Columns `line`, `0` to `width - 1`, and `excess` where a line has more. No empty rows."""
    names = [str(position) for position in range(width + 1)]
    quotes = quotes and b'"' in chunk.data
    if separator == SPACES or (quotes and separator != "\t"):
        cells = _split_by_pattern(chunk, separator, names, quotes)
    else:
        cells = pl.read_csv(
            b"\n" + chunk.data,  # or Polars would unpack a chunk that starts like an archive
            skip_lines=1,
            has_header=False,
            separator=separator,
            quote_char=None,  # an unpaired quote is a word, and must not swallow the next lines
            schema=dict.fromkeys(names, pl.String),
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
        )
    if quotes:
        inner = pl.all().str.extract(r'^\s*"((?:[^"]|"")*)"\s*$').str.replace_all('""', '"')
        cells = cells.select(inner.fill_null(pl.all()))
    cells = cells.fill_null("").with_row_index("line", chunk.first_line)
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
    return lines.select(cells).select(**dict(zip(names, columns, strict=True)))
