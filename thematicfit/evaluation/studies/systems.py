"""What is evaluated: a system is one model with one measure and its options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from numbers import Integral
from typing import Any

from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.errors import UsageError
from thematicfit.evaluation.files.ratings import RatingSet
from thematicfit.evaluation.studies.curated import Curated
from thematicfit.roles import CURATED
from thematicfit.store import catalogue, grid, queries

GRID_MEASURES = ("wo", "cosine")
GRID_KS = (10, 30, 50)
GRID_NS = (500, 1000, 1500, 2000)
# The setting of a rating set whose roles have different defaults.
BY_ROLE = "by role"
NO_CONTEXT = "none"
COMBINES = ("product", "sum", NO_CONTEXT)
# How plausibility uses context, since a sum or product of ratings would be no rating.
AS_EVENT = "event"
# Columns of the SQL function `predictors`, with what a report calls them.
BASELINES = {"count": "raw count", "pmi": "PMI", "frequency": "noun frequency"}
# The model of the scores that a rating file brings along. Their measure is their column's name.
FROM_FILE = "(file)"


@dataclass(frozen=True)
class ModelFacts:
    name: str
    fingerprint: str
    corpus: str
    recipe: dict[str, Any]
    roles: dict[str, str]  # by spelling
    settings: list[str]
    default_settings: dict[str, str]  # by role

    @classmethod
    def read(cls, connection: Connection, name: str) -> "ModelFacts":
        model = catalogue.get_model(connection, name)
        return cls(
            *(model.name, model.fingerprint, model.corpus, model.recipe),
            queries.role_spellings(connection, model.name) | {CURATED: CURATED},
            grid.settings(connection, model.name),
            grid.default_settings(connection, model.name),
        )


@dataclass(frozen=True)
class System:
    """An option that the measure does not heed is None."""

    model: str
    measure: str
    k: int | None = None
    n: int | None = None
    setting: str | None = None
    has_default_setting: bool = field(default=True, compare=False)
    combine: str | None = None  # None where the items have no context
    prototype: str | None = None  # the curated ones that stand in for the built

    @property
    def columns(self) -> dict[str, Any]:
        names = ("model", "measure", "k", "n", "setting", "combine", "prototype")
        return {name: getattr(self, name) for name in names}

    @property
    def uses_context(self) -> bool:
        return self.combine not in (None, NO_CONTEXT)

    @property
    def variant(self) -> str:
        """What sets it apart from scoring one role against the built prototype."""
        context = f"context by {self.combine}" if self.uses_context else ""
        context = "whole event" if self.combine == AS_EVENT else context
        return ", ".join(filter(None, [context, self.prototype and f"curated {self.prototype}"]))

    @property
    def options(self) -> str:
        parts = (self.k and f"k={self.k}", self.n and f"n={self.n}", self.setting)
        return " ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.model} {self.measure} {self.options}".strip() + (
            f" ({self.variant})" if self.variant else ""
        )


@dataclass(frozen=True)
class Plan:
    """The values to cross. With no settings, each role takes its default, or a grid takes all."""

    measures: dict[str, grid.Measure]
    ks: Sequence[int]
    ns: Sequence[int]
    settings: Sequence[str]
    is_grid: bool
    combines: Sequence[str]
    prototypes: Sequence[Curated]

    @classmethod
    def make(
        cls,
        known: Mapping[str, grid.Measure],
        measures: Sequence[str],
        ks: Sequence[int],
        ns: Sequence[int],
        settings: Sequence[str],
        is_grid: bool,
        combines: Sequence[str],
        prototypes: Sequence[Curated],
    ) -> "Plan":
        names = [name.strip().lower() for name in measures]
        if unknown := [name for name in names if name not in known]:
            raise UsageError(f"Unknown measure {unknown[0]!r}. Choose from: {', '.join(known)}.")
        if not all(isinstance(number, Integral) and 1 <= number < 2**31 for number in (*ks, *ns)):
            raise UsageError("k and n must be whole numbers from 1 to 2,147,483,647.")
        ways = list(dict.fromkeys(way.strip().lower() for way in combines))
        if unknown := [way for way in ways if way not in (*COMBINES, AS_EVENT)]:
            raise UsageError(f"Unknown combine {unknown[0]!r}. Choose from: {', '.join(COMBINES)}.")
        names = [*GRID_MEASURES, *names] if is_grid else names or [defaults.MEASURE]
        if AS_EVENT in ways and set(names) != {"plausibility"}:
            raise UsageError("Only plausibility rates an event. Give --measure plausibility alone.")
        return cls(
            {name: known[name] for name in names},
            sorted(set(map(int, ks))) or (GRID_KS if is_grid else [defaults.K]),
            sorted(set(map(int, ns))) or (GRID_NS if is_grid else [defaults.N]),
            list(dict.fromkeys(setting.strip().lower() for setting in settings)),
            is_grid,
            ways,
            list({prototype.name: prototype for prototype in prototypes}.values()),
        )

    def systems(self, model: ModelFacts, ratings: RatingSet) -> list[System]:
        """The systems of one model for a rating set: the built prototypes, then the curated."""
        roles = list(ratings.items["role"].unique())
        if not (ratings.of_word_pairs or ratings.of_sentences):
            _refuse_unknown("role", roles, list(dict.fromkeys(model.roles.values())), model)
        _refuse_unknown("setting", self.settings, model.settings, model)
        built = [None] * (not (ratings.curated and CURATED in roles))
        return [
            system
            for prototype in (*built, *ratings.curated)
            for system in self._crossed(model, ratings, prototype)
        ]

    def _crossed(
        self, model: ModelFacts, ratings: RatingSet, prototype: str | None
    ) -> list[System]:
        roles = set(ratings.items["role"])
        if prototype:
            used = set(ratings.curated[prototype])
            roles = {p.slot[1] if p.slot else CURATED for p in self.prototypes if p.name in used}
        default = default_setting(ratings, {model.default_settings.get(role) for role in roles})
        settings = self.settings or dict.fromkeys([*model.settings * self.is_grid, default])
        return [
            System(model.name, measure, k, n, setting, setting in (None, default), way, prototype)
            for measure, uses in self.measures.items()
            for way, k, n, setting in product(
                self._ways(measure, ratings),
                self.ks if uses.uses_k else [None],
                self.ns if uses.uses_n else [None],
                settings if uses.uses_setting else [None],
            )
        ]

    def _ways(self, measure: str, ratings: RatingSet) -> Sequence[str | None]:
        """How a measure takes in the other roles. Only plausibility takes one that has gaps."""
        ways = self.combines or COMBINES[:1]
        if measure in BASELINES:
            return [None]
        if measure != "plausibility":
            return [None] if ratings.given.empty else ways
        if not (ratings.context != "").any(axis=None):
            return [None]
        return list(dict.fromkeys(way if way == NO_CONTEXT else AS_EVENT for way in ways))


def default_setting(ratings: RatingSet, of_roles: set[str | None]) -> str:
    """A rating set's, from the defaults of its roles. A role that has none gives None."""
    if ratings.of_word_pairs:
        return "all"
    first, *others = of_roles
    return BY_ROLE if others or first is None else first


def _refuse_unknown(kind: str, given: Sequence[str], known: list[str], model: ModelFacts) -> None:
    if unknown := [name for name in given if name not in known]:
        raise UsageError(
            f"The model {model.name!r} has no {kind} {unknown[0]!r}. "
            f"It has: {', '.join(known) or 'none'}."
        )
