"""Words compared with each other."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Unpack

from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.query import words
from thematicfit.query.answer import Answer
from thematicfit.query.models import StoredModel
from thematicfit.query.options import Comparing, Neighbouring, as_word, as_words, limit
from thematicfit.store.queries import Table, call, fetch, rows_of
from thematicfit.validation import checked

PARTS_OF_SPEECH = ("n", "v", "j", "r")
_APART = "In this model words of different classes share no feature, however related they are."
_INFINITE = "KL is infinite where the second word lacks a feature of the first. skew is finite."


def compare(
    model: StoredModel, word: str, others: Sequence[str], **options: Unpack[Comparing]
) -> Answer:
    """A row for each of the others."""
    options, seconds = checked(Comparing, options), as_words(others)
    with model.database.reading() as connection:
        pairs = _pairs(connection, model, as_word(word), seconds, options)
        rows = pairs.records()
        doubtful = {
            r[side]: (r, side) for r in rows for side in "ab" if r[f"{side}_status"] != "ok"
        }
        shown = list(doubtful.values())[: words.MOST_NOTICES]
        notices = [_notice(connection, model, pair, side) for pair, side in shown]
    notices += [_APART for pair in rows if cannot_share(model.recipe, pair)]
    return Answer.of(pairs, [*notices, *_on_infinity(pairs)])


def neighbours(
    model: StoredModel, word: str, top: int | None, **options: Unpack[Neighbouring]
) -> Answer:
    """The closest words, narrowed. `rank` stays the rank among all words."""
    options, word = checked(Neighbouring, options), as_word(word)
    pos, fewest = options.pop("pos", None), options.pop("min_frequency", None)
    all_words = options.pop("all_words", False)
    if pos is not None and pos.lower() not in PARTS_OF_SPEECH:
        known = ", ".join(PARTS_OF_SPEECH)
        raise UsageError(f"Unknown part of speech {pos!r}. Choose from: {known}.")
    with model.database.reading() as connection:
        (pair,) = _pairs(connection, model, word, [""], options).records()
        notice = _notice(connection, model, pair, "a")
        if pair["a_status"] not in words.SCORED:
            raise ThematicFitError(notice)
        words.show_hidden(connection, all_words)
        found = fetch(
            connection,
            f"SELECT * FROM {call('neighbours', 'word', 'top', 'model', *options)}"
            " WHERE pos = ANY (:wanted) AND frequency >= :fewest ORDER BY rank LIMIT :most",
            word=word,
            top=None if pos or fewest else limit(top),
            model=model.key,
            wanted=[pos.lower()] if pos else list(PARTS_OF_SPEECH),
            fewest=fewest or 0,
            most=limit(top),
            **options,
        )
    return Answer.of(found, [notice, *_on_infinity(found)])


def separates_word_classes(recipe: Mapping[str, Any]) -> bool:
    """Features that name a relation belong to one word class: only a verb has `obj:pizza-n`."""
    return recipe.get("basis") != "word"


def cannot_share(recipe: Mapping[str, Any], pair: Mapping[str, Any]) -> bool:
    """Whether a row of similarity_many has a score that says nothing about its words."""
    differ = pair["score"] is not None and pair["a_pos"] != pair["b_pos"]
    return differ and separates_word_classes(recipe)


def _pairs(
    connection: Connection, model: StoredModel, word: str, others: list[str], options: Comparing
) -> Table:
    pairs = {"firsts": [word] * len(others), "seconds": others}
    return rows_of(connection, "similarity_many", **pairs, model=model.key, **options)


def _on_infinity(found: Table) -> Iterator[str]:
    if math.inf in found.column("score"):
        yield _INFINITE


def _notice(connection: Connection, model: StoredModel, pair: dict[str, Any], side: str) -> str:
    typed, lemma, status = pair[side], pair[f"{side}_lemma"], pair[f"{side}_status"]
    label = lemma if status == "phrase" else f"{lemma}-{pair[f'{side}_pos']}"
    near = _near_spellings(connection, model, typed) if status == "unknown_word" else []
    return words.notice(typed, "word", words.Word(label, status, None, near))


def _near_spellings(connection: Connection, model: StoredModel, typed: str) -> list[str]:
    """The word under another suffix, or else what is spelled nearly like it, nearest first."""
    bare = typed.strip().lower()
    if bare[-2:] in {f"-{pos}" for pos in PARTS_OF_SPEECH}:
        bare = bare[:-2]
    readings = {
        pos: words.look_up(connection, model, bare, pos, defaults.MEASURE)
        for pos in PARTS_OF_SPEECH
    }
    known = [f"{word.lemma}-{pos}" for pos, word in readings.items() if word.status in words.SCORED]
    near = {lemma: None for word in readings.values() for lemma in word.near_spellings}
    return known or words.spelled_like(bare, near)
