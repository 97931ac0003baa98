"""Word pairs measured in SQL, in several spaces."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from thematicfit.errors import ThematicFitError
from thematicfit.evaluation.scoring import CONNECTIONS
from thematicfit.evaluation.statistics import Floats
from thematicfit.evaluation.systems import ModelFacts
from thematicfit.progress import progress
from thematicfit.store import queries
from thematicfit.store.database import Database
from thematicfit.store.queries import Table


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
        jobs = [(model, self.measures[0]) for model in self.models]
        rows = [
            (model.name, row["a"], status, row["a_frequency"])
            for (model, _), table in zip(
                jobs,
                self._ask("Looking up words", jobs, distinct, [""] * len(distinct)),
                strict=True,
            )
            for row in table.records()
            if (status := _obstacle(row["a_status"], row["a_frequency"], min_frequency))
        ]
        return pd.DataFrame(rows, columns=["model", "word", "status", "frequency"])

    def distances(self, a: Sequence[str], b: Sequence[str]) -> dict[Space, Floats]:
        """From each word of `a` to its partner. A similarity is taken from 1."""
        with self.database.reading() as connection:
            query = "SELECT name FROM thematicfit.similarity_measures WHERE is_distance"
            as_given = {name for (name,) in queries.fetch(connection, query).rows}
        jobs = [(model, measure) for model in self.models for measure in self.measures]
        found = {}
        for (model, measure), table in zip(jobs, self._ask("Measuring", jobs, a, b), strict=True):
            place = table.columns.index("score")
            scores = np.array([row[place] for row in table.rows], dtype=float)
            if infinite := int(np.isinf(scores).sum()):
                raise ThematicFitError(
                    f"In {model.name}, {measure} is infinite for {infinite:,} of {len(scores):,} "
                    "pairs, where the second word lacks a feature of the first. Infinities have "
                    "no mean or variance. Use --measure skew, its smoothed form."
                )
            found[Space(model.name, measure)] = scores if measure in as_given else 1 - scores
        return found

    def _ask(
        self, doing: str, jobs: list[tuple[ModelFacts, str]], a: Sequence[str], b: Sequence[str]
    ) -> list[Table]:
        def ask(job: tuple[ModelFacts, str]) -> Table:
            with self.database.reading() as connection:
                table = queries.rows_of(
                    connection,
                    "similarity_many",
                    firsts=list(a),
                    seconds=list(b),
                    # By fingerprint, so that a model replaced meanwhile is an error.
                    model=job[0].fingerprint,
                    measure=job[1],
                    n=self.n,
                    setting=self.setting,
                )
            advance(1)
            return table

        with progress(doing, len(jobs)) as advance, ThreadPoolExecutor(CONNECTIONS) as pool:
            return list(pool.map(ask, jobs))


def _obstacle(status: str, frequency: float, min_frequency: float) -> str | None:
    if status not in ("ok", "ambiguous"):
        return status
    return "rare" if frequency < min_frequency else None
