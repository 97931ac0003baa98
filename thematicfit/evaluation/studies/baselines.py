"""Systems beside plain counts, and on the pairs that the corpus has and lacks."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from thematicfit.evaluation.statistics import Estimate
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.evaluation.studies.systems import System


def with_baselines(trial: Trial) -> Trial:
    """The baselines as systems. Words that their model lacks get the lowest score."""
    filled = {
        system: np.nan_to_num(scores, nan=np.nanmin(scores, initial=0))
        for system, scores in trial.baselines.items()
        if system not in trial.scores
    }
    return replace(trial, scores=trial.scores | filled)


def parts(trial: Trial) -> Iterator[tuple[str, Trial]]:
    """The trial with its baselines on all items, on the seen ones and on the unseen."""
    counts = [scores for system, scores in trial.baselines.items() if system.measure == "count"]
    if not counts:
        return
    whole, seen = with_baselines(trial), counts[0] > 0
    if trial.ratings.paired:  # counts can decide a pair as soon as they have one of its two items
        seen = np.repeat(seen[::2] | seen[1::2], 2)
    yield "all", whole
    yield from ((name, whole.rows(r)) for name, r in (("seen", seen), ("unseen", ~seen)) if r.any())


def tests(study: Study) -> Iterator[tuple[Trial, System, System, Estimate]]:
    """Each leading system less each baseline."""
    for trial in study.trials:
        whole = with_baselines(trial)
        for system in study.leading(trial):
            for baseline in trial.baselines if system not in trial.baselines else ():
                yield trial, system, baseline, whole.difference(system, baseline)
