"""Word pairs scored in SQL, for similarity ratings and for the experiments."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection

from thematicfit.errors import ThematicFitError
from thematicfit.evaluation.statistics import Floats
from thematicfit.store import grid


def measures(connection: Connection) -> dict[str, grid.Measure]:
    return {name: grid.Measure(False, name == "wo", True) for name in grid.is_distance(connection)}


def distances(
    connection: Connection, a: Sequence[str], b: Sequence[str], measure: str, **options: Any
) -> Floats:
    """From each word of `a` to its partner. A similarity is taken from 1."""
    scores, _ = _scores(connection, a, b, measure, **options)
    return scores if grid.is_distance(connection).get(measure) else 1 - scores


def closeness(
    connection: Connection, a: Sequence[str], b: Sequence[str], measure: str, **options: Any
) -> grid.Scored:
    """Scores that rise with similarity, as ratings do: a distance is negated."""
    scores, statuses = _scores(connection, a, b, measure, **options)
    return grid.Scored(
        (-scores if grid.is_distance(connection)[measure] else scores).tolist(), statuses
    )


def _scores(
    connection: Connection, a: Sequence[str], b: Sequence[str], measure: str, **options: Any
) -> tuple[Floats, list[str]]:
    found, statuses = grid.similarities(
        connection, firsts=list(a), seconds=list(b), measure=measure, **options
    )
    scores = np.array(found, dtype=float)
    if infinite := int(np.isinf(scores).sum()):
        raise ThematicFitError(
            f"{measure} is infinite for {infinite:,} of {len(scores):,} pairs, where the second "
            "word lacks a feature of the first, and infinities cannot be averaged or told apart. "
            "Use --measure skew, its smoothed form."
        )
    return scores, statuses
