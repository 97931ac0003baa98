"""Calls of the public SQL functions. Every score that Python shows comes through here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from thematicfit.errors import UsageError


class Table(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def fetch(connection: Connection, query: str, **parameters: Any) -> Table:
    result = connection.execute(text(query), parameters)
    return Table(list(result.keys()), [tuple(row) for row in result.all()])


def call(function: str, *names: str) -> str:
    """A call of a public function with named parameters, to go in a FROM clause."""
    if odd := [name for name in names if not name.isidentifier()]:
        raise UsageError(f"Unknown option {odd[0]!r}.")
    arguments = ", ".join(f'"{name}" => :{name}' for name in names)
    return f"thematicfit.{function}({arguments})"


def rows_of(connection: Connection, function: str, **arguments: Any) -> Table:
    return fetch(connection, f"SELECT * FROM {call(function, *arguments)}", **arguments)


def fit_many(
    connection: Connection,
    verbs: Sequence[str | None],
    roles: Sequence[str | None],
    fillers: Sequence[str | None],
    **options: Any,
) -> Table:
    arrays = {"verbs": list(verbs), "roles": list(roles), "fillers": list(fillers)}
    return rows_of(connection, "fit_many", **arrays, **options)


def best_fillers(
    connection: Connection,
    *,
    top: int | None,
    among: Sequence[str] | None,
    min_frequency: float | None = None,
    max_frequency: float | None = None,
    worst: bool = False,
    **arguments: Any,
) -> Table:
    """best_fillers, narrowed. `rank` stays the rank among all nouns."""
    conditions = [
        condition
        for condition, value in (
            ("frequency >= :min_frequency", min_frequency),
            ("frequency <= :max_frequency", max_frequency),
            ("filler = ANY (:among)", among),
        )
        if value is not None
    ]
    return fetch(
        connection,
        f"SELECT * FROM {call('best_fillers', 'top', *arguments)}"
        f" WHERE {' AND '.join(conditions) or 'true'}"
        f" ORDER BY rank {'DESC' if worst else 'ASC'} LIMIT :most",
        top=None if conditions or worst else top,
        most=top,
        min_frequency=min_frequency,
        max_frequency=max_frequency,
        among=among,
        **arguments,
    )


def filler_ranking(
    connection: Connection, model: str, verb: str, role: str, top: int | None
) -> Table:
    return fetch(
        connection,
        "SELECT rank, filler, count, plmi FROM thematicfit.filler_rankings"
        " WHERE model = :model AND verb = :verb AND rank IS NOT NULL AND role = (SELECT name"
        " FROM thematicfit_store.find_role(thematicfit_store.model_id(:model), :role))"
        " ORDER BY rank LIMIT :top",
        model=model,
        verb=verb,
        role=role,
        top=top,
    )


def curated_fillers(connection: Connection, model: str, name: str, top: int | None) -> Table:
    """A curated prototype's fillers. One that the model lacks has no frequency."""
    return fetch(
        connection,
        "SELECT rank, filler, (SELECT frequency FROM thematicfit.words"
        "  WHERE model = :model AND word = filler AND pos = 'n')"
        " FROM thematicfit.curated_prototypes, unnest(fillers) WITH ORDINALITY AS f (filler, rank)"
        " WHERE name = :name ORDER BY rank LIMIT :top",
        model=model,
        name=name,
        top=top,
    )


def role_spellings(connection: Connection, model: str) -> dict[str, str]:
    query = "SELECT unnest(spellings), role FROM thematicfit.roles WHERE model = :model"
    return dict(fetch(connection, query, model=model).rows)


def resolve_many(connection: Connection, model: str, words: Sequence[str], pos: str) -> Table:
    return fetch(
        connection,
        "SELECT typed, r.* FROM unnest(CAST(:words AS text[])) WITH ORDINALITY AS w (typed, i),"
        " thematicfit.resolve(typed, :pos, :model) r ORDER BY i",
        words=list(words),
        pos=pos,
        model=model,
    )


def lemmas_of_length(connection: Connection, model: str, pos: str, length: int) -> list[str]:
    """The model's lemmas that are about this long, the most frequent first."""
    lemmas: list[str] | None = connection.scalar(
        text(
            "SELECT array_agg(word ORDER BY frequency DESC, word) FROM thematicfit.words"
            " WHERE model = :model AND pos = :pos AND abs(length(word) - :length) <= 2"
        ),
        {"model": model, "pos": pos, "length": length},
    )
    return lemmas or []
