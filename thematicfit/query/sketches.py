"""Lists that start from one word: its verbs, its collocates, their sentences, and completions."""

from typing import NamedTuple, Unpack

from sqlalchemy import Connection

from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.query import words
from thematicfit.query.answer import Answer
from thematicfit.query.models import StoredModel
from thematicfit.query.options import Listing, as_word, limit
from thematicfit.store.queries import fetch, rows_of
from thematicfit.validation import OptionalText, Text, checked

_READINGS = """
SELECT lemma, pos, frequency
FROM thematicfit_store.sketch_readings(thematicfit_store.sketching_model(:model), :word, :pos)
"""
_PAIR = """
SELECT (a_word).lemma, (a_word).pos, (b_word).lemma, (b_word).pos
FROM thematicfit_store.sketch_pair(
    thematicfit_store.model_id(:model), :a, thematicfit_store.model_id(:other_model), :b, :pos)
"""
_EXAMPLE_ADVICE = """
SELECT thematicfit_store.example_advice(m.id),
       EXISTS (SELECT FROM thematicfit_store.sketch_relations r WHERE r.model_id = m.id)
FROM thematicfit_store.model_id(:model) AS m (id)
"""
_LEMMAS_OF_LIKE_LENGTH = """
SELECT word FROM thematicfit.complete_word('', :pos, NULL, :model)
WHERE abs(length(word) - :length) <= 1 AND frequency > 0 GROUP BY word
ORDER BY max(frequency) DESC LIMIT 10000
"""


class Completing(Listing, total=False):
    pos: OptionalText


class Sketching(Completing, total=False):
    rank_by: Text


class Differing(Sketching, total=False):
    other_model: OptionalText  # where the second word is looked up


class Reading(NamedTuple):
    lemma: str
    pos: str
    frequency: float


def best_verbs(
    model: StoredModel, filler: str, role: str | None, top: int | None, **options: Unpack[Listing]
) -> Answer:
    filler, role = as_word(filler), None if role is None else as_word(role)
    with model.database.reading() as connection:
        words.show_hidden(connection, checked(Listing, options).get("all_words"))
        rows = rows_of(
            connection, "best_verbs", filler=filler, role=role, top=limit(top), model=model.key
        )
        noun = words.look_up(connection, model, filler, "n", "plausibility")
    notice = words.notice(filler, "noun", noun)
    if not rows.rows and noun.status not in words.SCORED:
        raise ThematicFitError(notice)
    where = f"as the {role} of any verb" if role else "with any verb"
    nothing = f"Nothing is known of {noun.lemma!r} {where}." if top != 0 and not rows.rows else ""
    return Answer.of(rows, [notice, nothing])


def readings(model: StoredModel, word: str, pos: str | None = None) -> list[Reading]:
    """The words with a sketch that a typed one may stand for. A sketch takes the first."""
    with model.database.reading() as connection:
        return _readings(connection, model.key, as_word(word), pos)


def word_sketch(
    model: StoredModel, word: str, top: int | None, **options: Unpack[Sketching]
) -> Answer:
    options, word = checked(Sketching, options), as_word(word)
    with model.database.reading() as connection:
        found = _known(connection, model.key, word, options.get("pos"))
        # "people" is read as person, but the corpus may have it as a lemma too.
        found += _readings(connection, model.key, f"{word.strip()}-{found[0].pos}", None)
        words.show_hidden(connection, options.pop("all_words", False))
        rows = rows_of(
            connection, "word_sketch", word=word, top=limit(top), model=model.key, **options
        )
    return Answer.of(rows, [_choice(word, found[0].lemma, found[0].pos, found)])


def sketch_difference(
    model: StoredModel, a: str, b: str, top: int | None, **options: Unpack[Differing]
) -> Answer:
    options, a, b = checked(Differing, options), as_word(a), as_word(b)
    pos, other = options.get("pos"), options.get("other_model") or model.key
    asked = {"a": a, "b": b, "model": model.key, "other_model": other, "pos": pos}
    with model.database.reading() as connection:
        of_a, of_b = _known(connection, model.key, a, pos), _known(connection, other, b, pos)
        ((a_lemma, a_pos, b_lemma, b_pos),) = fetch(connection, _PAIR, **asked).rows
        words.show_hidden(connection, options.pop("all_words", False))
        rows = rows_of(connection, "sketch_difference", top=limit(top), **{**options, **asked})
    return Answer.of(rows, [_choice(a, a_lemma, a_pos, of_a), _choice(b, b_lemma, b_pos, of_b)])


def examples(model: StoredModel, verb: str, role: str, filler: str, top: int | None) -> Answer:
    """`role` may also be a heading of a sketch, between a word and its collocate."""
    verb, role, filler = map(as_word, (verb, role, filler))
    asked = {"verb": verb, "role": role, "filler": filler, "model": model.key}
    with model.database.reading() as connection:
        rows = rows_of(connection, "examples", top=limit(top), **asked)
        if rows.rows or top == 0:
            return Answer(rows)
        ((advice, has_sketches),) = fetch(connection, _EXAMPLE_ADVICE, model=model.key).rows
        if advice:
            return Answer(rows, [advice])
        notices = [
            _unknown(connection, model.key, word, None)
            for word in (verb, filler)
            if has_sketches and not _readings(connection, model.key, word, None)
        ]
    return Answer(rows, notices or [f"No sentence is kept for {verb!r}, {role!r} and {filler!r}."])


def complete_word(
    model: StoredModel, prefix: str, top: int | None, **options: Unpack[Completing]
) -> Answer:
    options = checked(Completing, options)
    asked = {"prefix": as_word(prefix), "top": limit(top), "model": model.key}
    with model.database.reading() as connection:
        words.show_hidden(connection, options.pop("all_words", False))
        return Answer(rows_of(connection, "complete_word", **asked, **options))


def _readings(connection: Connection, model: str, word: str, pos: str | None) -> list[Reading]:
    rows = fetch(connection, _READINGS, model=model, word=word, pos=pos).rows
    return list(map(Reading._make, rows))


def _known(connection: Connection, model: str, word: str, pos: str | None) -> list[Reading]:
    """Raises an error with advice if the word has no sketch."""
    if not word.strip():
        raise UsageError("The word is empty.")
    if found := _readings(connection, model, word, pos):
        return found
    raise ThematicFitError(_unknown(connection, model, word, pos))


def _unknown(connection: Connection, model: str, word: str, pos: str | None) -> str:
    if others := _readings(connection, model, word, None):
        near = [f"{other.lemma}-{other.pos}" for other in others]
    elif len(parts := word.split()) > 1:
        near = [part for part in parts[:5] if _readings(connection, model, part, pos)]
    else:
        bare = word.strip().lower()
        lemmas = fetch(connection, _LEMMAS_OF_LIKE_LENGTH, model=model, pos=pos, length=len(bare))
        near = words.spelled_like(bare, lemmas.column("word"))
    what = f"{word!r} as {pos}" if others else repr(word)
    return f"The corpus of {model!r} has no triple with {what}.{words.suggestion(near)}"


def _choice(typed: str, lemma: str, pos: str, found: list[Reading]) -> str:
    others = [f"{other.lemma}-{other.pos}" for other in found if other[:2] != (lemma, pos)]
    if not others:
        return ""
    return f"{typed!r} was read as {lemma}-{pos}. There is also {', '.join(others)}."
