"""The one spelling that a lemma has, whichever reader it came through."""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

MAX_WORD_LENGTH = 500  # characters; at four bytes each, a label still fits a B-tree index entry

# Between a column of labels, such as apple-n, and the two columns that the database has for it.
LABEL = pl.col("lemma") + "-" + pl.col("pos")
LEMMA_AND_POS = {"lemma": pl.col("label").str.head(-2), "pos": pl.col("label").str.tail(1)}


def clean_lemma(text: pl.Expr) -> pl.Expr:
    """Trimmed, in lower case and with composed accents (NFC)."""
    return text.str.strip_chars().str.to_lowercase().str.normalize("NFC")


def categorical(column: pl.Series) -> pl.Series:
    """With categories of its own: Polars' process-wide ones never free their strings."""
    return column.cast(pl.Categorical(pl.Categories.random()))


def distinct(column: pl.Series) -> tuple[pl.Series, NDArray[np.intp]]:
    """The distinct strings of a column, with null as "", and where each row's is among them."""
    if column.dtype != pl.String:
        rows, position = _one_of_each(column.to_physical().to_numpy())
        # Taking one row for each code is much quicker than asking the categories for their strings.
        return column.gather(rows).cast(pl.String), position
    column = column.fill_null("") if column.has_nulls() else column
    values, position = few_distinct(column)
    if (values.gather(position) == column).all():
        return values, position
    return distinct(categorical(column))  # two strings have one hash


def few_distinct(column: pl.Series) -> tuple[pl.Series, NDArray[np.intp]]:
    """`distinct` by 64-bit hashes alone, which is safe for a column of few values, such as tags."""
    rows, position = _one_of_each(column.hash().to_numpy().view(np.int64))
    return column.gather(rows).fill_null(""), position


def _one_of_each(keys: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """A row for each distinct key, and each key's position among those. Quicker than sorting."""
    n_buckets = 1 << (len(keys) // 2).bit_length()
    bucket = (keys & (n_buckets - 1)).astype(np.intp, copy=False)
    table = np.full(n_buckets, -1)
    table[bucket] = np.arange(len(keys))
    used = np.flatnonzero(table >= 0)
    rows, table[used] = table[used], np.arange(len(used))
    position = table.take(bucket)
    if len(crowded_out := np.flatnonzero(keys[rows].take(position) != keys)):
        _, first, place = np.unique(keys[crowded_out], return_index=True, return_inverse=True)
        position[crowded_out] = len(rows) + place
        rows = np.append(rows, crowded_out[first])
    return rows, position


def look_up(
    column: pl.Series, code_of: Callable[[str], int | None], default: int
) -> NDArray[np.uint8]:
    """Each row's code, from a function that is called once for each distinct string."""
    values, position = few_distinct(column)
    codes = (default if code is None else code for code in map(code_of, values.to_list()))
    return np.fromiter(codes, np.uint8).take(position)


def respell(column: pl.Series, spelling: pl.Expr) -> pl.Series:
    """Apply an expression over `pl.first()` once to each distinct string, not to each row."""
    values, position = distinct(column)
    return categorical(values.to_frame().select(spelling).to_series()).gather(position)
