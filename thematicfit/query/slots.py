"""Lists for one slot: its fillers, its prototype, its senses and the nouns that fit it best."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Unpack

from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.query import judgments, words
from thematicfit.query.answer import Answer
from thematicfit.query.models import StoredModel
from thematicfit.query.options import (
    Grouping,
    Listing,
    Suggesting,
    Summing,
    as_word,
    as_words,
    limit,
)
from thematicfit.query.scores import score_columns
from thematicfit.store import catalogue
from thematicfit.store.queries import Table, call, fetch, resolve_many, rows_of
from thematicfit.validation import checked

# Without OFFSET 0, the hidden words make the planner read all words for each block of ranks.
_RANKED_FILLERS = """
SELECT * FROM (
    SELECT rank, filler, count, plmi, relation, label FROM thematicfit.filler_rankings
    WHERE model = :model AND verb = :lemma AND rank IS NOT NULL
      AND role = (SELECT name FROM thematicfit_store.find_role(
          thematicfit_store.model_id(:model), :role))
    ORDER BY rank OFFSET 0
) ranked
WHERE filler NOT IN (
    SELECT lemma FROM thematicfit_store.hidden_words(thematicfit_store.model_id(:model)))
ORDER BY rank LIMIT :top
"""
# A filler that the model lacks has no frequency.
_CURATED_FILLERS = """
SELECT rank, filler, (
    SELECT frequency FROM thematicfit.words WHERE model = :model AND word = filler AND pos = 'n')
FROM thematicfit.curated_prototypes, unnest(fillers) WITH ORDINALITY AS f (filler, rank)
WHERE name = :lemma ORDER BY rank LIMIT :top
"""
_NARROWINGS = {
    "min_frequency": "frequency >= :min_frequency",
    "max_frequency": "frequency <= :max_frequency",
    "among": "regexp_replace(filler, '-n$', '') = ANY (:among)",
}


class _Slot(NamedTuple):
    connection: Connection
    arguments: dict[str, str]  # verb, role and model, for a SQL function
    lemma: str
    notices: list[str]


def fillers(
    model: StoredModel, verb: str, role: str, top: int | None, **options: Unpack[Listing]
) -> Answer:
    """The nouns most typical of a slot in the corpus, or those of a curated prototype."""
    with _found(model, verb, role) as slot:
        words.show_hidden(slot.connection, checked(Listing, options).get("all_words"))
        query = _CURATED_FILLERS if words.is_curated(role) else _RANKED_FILLERS
        name = catalogue.get_model(slot.connection, model.key).name
        rows = fetch(
            slot.connection, query, model=name, lemma=slot.lemma, role=role, top=limit(top)
        )
    if "relation" in rows.columns and None in rows.column("relation"):
        slot.notices.append(
            f"The model {name!r} is too old to have each filler's preposition. "
            "`thematicfit build --replace` adds them."
        )
    return Answer.of(rows, slot.notices)


def slot_fillers(model: StoredModel, verb: str, role: str | None, top: int | None) -> Answer:
    """The frequent and the typical nouns of one role, or of each."""
    verb = as_word(verb)
    with model.database.reading() as connection:
        rows = rows_of(
            connection, "slot_fillers", verb=verb, role=role, top=limit(top), model=model.key
        )
        found = words.look_up(connection, model, verb, "v")
    return Answer.of(rows, [words.notice(verb, "verb", found)])


def labels(fillers: Table) -> list[str]:
    """Fillers as a list shows them: on:beach where the role has several relations."""
    return fillers.column("label" if "label" in fillers.columns else "filler")


def prototype(
    model: StoredModel, verb: str, role: str, top: int | None, **options: Unpack[Summing]
) -> Answer:
    options = checked(Summing, options)
    with _found(model, verb, role) as slot:
        columns, rows = rows_of(slot.connection, "slot_prototype", **slot.arguments, **options)
    return Answer.of(Table(columns, rows[: limit(top)]), slot.notices)


def senses(model: StoredModel, verb: str, role: str, **options: Unpack[Grouping]) -> Answer:
    options = checked(Grouping, options)
    with _found(model, verb, role) as slot:
        words.show_hidden(slot.connection, options.pop("all_words", False))
        rows = rows_of(slot.connection, "senses", **slot.arguments, **options)
    return Answer.of(rows, slot.notices)


def suggest(
    model: StoredModel, verb: str, role: str, top: int | None, **options: Unpack[Suggesting]
) -> Answer:
    """best_fillers, narrowed. `rank` stays the rank among all nouns."""
    options = checked(Suggesting, options)
    worst, among = options.pop("worst", False), options.get("among")
    measure = options.get("measure", defaults.MEASURE)
    with _found(model, verb, role, measure) as slot:
        words.show_hidden(slot.connection, options.pop("all_words", False) or among is not None)
        if among is not None:
            options["among"] = _lemmas(slot, model, as_words(among), measure)
        conditions = [test for name, test in _NARROWINGS.items() if options.get(name) is not None]
        scoring = [name for name in options if name not in _NARROWINGS]
        rows = fetch(
            slot.connection,
            f"SELECT * FROM {call('best_fillers', 'top', *slot.arguments, *scoring)}"
            f" WHERE {' AND '.join(conditions) or 'true'}"
            f" ORDER BY rank {'DESC' if worst else 'ASC'} LIMIT :most",
            top=None if conditions or worst else limit(top),
            most=limit(top),
            **slot.arguments,
            **options,
        )
    return Answer.of(rows, slot.notices)


@contextmanager
def _found(
    model: StoredModel, verb: str, role: str, measure: str = defaults.MEASURE
) -> Iterator[_Slot]:
    """Raises an error with advice if the measure has nothing to go on in this slot."""
    verb, role = as_word(verb), as_word(role)
    if not role.strip():
        raise UsageError("The role is empty. Give one, such as agent or patient.")
    with model.database.reading() as connection:
        found = score_columns(connection, model, [verb], [role], [""], {}, {"measure": measure})
        (item,) = found.records()
        notice = words.slot_notice(connection, model, item, measure)
        if item["n_fillers"] is None:
            if not words.is_curated(role):
                judgments.check_role(connection, model, role, defaults.MEASURE)
            raise ThematicFitError(notice)
        arguments = {"verb": verb, "role": role, "model": model.key}
        yield _Slot(connection, arguments, item["verb_lemma"], [notice])


def _lemmas(slot: _Slot, model: StoredModel, nouns: list[str], measure: str) -> list[str]:
    resolved = resolve_many(slot.connection, model.key, nouns, "n", measure).records()
    if unknown := [word["typed"] for word in resolved if word["status"] not in words.SCORED]:
        listed = ", ".join(map(repr, unknown[: words.MOST_NOTICES]))
        slot.notices.append(f"Left out, as the model has no such noun ({len(unknown)}): {listed}")
    return [word["lemma"] for word in resolved if word["status"] in words.SCORED]
