"""Counting and splitting the lines of a chunk's bytes."""

from collections.abc import Sequence

import numpy as np
import polars as pl


def count_lines(data: bytes) -> int:
    """As `data.count(b"\\n")`, but several times as fast."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def split_lines(
    data: bytes, columns: Sequence[str], separator: str = "\t", first_line: int = 0
) -> pl.DataFrame:
    """The first cells of every line, blank ones too, so that `line` is the line's number."""
    # Polars would unpack data that starts like an archive, and a line put before it stops that.
    # That copies the data, so the usual starts of CoNLL go without.
    n_added = 0 if data.startswith((b"#", b"1\t")) else 1
    cells = pl.read_csv(
        b"\n" * n_added + data,
        skip_lines=n_added,
        has_header=False,
        separator=separator,
        quote_char=None,  # an unpaired quote is a word, and must not swallow the next lines
        schema=dict.fromkeys(columns, pl.String),
        truncate_ragged_lines=True,
        missing_columns="insert",
        extra_columns="ignore",
    )
    return cells.with_row_index("line", first_line)
