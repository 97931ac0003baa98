"""A study put together again from a stored run, without its models or its files."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.evaluation.files.ratings import RatingSet
from thematicfit.evaluation.studies.curated import Curated
from thematicfit.evaluation.studies.scoring import baseline_scores
from thematicfit.evaluation.studies.stored import stored_items
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.evaluation.studies.systems import (
    AS_EVENT,
    BY_ROLE,
    COMBINES,
    FROM_FILE,
    GRID_MEASURES,
    ModelFacts,
    Plan,
    System,
    default_setting,
)
from thematicfit.model.recipe_reader import read_recipe
from thematicfit.store import grid, runs

Result = dict[str, Any]
Value = TypeVar("Value")

_RESULTS = """
SELECT r.*, m.corpus, s.source, s.checksum, s.paired
FROM thematicfit_store.visible_results r JOIN thematicfit.rating_sets s USING (rating_set)
LEFT JOIN thematicfit.models m ON (m.name, m.fingerprint) = (r.model, r.fingerprint)
WHERE r.run = :run ORDER BY r.result
"""


def restore_study(connection: Connection, run: int) -> Study:
    results = runs.of_run(connection, _RESULTS, run).records()
    models = {
        r["model"]: ModelFacts(
            r["model"], r["fingerprint"], r["corpus"] or "", r["recipe"], {}, [], {}
        )
        for r in results
        if r["model"] != FROM_FILE
    }
    trials = [
        _trial(connection, [r for r in results if r["rating_set"] == rating_set])
        for rating_set in _distinct(r["rating_set"] for r in results)
    ]
    if (first := models[results[0]["model"]]).corpus:  # the model is still there to give counts
        trials = [
            replace(t, baselines=baseline_scores(connection, first, t.ratings)) for t in trials
        ]
    return Study(list(models.values()), _plan(trials, results), trials)


def _trial(connection: Connection, results: list[Result]) -> Trial:
    first = results[0]
    items, context = stored_items(connection, first["rating_set"])
    curated = {r["prototype"]: list(r["curated"]) for r in results if r["prototype"]}
    facts = first["dataset"], first["source"], first["checksum"], first["paired"]
    ratings = RatingSet(*facts, items=items, context=context, curated=curated)
    systems = {_system(result, ratings): result for result in results}
    return Trial(
        ratings,
        {system: np.array(result["scores"], dtype=float) for system, result in systems.items()},
        {system: result["statuses"] for system, result in systems.items()},
    )


def _system(result: Result, ratings: RatingSet) -> System:
    recipe = read_recipe(result["recipe"])
    roles = set(ratings.items["role"])
    default = default_setting(
        ratings, {recipe.default_setting(role) if role in recipe.roles else None for role in roles}
    )
    return System(
        **{name: result[name] for name in ("model", "measure", "k", "n", "setting")},
        has_default_setting=result["setting"] in (None, BY_ROLE, default),
        combine=result["combine"],
        prototype=result["prototype"],
    )


def _plan(trials: list[Trial], results: list[Result]) -> Plan:
    """The options were not stored, so these are options that give the same systems."""
    systems = [system for trial in trials for system in trial.scores if system.model != FROM_FILE]
    measures = {s.measure: grid.Measure(bool(s.k), bool(s.n), bool(s.setting)) for s in systems}
    ks, ns = (sorted(_distinct(getattr(s, name) for s in systems)) for name in "kn")
    is_grid = tuple(measures)[:2] == GRID_MEASURES and len(ks) > 1 and len(ns) > 1
    # A grid takes every setting unasked, the default among them.
    has_defaults = all(any(s.setting and s.has_default_setting for s in t.scores) for t in trials)
    is_unasked = (is_grid and has_defaults) or all(s.has_default_setting for s in systems)
    combines = _distinct(COMBINES[0] if s.combine == AS_EVENT else s.combine for s in systems)
    fillers = {name: nouns for r in results for name, nouns in (r["curated"] or {}).items()}
    return Plan(
        measures,
        ks or [defaults.K],
        ns or [defaults.N],
        [] if is_unasked else _distinct(s.setting for s in systems),
        is_grid,
        [] if combines == [COMBINES[0]] else combines,
        [Curated(name, nouns, None) for name, nouns in fillers.items()],
    )


def _distinct(values: Iterable[Value | None]) -> list[Value]:
    return list(dict.fromkeys(value for value in values if value is not None))
