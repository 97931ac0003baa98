"""Stored rating sets and evaluation runs."""

import json
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from sqlalchemy import Connection, Row, text

from thematicfit.errors import UsageError
from thematicfit.store.queries import Table, call, fetch

LIST_RUNS = """\
SELECT run, string_agg(DISTINCT model, ', ') AS models,
       string_agg(DISTINCT dataset, ', ') AS datasets, count(*) AS results, author, run_at, shared
FROM thematicfit.runs GROUP BY run, author, run_at, shared ORDER BY run"""
RUN_RESULTS = """\
SELECT model, fingerprint, dataset, measure, k, n, setting, spearman, accuracy, low, high,
       scored, items, coverage, note, combine, prototype, auc
FROM thematicfit.runs WHERE run = :run ORDER BY result"""
RUN_SCORES = """\
SELECT model, dataset, measure, k, n, setting, item, verb, role, filler, rating, score,
       status, combine, prototype
FROM thematicfit.run_scores WHERE run = :run ORDER BY result, item"""


def can_save(connection: Connection) -> bool:
    query = (
        "SELECT NOT pg_is_in_recovery()"
        " AND current_setting('default_transaction_read_only') = 'off'"
        " AND has_function_privilege('thematicfit.save_run(text, jsonb)', 'EXECUTE')"
    )
    return bool(connection.scalar(text(query)))


def save_rating_set(
    connection: Connection, items: Sequence[Mapping[Any, Any]], **facts: str | bool
) -> int:
    query = text(f"SELECT {call('save_rating_set', 'items', *facts)}")
    return int(connection.scalar(query, {"items": json.dumps(items), **facts}))


def save_run(connection: Connection, results: Sequence[Mapping[str, Any]]) -> int:
    query = text(f"SELECT {call('save_run', 'version', 'results')}")
    arguments = {"version": version("thematicfit"), "results": json.dumps(results)}
    return int(connection.scalar(query, arguments))


def find_rating_set(connection: Connection, name: str) -> Row[Any] | None:
    """A stored set by name or fingerprint."""
    query = text(
        "SELECT DISTINCT ON (fingerprint) * FROM thematicfit.rating_sets"
        " WHERE :name IN (name, fingerprint) ORDER BY fingerprint, author <> session_user, saved_at"
    )
    found = connection.execute(query, {"name": name}).all()
    if len(found) > 1:
        choices = ", ".join(f"{s.fingerprint} ({s.author}, {s.saved_at:%F %R})" for s in found)
        raise UsageError(f"Several rating sets are called {name!r}. Choose from: {choices}.")
    return found[0] if found else None


def rated_items(connection: Connection, rating_set: int) -> Table:
    query = (
        "SELECT verb, role, filler, rating, context FROM thematicfit.ratings"
        " WHERE rating_set = :id ORDER BY item"
    )
    return fetch(connection, query, id=rating_set)


def list_rating_sets(connection: Connection) -> Table:
    return fetch(
        connection,
        "SELECT rating_set, name, fingerprint, items, source, author, saved_at, shared"
        " FROM thematicfit.rating_sets ORDER BY 1",
    )


def list_runs(connection: Connection) -> Table:
    return fetch(connection, LIST_RUNS)


def run_results(connection: Connection, run: int) -> Table:
    return of_run(connection, RUN_RESULTS, run)


def run_scores(connection: Connection, run: int) -> Table:
    return of_run(connection, RUN_SCORES, run)


def of_run(connection: Connection, query: str, run: int) -> Table:
    table = fetch(connection, query, run=run)
    if not table.rows:
        raise UsageError(f"There is no run {run}. `thematicfit runs` lists those that you may see.")
    return table
