"""Tokens as a file gives them, and the checks that set broken sentences aside."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from thematicfit.corpus.chunks import MAX_ERRORS, Chunk
from thematicfit.corpus.labels import MAX_WORD_LENGTH
from thematicfit.corpus.trees.tree import Mask, Numbers, heads_of
from thematicfit.errors import InputError

MAX_SENTENCE_LENGTH = 5000  # tokens

NUL_BYTE = "the line holds a NUL byte"
LONG_WORD = f"a word is longer than the limit of {MAX_WORD_LENGTH} characters"
LONG_SENTENCE = f"the sentence is longer than the limit of {MAX_SENTENCE_LENGTH:,} tokens"
_REMEDY = "Mend the sentence, or leave it out with --skip-bad."

FAULTS = pl.Schema({"sentence": pl.Int64, "line": pl.Int64, "cause": pl.String})


@dataclass(frozen=True)
class TokenTable:
    """`tokens` has a row a token, and these columns. Whatever could not be read is null.

    line            within the chunk, from 0
    sentence        ascending
    id, head        from 1 within the sentence; head 0 marks a root
    form, lemma, coarse_tag, fine_tag, features, label
    weight          only where sentences come with counts
    space_after     only from spaCy
    """

    tokens: pl.DataFrame
    malformed: str  # what to say of a token with no id, head or label
    faults: pl.DataFrame = field(default_factory=FAULTS.to_frame)  # those found while reading


Reader = Callable[[Chunk], TokenTable]


def faults_at(lines: pl.DataFrame, cause: str) -> pl.DataFrame:
    return lines.select("sentence", "line", cause=pl.lit(cause)).cast(FAULTS)


def nul_lines(data: bytes) -> Numbers:
    if b"\0" not in data:
        return np.empty(0, np.intp)
    buffer = np.frombuffer(data, np.uint8)
    line_starts = np.flatnonzero(buffer[:-1] == ord("\n")) + 1
    return np.flatnonzero(np.minimum.reduceat(buffer, np.append(0, line_starts)) == 0)


def is_readable() -> pl.Expr:
    return pl.all_horizontal(
        pl.col("id", "head").is_not_null(), pl.col("label").fill_null("_") != "_"
    )


def head_rows(tokens: pl.DataFrame) -> Numbers:
    """The row of each token's head; a root's own row."""
    head, token_id = tokens["head"].to_numpy(), tokens["id"].to_numpy()
    rows: Numbers = np.arange(tokens.height) + (head - token_id) * (head > 0)
    return rows


def sound_sentences(
    table: TokenTable, chunk: Chunk
) -> tuple[pl.DataFrame, int, tuple[InputError, ...]]:
    """The tokens of the sound sentences, the number of broken ones, and the first few errors."""
    tokens, faults = _without(table.tokens, table.faults), [table.faults]
    # Each check relies on the ones before it.
    for cause, check in (
        (table.malformed, _unreadable),
        (LONG_WORD, _long_word),
        ("the token numbers do not run 1, 2, 3, ... through the sentence", _misnumbered),
        (LONG_SENTENCE, _too_long),
        ("the head is not a token of this sentence", _head_out_of_range),
        ("the heads form a cycle", _in_cycle),
    ):
        if (broken := check(tokens)).any():
            faults.append(faults_at(tokens.filter(broken), cause))
            tokens = _without(tokens, faults[-1])
    first_faults = pl.concat(faults).unique("sentence", keep="first").sort("line", "sentence")
    errors = tuple(
        InputError(chunk.source, chunk.first_line + line, cause, _REMEDY)
        for _, line, cause in first_faults.head(MAX_ERRORS).iter_rows()
    )
    return tokens, first_faults.height, errors


def _without(tokens: pl.DataFrame, faults: pl.DataFrame) -> pl.DataFrame:
    if faults.is_empty():
        return tokens
    return tokens.filter(~pl.col("sentence").cast(pl.Int64).is_in(faults["sentence"].implode()))


def _where(tokens: pl.DataFrame, condition: pl.Expr) -> Mask:
    return tokens.select(condition.fill_null(False)).to_series().to_numpy()


def _unreadable(tokens: pl.DataFrame) -> Mask:
    return _where(tokens, ~is_readable())


def _long_word(tokens: pl.DataFrame) -> Mask:
    words = pl.col("form", "lemma")
    # Bytes are much quicker to count than characters.
    long = _where(tokens, pl.any_horizontal(words.str.len_bytes() > MAX_WORD_LENGTH))
    if long.any():
        return _where(tokens, pl.any_horizontal(words.str.len_chars() > MAX_WORD_LENGTH))
    return long


def _misnumbered(tokens: pl.DataFrame) -> Mask:
    token_id, sentence = tokens["id"].to_numpy(), tokens["sentence"].to_numpy()
    expected = np.ones_like(token_id)
    expected[1:] += token_id[:-1] * (sentence[1:] == sentence[:-1])
    misnumbered: Mask = token_id != expected
    return misnumbered


def _too_long(tokens: pl.DataFrame) -> Mask:
    return tokens["id"].to_numpy() > MAX_SENTENCE_LENGTH


def _head_out_of_range(tokens: pl.DataFrame) -> Mask:
    starts = np.flatnonzero(tokens["id"].to_numpy() == 1)
    lengths = np.diff(starts, append=tokens.height)
    head = tokens["head"].to_numpy()
    return (head < 0) | (head > np.repeat(lengths, lengths))


def _in_cycle(tokens: pl.DataFrame) -> Mask:
    has_head = tokens["head"].to_numpy() > 0
    above = head_rows(tokens)
    for _ in range(MAX_SENTENCE_LENGTH.bit_length()):  # each round doubles the distance climbed
        above = above.take(above)
        if not has_head.take(above).any():
            return np.zeros_like(has_head)
    return heads_of(above, has_head.take(above))
