"""The columns that `score` adds to items: one or more measures, and on request the details."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

from sqlalchemy import Connection

from thematicfit.errors import UsageError
from thematicfit.query import scores
from thematicfit.query.answer import Answer
from thematicfit.query.models import StoredModel
from thematicfit.query.options import Combining, as_words
from thematicfit.store.queries import Table, rows_of

_READING = ("verb_lemma", "filler_lemma", "frequency", "n_fillers")
_PARTS = ("from_verb", "from_given")
_COUNTED = ("count", "pmi", "surprisal", "verb_frequency", "slot_entropy")


def measure_names(measures: str | Iterable[str]) -> list[str]:
    names = list(dict.fromkeys(name.strip().lower() for name in as_words(measures)))
    if not names:
        raise UsageError("Give at least one measure.")
    return names


def in_one_slot(
    model: StoredModel,
    verb: str,
    role: str,
    fillers: Sequence[str],
    given: Mapping[str, str],
    measures: Sequence[str],
    details: bool,
    /,
    **options: Unpack[Combining],
) -> Answer:
    answers = {
        name: scores.score(model, verb, role, fillers, given, measure=name, **options)
        for name in measures
    }
    tables = {name: answer.table for name, answer in answers.items()}
    first = tables[measures[0]]
    columns = {part: first.column(part) for part in ("verb", "role", "filler")}
    columns |= measure_columns(tables)
    if details:
        with model.database.reading() as connection:
            columns |= detail_columns(connection, model, first, _PARTS if given else ())
    table = Table(list(columns), list(zip(*columns.values(), strict=True)))
    return Answer.of(table, (notice for answer in answers.values() for notice in answer.notices))


def measure_columns(by_measure: Mapping[str, Table]) -> dict[str, list[Any]]:
    """From each measure's rows of fit_many. Of several measures, each has a status of its own."""
    columns: dict[str, list[Any]] = {}
    for measure, table in by_measure.items():
        status = "status" if len(by_measure) == 1 else f"{measure}_status"
        columns |= {measure: table.column("score"), status: table.column("status")}
    return columns


def detail_columns(
    connection: Connection, model: StoredModel, scored: Table, parts: Sequence[str] = ()
) -> dict[str, list[Any]]:
    items = {f"{part}s": scored.column(part) for part in ("verb", "role", "filler")}
    counted = rows_of(connection, "predictors", **items, model=model.key)
    columns = {name: scored.column(name) for name in (*_READING, *parts)}
    return columns | {name: counted.column(name) for name in _COUNTED}
