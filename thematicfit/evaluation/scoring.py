"""Runs a plan: every system scores every rating set, in SQL."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from thematicfit.evaluation.ratings import RatingSet
from thematicfit.evaluation.study import Study, Trial
from thematicfit.evaluation.systems import BY_ROLE, ModelFacts, Plan, System
from thematicfit.progress import progress
from thematicfit.store import grid
from thematicfit.store.database import Database

CONNECTIONS = 2


def run_study(
    database: Database, models: Sequence[ModelFacts], plan: Plan, sets: Sequence[RatingSet]
) -> Study:
    # By fingerprint, so that a model replaced meanwhile is an error and never a mixed result.
    fingerprints = {model.name: model.fingerprint for model in models}
    systems = [
        [s for model in models for s in plan.systems(model, list(ratings.items["role"].unique()))]
        for ratings in sets
    ]
    # One query serves the systems that differ only in n.
    passes: dict[tuple[int, System], list[int | None]] = {}
    for place, of_set in enumerate(systems):
        for system in of_set:
            passes.setdefault((place, replace(system, n=None)), []).append(system.n)

    def score(place: int, system: System) -> dict[int | None, grid.Scored]:
        items = sets[place].items
        with database.reading() as connection:
            return grid.score_at_each_n(
                connection,
                system.measure,
                passes[place, system],
                verbs=items["verb"].tolist(),
                roles=items["role"].tolist(),
                fillers=items["filler"].tolist(),
                model=fingerprints[system.model],
                k=system.k,
                setting=None if system.setting == BY_ROLE else system.setting,
            )

    found: dict[tuple[int, System], grid.Scored] = {}
    size = sum(len(sets[place].items) for place, _ in passes)
    with progress("Scoring", size) as advance, ThreadPoolExecutor(CONNECTIONS) as pool:
        results = pool.map(lambda key: score(*key), passes)
        for (place, system), by_n in zip(passes, results, strict=True):
            found |= {(place, replace(system, n=n)): scored for n, scored in by_n.items()}
            advance(len(sets[place].items))
    trials = [
        Trial(
            ratings,
            {s: np.array(found[place, s].scores, dtype=float) for s in systems[place]},
            {s: found[place, s].statuses for s in systems[place]},
        )
        for place, ratings in enumerate(sets)
    ]
    return Study(models, plan, trials)
