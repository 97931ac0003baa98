"""Scores for a whole pandas frame."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from sqlalchemy import Connection

from thematicfit.api.lookups import DETAILS
from thematicfit.errors import UsageError
from thematicfit.store import queries
from thematicfit.store.database import Database
from thematicfit.store.parallel import read_each
from thematicfit.store.queries import Table

# Large enough to spread a query's fixed cost, small enough to keep every connection busy.
_ITEMS_A_QUERY = 5_000
_FEWEST_TO_SHARE = 400
_TYPES = {"score": "float64", "frequency": "float64", "n_fillers": "Int64"}


def to_frame(table: Table) -> pd.DataFrame:
    return pd.DataFrame(table.rows, columns=table.columns)


def score_frame(
    database: Database,
    frame: pd.DataFrame,
    columns: dict[str, str],
    *,
    details: bool,
    connections: int,
    query: Callable[..., Table] = queries.fit_many,
    **options: Any,
) -> pd.DataFrame:
    """`frame` with scores added. `columns` names its verb, role and filler columns."""
    if not isinstance(frame, pd.DataFrame):
        kind = f"{type(frame).__module__.partition('.')[0]}.{type(frame).__name__}"
        raise UsageError(
            f"`score` takes a pandas DataFrame, not a {kind.removeprefix('builtins.')}. Make one "
            "with pd.DataFrame, pd.read_csv or .to_pandas(), or score one item with `fit`."
        )
    items = pd.DataFrame({part: _column(frame, part, name) for part, name in columns.items()})
    # Each distinct item is sent once, and the items of a slot travel together.
    groups = items.groupby(list(columns), sort=True)
    distinct = groups.size().index.to_frame(index=False)

    def score(connection: Connection, span: tuple[int, int]) -> pd.DataFrame:
        batch = distinct.iloc[span[0] : span[1]]
        return to_frame(query(connection, *(batch[part].tolist() for part in columns), **options))

    n_batches = max(-(-len(distinct) // _ITEMS_A_QUERY), 1)
    if connections > 1 and len(distinct) >= _FEWEST_TO_SHARE:
        n_batches = -(-n_batches // connections) * connections
    spans = list(pairwise(np.linspace(0, len(distinct), n_batches + 1, dtype=int).tolist()))
    scored = pd.concat(read_each(database, score, spans, connections)).astype(_TYPES)
    scored = scored.iloc[groups.ngroup().to_numpy()]

    result = frame.copy(deep=False)
    for part in ("score", "status", *(DETAILS if details else ())):
        name = options["measure"].lower() if part == "score" else part
        result[unused_name(name, result.columns)] = scored[part].array
    return result


def unused_name(name: str, taken: pd.Index) -> str:
    """`name`, or else `name_2`, `name_3` ...: an input column is never overwritten."""
    candidates = (name if i == 1 else f"{name}_{i}" for i in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


def _column(frame: pd.DataFrame, part: str, name: str) -> pd.Series:
    matches = [i for i, label in enumerate(frame.columns) if label == name] or [
        i for i, label in enumerate(frame.columns) if str(label).strip().lower() == name.lower()
    ]
    if len(matches) != 1:
        add = ", or give all rows one, as in frame.assign(role='agent')." if part == "role" else ""
        raise UsageError(
            f"The frame needs one column named {name!r}, but has: "
            f"{', '.join(map(str, frame.columns))}. Name yours with {part}=...{add}"
        )
    return frame.iloc[:, matches[0]].astype("string").fillna("").reset_index(drop=True)
