"""The senses of a verb: the clusters of a slot's typical fillers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from thematicfit.store import queries
from thematicfit.store.queries import Table

if TYPE_CHECKING:
    import pandas as pd

    from thematicfit.api.model import Model


def senses(model: Model, verb: str, role: str, *, k: int = 50) -> pd.DataFrame:
    from thematicfit.api.frames import to_frame

    return to_frame(sense_table(model, verb, role, k))


def sense_table(model: Model, verb: str, role: str, k: int) -> Table:
    model.lookups.fillers(verb, role, 0)  # raises, with advice, if the slot has no prototype
    with model.database.reading() as connection:
        return queries.rows_of(connection, "senses", verb=verb, role=role, model=model.key, k=k)
