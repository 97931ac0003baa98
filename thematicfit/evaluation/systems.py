"""What is evaluated: a system is one model with one measure and its options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from numbers import Integral
from typing import Any

from sqlalchemy import Connection

from thematicfit.errors import UsageError
from thematicfit.store import catalogue, grid, queries

DEFAULT_K, DEFAULT_N = 50, 2000
GRID_MEASURES = ("wo", "cosine")
GRID_KS = (10, 30, 50)
GRID_NS = (500, 1000, 1500, 2000)
# The setting of a rating set whose roles have different defaults.
BY_ROLE = "by role"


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
            queries.role_spellings(connection, model.name),
            grid.settings(connection, model.name),
            grid.default_settings(connection, model.name),
        )


@dataclass(frozen=True)
class System:
    """An option that the measure does not heed is None."""

    model: str
    measure: str
    k: int | None
    n: int | None
    setting: str | None
    has_default_setting: bool = field(default=True, compare=False)

    @property
    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("model", "measure", "k", "n", "setting")}

    @property
    def options(self) -> str:
        parts = (self.k and f"k={self.k}", self.n and f"n={self.n}", self.setting)
        return " ".join(part for part in parts if part)

    def __str__(self) -> str:
        return f"{self.model} {self.measure} {self.options}".strip()


@dataclass(frozen=True)
class Plan:
    """The values to cross. With no settings, each role takes its default, or a grid takes all."""

    measures: dict[str, grid.Measure]
    ks: Sequence[int]
    ns: Sequence[int]
    settings: Sequence[str]
    is_grid: bool

    @classmethod
    def make(
        cls,
        known: Mapping[str, grid.Measure],
        measures: Sequence[str],
        ks: Sequence[int],
        ns: Sequence[int],
        settings: Sequence[str],
        is_grid: bool,
    ) -> "Plan":
        names = [name.strip().lower() for name in measures]
        if unknown := [name for name in names if name not in known]:
            raise UsageError(f"Unknown measure {unknown[0]!r}. Choose from: {', '.join(known)}.")
        if not all(isinstance(number, Integral) and 1 <= number < 2**31 for number in (*ks, *ns)):
            raise UsageError("k and n must be whole numbers from 1 to 2,147,483,647.")
        names = [*GRID_MEASURES, *names] if is_grid else names or ["wo"]
        return cls(
            {name: known[name] for name in names},
            sorted(set(map(int, ks))) or (GRID_KS if is_grid else [DEFAULT_K]),
            sorted(set(map(int, ns))) or (GRID_NS if is_grid else [DEFAULT_N]),
            list(dict.fromkeys(setting.strip().lower() for setting in settings)),
            is_grid,
        )

    def systems(self, model: ModelFacts, roles: Sequence[str]) -> list[System]:
        """The systems of one model for a rating set with these roles."""
        _refuse_unknown("role", roles, list(model.default_settings), model)
        _refuse_unknown("setting", self.settings, model.settings, model)
        default, *others = {model.default_settings[role] for role in roles}
        default = BY_ROLE if others else default
        settings = self.settings or dict.fromkeys([*model.settings * self.is_grid, default])
        return [
            System(model.name, measure, k, n, setting, setting in (None, default))
            for measure, uses in self.measures.items()
            for k, n, setting in product(
                self.ks if uses.uses_k else [None],
                self.ns if uses.uses_n else [None],
                settings if uses.uses_setting else [None],
            )
        ]


def _refuse_unknown(kind: str, given: Sequence[str], known: list[str], model: ModelFacts) -> None:
    if unknown := [name for name in given if name not in known]:
        raise UsageError(
            f"The model {model.name!r} has no {kind} {unknown[0]!r}. "
            f"It has: {', '.join(known) or 'none'}."
        )
