"""Comparing words with each other, with advice on unknown ones.

The command line prints `pairs` and `nearest`, which need no pandas.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from thematicfit.api.lookups import SCORED
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.progress import log
from thematicfit.store import queries
from thematicfit.store.queries import Table

if TYPE_CHECKING:
    import pandas as pd

    from thematicfit.api.model import Model

PARTS_OF_SPEECH = ("n", "v", "j", "r")
_MOST_ADVICE = 20
_INFINITE = "KL is infinite where the second word lacks a feature of the first. skew is finite."


def similarity(model: Model, a: str, b: str, **options: Any) -> float | None:
    """One score, or None and a logged warning that says why. Options: measure, n, setting."""
    score: float | None = pairs(model, a, [b], **options).records()[0]["score"]
    return score


def neighbours(model: Model, word: str, top: int | None = 20, **options: Any) -> pd.DataFrame:
    """The closest words. Options: pos, min_frequency, and those of `similarity`."""
    from thematicfit.api.frames import to_frame

    return to_frame(nearest(model, word, top, **options))


def pairs(model: Model, a: str, others: Sequence[str], **options: Any) -> Table:
    """similarity_many for one word and some others. What was not taken as typed is logged."""
    with model.database.reading() as connection:
        found = _compare(connection, model, [a] * len(others), others, **options)
    records = found.records()
    doubtful = {r[side]: (r, side) for r in records for side in "ab" if r[f"{side}_status"] != "ok"}
    for record, side in list(doubtful.values())[:_MOST_ADVICE]:
        log.warning("%s", _advice(model, record, side))
    _note_infinity(found)
    return found


def nearest(
    model: Model,
    word: str,
    top: int | None,
    *,
    pos: str | None = None,
    min_frequency: float | None = None,
    **options: Any,
) -> Table:
    """neighbours, narrowed. `rank` stays the rank among all words."""
    if top is not None and top < 0:
        raise UsageError("top cannot be negative. None gives every row.")
    if pos is not None and pos.lower() not in PARTS_OF_SPEECH:
        known = ", ".join(PARTS_OF_SPEECH)
        raise UsageError(f"Unknown part of speech {pos!r}. Choose from: {known}.")
    with model.database.reading() as connection:
        (record,) = _compare(connection, model, [word], [""], **options).records()
        if record["a_status"] not in SCORED:
            raise ThematicFitError(_advice(model, record, "a"))
        if record["a_status"] != "ok":
            log.warning("%s", _advice(model, record, "a"))
        found = queries.fetch(
            connection,
            f"SELECT * FROM {queries.call('neighbours', 'word', 'top', 'model', *options)}"
            " WHERE pos = ANY (:wanted) AND frequency >= :fewest ORDER BY rank LIMIT :most",
            word=word,
            top=None if pos or min_frequency else top,
            model=model.key,
            wanted=[pos.lower()] if pos else list(PARTS_OF_SPEECH),
            fewest=min_frequency or 0,
            most=top,
            **options,
        )
    _note_infinity(found)
    return found


def _compare(
    connection: Connection, model: Model, a: Sequence[str], b: Sequence[str], **options: Any
) -> Table:
    words = {"firsts": list(a), "seconds": list(b)}
    return queries.rows_of(connection, "similarity_many", **words, model=model.key, **options)


def _note_infinity(found: Table) -> None:
    place = found.columns.index("score")
    if any(row[place] == math.inf for row in found.rows):
        log.warning(_INFINITE)


def _advice(model: Model, record: dict[str, Any], side: str) -> str:
    text, lemma, status = record[side], record[f"{side}_lemma"], record[f"{side}_status"]
    label = f"{lemma}-{record[f'{side}_pos']}"
    match status:
        case "ambiguous":
            return f"{text!r} was read as {label}. A suffix (-n, -v, -j, -r) chooses another."
        case "missing":
            return "A word is empty (missing)."
        case "pronoun":
            return f"{text!r} is a pronoun, which has no vector (pronoun)."
        case "phrase":
            head = f" Try {lemma!r} if that keeps the sense." if lemma else ""
            return f"{text!r} is several words, and only single ones are compared (phrase).{head}"
        case "no_vector":
            return f"{label} has no feature in this setting (no_vector)."
    near = _near_spellings(model, text)
    hint = f" Did you mean: {', '.join(near)}?" if near else ""
    return f"The model has no word {text!r} ({status}).{hint}"


def _near_spellings(model: Model, text: str) -> list[str]:
    """The word under another suffix, or else what is spelled nearly like it, nearest first."""
    from difflib import get_close_matches

    bare = text.strip().lower()
    if bare[-2:] in {f"-{pos}" for pos in PARTS_OF_SPEECH}:
        bare = bare[:-2]
    words = {pos: model.resolve(bare, pos) for pos in PARTS_OF_SPEECH}
    known = [f"{word.lemma}-{pos}" for pos, word in words.items() if word.status in SCORED]
    near = {lemma: None for word in words.values() for lemma in word.near_spellings}
    return known or get_close_matches(bare, near, n=4)
