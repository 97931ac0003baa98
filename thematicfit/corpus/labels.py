"""The one spelling that a lemma has, whichever reader it came through."""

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
    """With categories of its own, because the shared ones would only ever grow."""
    return column.cast(pl.Categorical(pl.Categories.random()))


def distinct(column: pl.Series) -> tuple[pl.Series, NDArray[np.uint32]]:
    """The distinct strings of a column without nulls, and where each row's is among them."""
    coded = categorical(column) if column.dtype == pl.String else column
    values = coded.unique()
    codes = values.to_physical().to_numpy()
    position = np.zeros(int(codes.max(initial=0)) + 1, np.uint32)
    position[codes] = np.arange(len(codes))
    return values.cast(pl.String), position[coded.to_physical().to_numpy()]


def respell(column: pl.Series, spelling: pl.Expr) -> pl.Series:
    """Apply an expression over `pl.first()` once to each distinct string, not to each row."""
    values, position = distinct(column)
    return categorical(values.to_frame().select(spelling).to_series()).gather(position)
