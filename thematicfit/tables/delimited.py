"""Lines of text as rows, and whether their quotation marks enclose cells."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import chain
from typing import Literal

from thematicfit.errors import InputError
from thematicfit.progress import log
from thematicfit.tables.cells import SPACES
from thematicfit.tables.layout import Layout, NumberedRows, Row
from thematicfit.tables.spool import Spool, batched
from thematicfit.tables.text import BLOCK_BYTES


class _DoubtfulQuoteError(InputError):
    """A quoted cell runs over lines which could each be a row."""


def split_rows(layout: Layout, lines: Iterator[str]) -> NumberedRows:
    """The lines from the layout's first on. A row has the number of the line on which it starts."""
    quoted = layout.options.quotes
    if layout.separator == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    if quoted is None and layout.separator == "\t":
        batches = Spool(batched(lines, BLOCK_BYTES, len))
        has_quotes = any('"' in "".join(batch) for batch in batches)
        quoted = has_quotes and _quotes_enclose_cells(layout, chain.from_iterable(batches))
        lines = chain.from_iterable(batches)
    return _parse(layout, lines, quoted=quoted is not False)


def _quotes_enclose_cells(layout: Layout, lines: Iterator[str]) -> bool:
    """Most programs that write tabs never quote, so there a lone quotation mark is text."""
    try:
        deque(_parse(layout, lines, quoted=True), maxlen=0)
    except _DoubtfulQuoteError as doubt:
        log.warning(
            "%s: quotation marks are read as text, since the one on line %d would enclose whole "
            "rows. --quotes yes makes those one cell.",
            *(layout.source, doubt.line),
        )
        return False
    except InputError:
        return False
    return True


def _parse(layout: Layout, lines: Iterator[str], quoted: bool) -> NumberedRows:
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    separator, first = layout.separator, next(lines, "")
    # A quotation mark counts only at the start of a cell, so spaces before one must go.
    always_spaced = first.count(f"{separator} ") == first.count(separator) > 0
    padded = separator == SPACES or always_spaced or f'{separator} "' in first
    reader = csv.reader(
        chain([first], lines),
        delimiter=separator,
        quoting=quoting,
        skipinitialspace=padded,
        strict=True,
    )
    line, width = layout.first_line, 0
    try:
        for row in reader:
            width, following = width or len(row), layout.first_line + reader.line_num
            if following > line + 1 and layout.options.quotes is None:
                _refuse_swallowed_rows(layout, line, row, width)
            yield line, row
            line = following
    except csv.Error as error:
        limit = csv.field_size_limit()
        cause = f"a quotation mark is not closed, or a cell has over {limit:,} letters"
        remedy = "Close the quotation mark, or give --quotes no to read all of them as text."
        raise InputError(layout.source, line, cause, remedy) from error


def _refuse_swallowed_rows(layout: Layout, line: int, row: Row, width: int) -> None:
    separator, gaps = layout.separator, width - 1
    lines = io.StringIO(separator.join(row), newline="").readlines()
    # Running text has commas, but hardly tabs.
    each_is_row = separator == "\t" or all(part.count(separator) >= gaps for part in lines)
    if lines[1:] and each_is_row and "".join(row).count(separator) >= gaps:
        cause = "the quotation mark here may open a cell of several lines, or be part of the text"
        remedy = "Give --quotes yes for the first, or --quotes no to read each line as a row."
        raise _DoubtfulQuoteError(layout.source, line, cause, remedy)
