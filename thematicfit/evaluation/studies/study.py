"""A study is every system's scores on every rating set; a trial is those on one set."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thematicfit import defaults
from thematicfit.evaluation import statistics
from thematicfit.evaluation.files.datasets import Dataset, identify
from thematicfit.evaluation.files.ratings import ITEM, RatingSet
from thematicfit.evaluation.statistics import AUC, SPEARMAN, Agreement, Estimate, Floats
from thematicfit.evaluation.studies.systems import ModelFacts, Plan, System

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Trial:
    ratings: RatingSet
    scores: dict[System, Floats]  # NaN where there is none
    statuses: dict[System, list[str]]
    baselines: dict[System, Floats] = field(default_factory=dict)  # from the first model's counts

    def rows(self, chosen: Mask) -> "Trial":
        """The scores of some of its items."""
        scores = {system: values[chosen] for system, values in self.scores.items()}
        return Trial(self.ratings.rows(np.flatnonzero(chosen)), scores, {})

    @property
    def name(self) -> str:
        return self.ratings.name

    @cached_property
    def published(self) -> Dataset | None:
        return identify(self.ratings.checksum)

    @cached_property
    def shared(self) -> Mask:
        """The items that every system scores. Correlations use only these."""
        return np.asarray(~np.isnan(list(self.scores.values())).any(axis=0))

    @cached_property
    def by_role(self) -> dict[str, Mask]:
        """The shared items of each role, if there are several."""
        roles = self.ratings.items["role"]
        names = sorted(roles.unique()) if roles.nunique() > 1 else []
        return {name: self.shared & (roles == name).to_numpy() for name in names}

    @cached_property
    def gold(self) -> Floats:
        return self.ratings.items["rating"].to_numpy(dtype=float)

    @cached_property
    def _verbs(self) -> NDArray[np.intp]:
        # Sorted, so that an interval does not depend on the order of the rows.
        items = self.ratings.items
        if self.ratings.of_sentences:
            return items["filler"].factorize(sort=True)[0]
        if self.ratings.curated and items["verb"].nunique() < statistics.MIN_GROUPS:
            # A curated prototype is judged on its own slot, so what is drawn is that slot's nouns.
            return np.asarray(items.groupby(ITEM).ngroup(), dtype=np.intp)
        return items["verb"].factorize(sort=True)[0]

    @property
    def figures(self) -> tuple[str, ...]:
        """The figures that this kind of set gets. Intervals and tests are of the first."""
        if self.ratings.paired:
            return ("accuracy",)
        return ("auc", "accuracy", "spearman") if self.ratings.labelled else ("spearman",)

    @property
    def agreement(self) -> Agreement:
        return AUC if self.ratings.labelled else SPEARMAN

    @cached_property
    def estimates(self) -> dict[System, Estimate]:
        """Each system's ρ, or its AUC for labels, or its accuracy for pairs."""
        return {system: self.estimate(system) for system in self.scores}

    def spearman(self, system: System) -> float | None:
        return statistics.spearman(self.scores[system][self.shared], self.gold[self.shared]).value

    def correlation(self, system: System, rows: Mask) -> Estimate:
        return SPEARMAN.estimate(self.scores[system][rows], self.gold[rows], self._verbs[rows])

    def difference(self, a: System, b: System) -> Estimate:
        if self.ratings.paired:
            return statistics.accuracy_difference(self._outcomes(a), self._outcomes(b))
        columns: list[Any] = [self.scores[a], self.scores[b], self.gold, self._verbs]
        return self.agreement.difference(*(column[self.shared] for column in columns))

    def covered(self, system: System) -> Mask:
        """For each item or pair, whether the system scores it."""
        scored = ~np.isnan(self.scores[system])
        return np.asarray(scored[::2] & scored[1::2] if self.ratings.paired else scored)

    def result(self, system: System) -> dict[str, Any]:
        """One row of the summary."""
        estimate, covered = self.estimates[system], self.covered(system)
        figures = {"spearman": None, "accuracy": None, self.figures[0]: estimate.value}
        if self.ratings.labelled:
            scores, labels = self.scores[system][self.shared], self.gold[self.shared]
            figures["accuracy"] = statistics.label_accuracy(scores, labels)
            figures["spearman"] = self.spearman(system)
        return (
            self.key(system)
            | figures
            | {
                "low": estimate.low,
                "high": estimate.high,
                "scored": int((covered if self.ratings.paired else self.shared).sum()),
                "items": len(covered),
                "coverage": float(covered.mean()),
                "note": estimate.note,
            }
        )

    def key(self, system: System) -> dict[str, Any]:
        return {"model": system.model, "dataset": self.name} | system.columns

    def estimate(self, system: System) -> Estimate:
        if self.ratings.paired:
            return statistics.accuracy(self._outcomes(system))
        rows = self.shared
        return self.agreement.estimate(
            self.scores[system][rows], self.gold[rows], self._verbs[rows]
        )

    def _outcomes(self, system: System) -> Floats:
        return statistics.pair_outcomes(self.scores[system][::2], self.scores[system][1::2])


@dataclass(frozen=True)
class Study:
    models: Sequence[ModelFacts]
    plan: Plan
    trials: Sequence[Trial]

    @property
    def rated(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.ratings.paired]

    @property
    def of_word_pairs(self) -> bool:
        return self.trials[0].ratings.of_word_pairs

    @property
    def of_sentences(self) -> bool:
        return all(trial.ratings.of_sentences for trial in self.trials)

    @property
    def has_slots(self) -> bool:
        """Whether its items are verbs, roles and fillers."""
        return not (self.of_word_pairs or self.of_sentences)

    @property
    def resampled(self) -> str:
        """What intervals and paired tests draw."""
        if self.of_word_pairs:
            return "first words"
        units = {"sentences" if trial.ratings.of_sentences else "verbs" for trial in self.trials}
        return " or ".join(sorted(units, reverse=True))

    def curves(self, trial: Trial) -> list[System]:
        """The systems in the set's default setting, or in every setting if the user chose them."""
        return [s for s in trial.scores if s.has_default_setting or self.plan.settings]

    def leading(self, trial: Trial) -> list[System]:
        """The systems to show first. Of a grid, those with the default k and n."""
        if not self.plan.is_grid:
            return list(trial.scores)
        return [s for s in self.curves(trial) if self.is_usual(s)]

    def is_usual(self, system: System) -> bool:
        k = defaults.K if defaults.K in self.plan.ks else self.plan.ks[-1]
        return system.k in (None, k) and system.n in (None, self.plan.ns[-1])

    def headline(self, trial: Trial, model: str) -> System:
        """The one system that stands for a model."""
        return next(s for s in self.curves(trial) if s.model == model and self.is_usual(s))
