"""The one spelling that a lemma has, whichever reader it came through."""

import polars as pl

MAX_WORD_LENGTH = 500  # characters; at four bytes each, a label still fits a B-tree index entry


def clean_lemma(text: pl.Expr) -> pl.Expr:
    """Trimmed, in lower case and with composed accents (NFC)."""
    return text.str.strip_chars().str.to_lowercase().str.normalize("NFC")
