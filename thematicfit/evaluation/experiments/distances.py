"""Word pairs measured in SQL, in several spaces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import Any, NamedTuple

import pandas as pd
from sqlalchemy import Connection

from thematicfit.evaluation import word_pairs
from thematicfit.evaluation.statistics import Floats
from thematicfit.evaluation.studies.scoring import CONNECTIONS
from thematicfit.evaluation.studies.systems import ModelFacts
from thematicfit.progress import progress
from thematicfit.store import queries
from thematicfit.store.database import Database
from thematicfit.store.parallel import Result, Task, read_each


class Space(NamedTuple):
    model: str
    measure: str


@dataclass(frozen=True)
class Spaces:
    """Every model with every measure."""

    database: Database
    models: Sequence[ModelFacts]
    measures: Sequence[str]
    n: int
    setting: str

    def unusable(self, words: Iterable[str], min_frequency: float) -> pd.DataFrame:
        """model, word, status and frequency, where a model lacks a word or has it too rarely."""
        distinct = sorted(set(words))

        def look_up(connection: Connection, model: ModelFacts) -> list[tuple[Any, ...]]:
            found = queries.rows_of(
                connection,
                "similarity_many",
                firsts=distinct,
                seconds=[""] * len(distinct),
                measure=self.measures[0],
                **self._options(model),
            )
            return [
                (model.name, row["a"], status, row["a_frequency"])
                for row in found.records()
                if (status := _obstacle(row["a_status"], row["a_frequency"], min_frequency))
            ]

        rows = chain(*self._each("Looking up words", look_up, self.models))
        return pd.DataFrame(rows, columns=["model", "word", "status", "frequency"])

    def distances(self, a: Sequence[str], b: Sequence[str]) -> dict[Space, Floats]:
        jobs = list(product(self.models, self.measures))

        def measure(connection: Connection, job: tuple[ModelFacts, str]) -> Floats:
            return word_pairs.distances(connection, a, b, job[1], **self._options(job[0]))

        spaces = [Space(model.name, name) for model, name in jobs]
        return dict(zip(spaces, self._each("Measuring", measure, jobs), strict=True))

    def _options(self, model: ModelFacts) -> dict[str, Any]:
        # By fingerprint, so that a model replaced meanwhile is an error and never a mixed result.
        return {"model": model.fingerprint, "n": self.n, "setting": self.setting}

    def _each(
        self, doing: str, query: Callable[[Connection, Task], Result], tasks: Sequence[Task]
    ) -> list[Result]:
        with progress(doing):
            return read_each(self.database, query, tasks, CONNECTIONS)


def _obstacle(status: str, frequency: float, min_frequency: float) -> str | None:
    if status not in ("ok", "ambiguous"):
        return status
    return "rare" if frequency < min_frequency else None
