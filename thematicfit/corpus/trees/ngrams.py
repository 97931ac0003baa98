"""Google's syntactic n-grams: tree fragments, each with a count and no lemmas."""

import polars as pl

from thematicfit.corpus.chunks import Chunk
from thematicfit.corpus.lines import split_lines
from thematicfit.corpus.trees.tokens import (
    NUL_BYTE,
    Reader,
    TokenTable,
    faults_at,
    nul_lines,
)

# Anchored on the right, because a word may hold a slash.
_TOKEN = r"^(?<form>.+)/(?<fine_tag>[^/]+)/(?<label>[^/]+)/(?<head>\d+)$"


def ngram_reader(_: Chunk) -> Reader:
    return _read


def _read(chunk: Chunk) -> TokenTable:
    lines = (
        split_lines(chunk.data, ("word", "fragment", "total"))  # the counts by year follow
        .with_columns(
            pl.col("word", "fragment", "total").fill_null("").str.strip_chars(), sentence="line"
        )
        .with_columns(weight=pl.col("total").cast(pl.Float64, strict=False))
    )
    fragments = lines.filter(pl.any_horizontal(pl.col("word", "fragment", "total") != ""))
    is_count = (pl.col("weight").is_finite() & (pl.col("weight") >= 0)).fill_null(False)
    faults = [
        faults_at(lines[nul_lines(chunk.data)], NUL_BYTE),
        faults_at(fragments.filter(~is_count), "the third column is not a count of 0 or more"),
    ]
    tokens = (
        fragments.filter(pl.col("weight").ne_missing(0))
        .select("line", "sentence", "weight", token=pl.col("fragment").str.split(" "))
        .with_columns(id=pl.int_ranges(1, pl.col("token").list.len() + 1))
        .explode("token", "id")
        .with_columns(pl.col("token").str.extract_groups(_TOKEN))
        .unnest("token")
        .with_columns(
            pl.col("id", "head").cast(pl.Int32, strict=False),
            *(pl.lit(None, pl.String).alias(name) for name in ("lemma", "coarse_tag", "features")),
        )
    )
    malformed = "the second column is not a fragment of word/tag/label/head tokens"
    return TokenTable(tokens, malformed, pl.concat(faults))
