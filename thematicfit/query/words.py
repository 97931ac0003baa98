"""Words as typed: what each stands for, and the notice for one that was not taken as it is."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from thematicfit.query.models import StoredModel
from thematicfit.query.options import as_word
from thematicfit.roles import CURATED
from thematicfit.store import catalogue, queries
from thematicfit.validation import Text, converted

SCORED = ("ok", "ambiguous")
MOST_NOTICES = 20

_LEMMAS_OF_LIKE_LENGTH = text(
    "SELECT array_agg(word ORDER BY frequency DESC, word) FROM thematicfit.words"
    " WHERE model = :model AND pos = :pos AND abs(length(word) - :length) <= 2"
)
_SCORED_AS = """
SELECT lemma, pos, frequency
FROM unnest('{n,v,j,r}'::text[]) AS pos, thematicfit.resolve(:typed, pos, :model)
WHERE status IN ('ok', 'ambiguous') ORDER BY frequency DESC
"""


class Word(NamedTuple):
    """A word as typed, resolved."""

    lemma: str | None
    status: str
    frequency: float | None
    near_spellings: list[str]


def resolve(model: StoredModel, typed: str, pos: str) -> Word:
    with model.database.reading() as connection:
        return look_up(connection, model, as_word(typed), converted("pos", pos, Text))


def scored_as(model: StoredModel, typed: str) -> list[tuple[str, str, float]]:
    """The lemma, part of speech and frequency of each word to score that a typed one may be."""
    with model.database.reading() as connection:
        return queries.fetch(connection, _SCORED_AS, typed=typed, model=model.key).rows


def look_up(
    connection: Connection, model: StoredModel, typed: str, pos: str, measure: str | None = None
) -> Word:
    """Among the words that a measure scores, or else that any does."""
    ((_, lemma, status, frequency),) = queries.resolve_many(
        connection, model.key, [typed], pos, measure
    ).rows
    near: list[str] = []
    if status.startswith("unknown"):
        bare = typed.strip().lower().removesuffix(f"-{pos}")
        name = catalogue.get_model(connection, model.key).name
        asked = {"model": name, "pos": pos, "length": len(bare)}
        lemmas = connection.scalar(_LEMMAS_OF_LIKE_LENGTH, asked) or []
        near = spelled_like(bare, lemmas)
    return Word(lemma, status, frequency, near)


def notice(typed: str, kind: str, word: Word) -> str:
    """Empty for a word that was taken as typed. `kind` is verb, noun or word."""
    match word.status:
        case "ok":
            return ""
        case "ambiguous" if kind == "word":
            return f"{typed!r} was read as {word.lemma}. A suffix (-n, -v, -j, -r) chooses another."
        case "ambiguous":
            return (
                f"{typed!r} was read as {word.lemma!r}. A suffix, as in {word.lemma}-{kind[0]}, "
                "forces an exact lemma."
            )
        case "name":
            return (
                f"{typed!r} may be a name, but was scored as the noun {word.lemma!r} (ambiguous). "
                "The measure plausibility tries both."
            )
        case "missing":
            return f"The {kind} is empty (missing)."
        case "pronoun":
            return f"{typed!r} is a pronoun, and pronouns are not scored (pronoun)."
        case "phrase":
            head = f" Try {word.lemma!r} if that keeps the sense." if word.lemma else ""
            return f"{typed!r} is several words, and only single ones are scored (phrase).{head}"
        case "no_vector":
            return f"{word.lemma} has no feature in this setting (no_vector)."
    return f"The model has no {kind} {typed!r} ({word.status}).{suggestion(word.near_spellings)}"


def spelled_like(typed: str, lemmas: Iterable[str]) -> list[str]:
    """The few nearest, nearest first."""
    return get_close_matches(typed, lemmas, n=4, cutoff=0.66)


def suggestion(near: Sequence[str]) -> str:
    return f" Did you mean: {', '.join(near)}?" if near else ""


def noun_notice(connection: Connection, model: StoredModel, typed: str, measure: str) -> str:
    return _notice_for(connection, model, typed, "noun", measure)


def slot_notice(
    connection: Connection, model: StoredModel, item: dict[str, Any], measure: str
) -> str:
    """On the verb and the role of a row of fit_many."""
    verb, role, lemma = item["verb"], item["role"], item["verb_lemma"]
    is_empty = lemma is not None and item["n_fillers"] is None
    if is_curated(role) and lemma:
        return f"The model has none of the fillers of {lemma!r} (no_prototype)." * is_empty
    on_verb = _notice_for(connection, model, verb, "verb", measure)
    if not role.strip():
        return f"{on_verb} The role is empty (missing).".strip()
    on_slot = f"No noun is typical as the {role} of {lemma!r} (no_prototype)." * is_empty
    return f"{on_verb} {on_slot}".strip()


def _notice_for(
    connection: Connection, model: StoredModel, typed: str, kind: str, measure: str
) -> str:
    word = look_up(connection, model, typed, kind[0], measure)
    said = notice(typed, kind, word)
    if word.status in (*SCORED, "name"):
        return said
    (status,) = queries.resolve_many(connection, model.key, [typed], kind[0]).column("status")
    return f"{said} The measure plausibility rates it." if status in SCORED else said


def show_hidden(connection: Connection, wanted: bool | None) -> None:
    """If wanted, lists keep their non-words and offensive words until the transaction ends."""
    if wanted:
        connection.execute(text("SET LOCAL thematicfit.all_words = on"))


def is_curated(role: str) -> bool:
    return role.strip().lower() == CURATED
