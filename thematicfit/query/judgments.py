"""Verdicts on rows as people write them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from thematicfit.query import words
from thematicfit.query.answer import Answer
from thematicfit.query.models import StoredModel
from thematicfit.query.options import as_word, as_words
from thematicfit.store.queries import Table, rows_of


class Judgment(NamedTuple):
    """The columns of the SQL function `judge`."""

    plausibility: float | None
    verdict: str | None
    status: str
    verb_lemma: str | None
    filler_lemma: str | None
    reason: str


def judge(model: StoredModel, verb: str, role: str, fillers: Sequence[str]) -> Answer:
    """A row of judge_many a filler, with a notice for each that has no rating."""
    nouns = as_words(fillers)
    verbs, roles = [as_word(verb)] * len(nouns), [as_word(role)] * len(nouns)
    with model.database.reading() as connection:
        rows = judge_columns(connection, model, verbs, roles, nouns)
        return Answer.of(rows, notices(connection, model, rows))


def in_one_slot(model: StoredModel, verb: str, role: str, fillers: Sequence[str]) -> Answer:
    """The same without the rows' numbers, and with an error for an unknown role."""
    (columns, rows), said = judge(model, verb, role, fillers)
    table = Table(columns[1:], [row[1:] for row in rows])
    if "unknown_role" in table.column("status"):
        with model.database.reading() as connection:
            check_role(connection, model, role, "plausibility")
    return Answer(table, said)


def is_role(model: StoredModel, typed: str) -> bool:
    """Whether it is one of the model's roles, a label for one, or a preposition."""
    return judge(model, "be", typed, ["thing"]).table.column("status") != ["unknown_role"]


def check_role(connection: Connection, model: StoredModel, role: str, measure: str) -> None:
    """Raises SQL's error for an unknown role, which lists the known ones."""
    rows_of(
        connection, "fit", verb="be", role=role, filler="thing", model=model.key, measure=measure
    )


def judge_columns(
    connection: Connection,
    model: StoredModel,
    verbs: Sequence[str],
    roles: Sequence[str],
    fillers: Sequence[str],
) -> Table:
    arguments = {"verbs": verbs, "roles": roles, "fillers": fillers}
    return rows_of(connection, "judge_many", **arguments, model=model.key)


def notices(connection: Connection, model: StoredModel, rows: Table) -> Iterator[str]:
    unrated = [row for row in rows.records() if row["plausibility"] is None]
    for row in unrated[: words.MOST_NOTICES]:
        yield notice(connection, model, row)


def notice(connection: Connection, model: StoredModel, row: dict[str, Any]) -> str:
    said = f"{row['reason'].removesuffix('.')} ({row['status']})."
    if row["status"] not in ("unknown_verb", "unknown_filler"):
        return said
    typed, pos = (row["verb"], "v") if row["status"] == "unknown_verb" else (row["filler"], "n")
    word = words.look_up(connection, model, typed, pos, "plausibility")
    return said + words.suggestion(word.near_spellings)
