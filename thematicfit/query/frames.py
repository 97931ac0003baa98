"""Scores and verdicts for a whole pandas frame."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Unpack, cast

import numpy as np
import pandas as pd
from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.errors import UsageError
from thematicfit.query import events
from thematicfit.query.frame_columns import item_columns, text_columns
from thematicfit.query.judgments import Judgment, judge_columns
from thematicfit.query.models import StoredModel
from thematicfit.query.options import EventColumns, FrameReading, FrameScoring, Scoring, as_words
from thematicfit.query.predictors import detail_columns, measure_columns, measure_names
from thematicfit.query.scores import score_columns
from thematicfit.store.parallel import read_each
from thematicfit.store.queries import Table
from thematicfit.tables.writer import unused_name
from thematicfit.validation import checked

# Large enough to spread a query's fixed cost, small enough to keep every connection busy.
_ITEMS_A_QUERY = 5_000
_FEWEST_TO_SHARE = 400


def to_frame(table: Table) -> pd.DataFrame:
    return pd.DataFrame(table.rows, columns=table.columns)


def to_table(frame: pd.DataFrame) -> Table:
    """With Python's own values, and None for a missing one."""
    cells = frame.astype(object).where(frame.notna(), None)
    return Table(list(frame.columns), list(cells.itertuples(index=False, name=None)))


def score_frame(
    model: StoredModel, frame: pd.DataFrame, **options: Unpack[FrameScoring]
) -> pd.DataFrame:
    """`frame` with the score and the status of each row added, for each measure."""
    options = checked(FrameScoring, options)
    details = options.pop("details", False)
    connections = options.pop("connections", defaults.CONNECTIONS)
    given = _by_role(options.pop("given", ()))
    measures = measure_names(options.pop("measure", defaults.MEASURE))
    named = {"verb": options.pop("verb", None), "role": options.pop("role", None)}
    named["filler"] = options.pop("filler", None)
    named |= {f"given[{role!r}]": column for role, column in given.items()}
    scoring = cast(Scoring, options)

    def score(connection: Connection, columns: list[list[str]]) -> Table:
        verbs, roles, fillers, *nouns = columns
        context = dict(zip(given, nouns, strict=True))
        tables = {
            name: score_columns(
                connection, model, verbs, roles, fillers, context, {**scoring, "measure": name}
            )
            for name in measures
        }
        added = measure_columns(tables)
        if details:
            added |= detail_columns(connection, model, tables[measures[0]])
        return Table(list(added), list(zip(*added.values(), strict=True)))

    scored = _for_each_row(model, item_columns(model, frame, named), score, connections)
    numbers = [name for name in scored.columns if not name.endswith(("status", "lemma"))]
    types = {name: "Int64" if name == "n_fillers" else "float64" for name in numbers}
    scored = scored.astype(types)
    return _with_columns(frame, {name: scored[name] for name in scored.columns})


def judge_frame(
    model: StoredModel, frame: pd.DataFrame, **options: Unpack[FrameReading]
) -> pd.DataFrame:
    """`frame` with the columns of a judgment added."""
    options = checked(FrameReading, options)
    named = {
        "verb": options.get("verb"),
        "role": options.get("role"),
        "filler": options.get("filler"),
    }

    def judge(connection: Connection, columns: list[list[str]]) -> Table:
        return judge_columns(connection, model, *columns)

    connections = options.get("connections", defaults.CONNECTIONS)
    judged = _for_each_row(model, item_columns(model, frame, named), judge, connections)
    judged = judged.astype({"plausibility": "float64"})
    return _with_columns(frame, {part: judged[part] for part in Judgment._fields})


def event_frame(
    model: StoredModel, frame: pd.DataFrame, **options: Unpack[EventColumns]
) -> pd.DataFrame:
    """`frame`, which has a column for each role, with each row's rating as an event added."""
    options = checked(EventColumns, options)
    named = _by_role(options.get("roles", ()))
    items = text_columns(frame, {"verb": options.get("verb")})
    if not named:
        spellings = model.roles
        named = {str(c): str(c) for c in frame.columns if str(c).strip().lower() in spellings}
    if not named:
        raise UsageError(
            "The frame needs a column for each role, such as agent and patient, but has: "
            f"{', '.join(map(str, frame.columns))}. Name yours with roles={{'agent': NAME}}."
        )
    items = items.join(
        text_columns(frame, {f"roles[{r!r}]": column for r, column in named.items()})
    )

    def rate(connection: Connection, columns: list[list[str]]) -> Table:
        return events.rate_columns(connection, model, columns[0], list(named), columns[1:])

    rated = _for_each_row(model, items, rate, options.get("connections", defaults.CONNECTIONS))
    rated = rated.astype({"plausibility": "float64"})
    return _with_columns(frame, {part: rated[part] for part in events.SHOWN})


def _by_role(roles: str | Sequence[str] | Mapping[str, str]) -> Mapping[str, str]:
    """Each role's column."""
    return roles if isinstance(roles, Mapping) else {role: role for role in as_words(roles or ())}


def _for_each_row(
    model: StoredModel,
    items: pd.DataFrame,
    query: Callable[[Connection, list[list[str]]], Table],
    connections: int,
) -> pd.DataFrame:
    """The answer for each item. Each distinct one is sent once, and a slot's travel together."""
    groups = items.groupby(list(items.columns), sort=True)
    distinct = groups.size().index.to_frame(index=False)

    def ask(connection: Connection, span: tuple[int, int]) -> pd.DataFrame:
        batch = distinct.iloc[slice(*span)]
        return to_frame(query(connection, [batch[name].tolist() for name in batch.columns]))

    n_batches = max(-(-len(distinct) // _ITEMS_A_QUERY), 1)
    if connections > 1 and len(distinct) >= _FEWEST_TO_SHARE:
        n_batches = -(-n_batches // connections) * connections
    spans = list(pairwise(np.linspace(0, len(distinct), n_batches + 1, dtype=int).tolist()))
    answers = pd.concat(read_each(model.database, ask, spans, connections))
    return answers.iloc[groups.ngroup().to_numpy()]


def _with_columns(frame: pd.DataFrame, added: Mapping[str, pd.Series]) -> pd.DataFrame:
    result = frame.copy(deep=False)
    for name, values in added.items():
        result[unused_name(name, result.columns)] = values.array
    return result
