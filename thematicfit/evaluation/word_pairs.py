"""Word pairs scored in SQL, for similarity ratings and for the experiments."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection

from thematicfit.errors import ThematicFitError
from thematicfit.evaluation.statistics import Floats
from thematicfit.store import grid, queries


def measures(connection: Connection) -> dict[str, grid.Measure]:
    return {name: grid.Measure(False, name == "wo", True) for name in _is_distance(connection)}


def distances(
    connection: Connection, a: Sequence[str], b: Sequence[str], measure: str, **options: Any
) -> Floats:
    """From each word of `a` to its partner. A similarity is taken from 1."""
    scores, _ = _scores(connection, a, b, measure, **options)
    return scores if _is_distance(connection).get(measure) else 1 - scores


def closeness(
    connection: Connection, a: Sequence[str], b: Sequence[str], measure: str, **options: Any
) -> grid.Scored:
    """Scores that rise with similarity, as ratings do: a distance is negated."""
    scores, statuses = _scores(connection, a, b, measure, **options)
    return grid.Scored(
        (-scores if _is_distance(connection)[measure] else scores).tolist(), statuses
    )


def _scores(
    connection: Connection, a: Sequence[str], b: Sequence[str], measure: str, **options: Any
) -> tuple[Floats, list[str]]:
    given = {name: value for name, value in options.items() if value is not None}
    given |= {"firsts": list(a), "seconds": list(b), "measure": measure}
    ((found, statuses),) = queries.fetch(
        connection,
        "SELECT array_agg(score ORDER BY item), array_agg(status ORDER BY item)"
        f" FROM {queries.call('similarity_many', *given)}",
        **given,
    ).rows
    scores = np.array(found, dtype=float)
    if infinite := int(np.isinf(scores).sum()):
        raise ThematicFitError(
            f"{measure} is infinite for {infinite:,} of {len(scores):,} pairs, where the second "
            "word lacks a feature of the first, and infinities cannot be averaged or told apart. "
            "Use --measure skew, its smoothed form."
        )
    return scores, statuses


def _is_distance(connection: Connection) -> dict[str, bool]:
    query = "SELECT name, is_distance FROM thematicfit.similarity_measures"
    return dict(queries.fetch(connection, query).rows)
