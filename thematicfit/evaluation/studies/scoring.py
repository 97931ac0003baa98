"""Runs a plan: every system scores every rating set, in SQL."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.evaluation import word_pairs
from thematicfit.evaluation.files.ratings import ITEM, RatingSet
from thematicfit.evaluation.statistics import Floats
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.evaluation.studies.systems import (
    AS_EVENT,
    BASELINES,
    BY_ROLE,
    FROM_FILE,
    ModelFacts,
    Plan,
    System,
)
from thematicfit.progress import progress
from thematicfit.query.models import StoredModel
from thematicfit.roles import CURATED
from thematicfit.store import grid
from thematicfit.store.database import Database
from thematicfit.store.parallel import read_each
from thematicfit.store.queries import rows_of


def run_study(
    database: Database, models: Sequence[ModelFacts], plan: Plan, sets: Sequence[RatingSet]
) -> Study:
    # By fingerprint, so that a model replaced meanwhile is an error and never a mixed result.
    fingerprints = {model.name: model.fingerprint for model in models}
    systems = [[s for model in models for s in plan.systems(model, ratings)] for ratings in sets]
    passes = [(place, group) for place, of_set in enumerate(systems) for group in _groups(of_set)]
    found: dict[tuple[int, System], grid.Scored] = {}

    def run_pass(connection: Connection, job: tuple[int, list[System]]) -> None:
        place, group = job
        by_n = _scores_by_n(connection, fingerprints[group[0].model], sets[place], group)
        found.update({(place, system): by_n[system.n] for system in group})
        advance(len(sets[place].items))

    with progress("Scoring", sum(len(sets[place].items) for place, _ in passes)) as advance:
        of_items = [job for job in passes if not sets[job[0]].of_sentences]
        read_each(database, run_pass, of_items, defaults.CONNECTIONS)
        # Checking sentences takes connections of its own.
        for place, (system, *_) in (job for job in passes if sets[job[0]].of_sentences):
            model = StoredModel(database, fingerprints[system.model])
            found[place, system] = _checked(model, sets[place].items["filler"].tolist())
            advance(len(sets[place].items))
    with database.reading() as connection:
        trials = [
            _trial(connection, models[0], ratings, {s: found[place, s] for s in systems[place]})
            for place, ratings in enumerate(sets)
        ]
    return Study(models, plan, trials)


def _scores_by_n(
    connection: Connection, model: str, ratings: RatingSet, group: list[System]
) -> dict[int | None, grid.Scored]:
    first = group[0]
    if ratings.of_word_pairs:
        a, b = (ratings.items[part].tolist() for part in ("verb", "filler"))
        return {
            s.n: word_pairs.closeness(connection, model, a, b, s.measure, s.n, s.setting)
            for s in group
        }
    if first.measure in BASELINES:
        counts = _counts(connection, model, ratings)
        return {None: _with_statuses(counts[first.measure], "no_count")}
    return grid.score_at_each_n(
        connection,
        first.measure,
        [system.n for system in group],
        **_questions(ratings, first),
        model=model,
        k=first.k,
        setting=None if first.setting == BY_ROLE else first.setting,
    )


def _trial(
    connection: Connection, model: ModelFacts, ratings: RatingSet, ours: dict[System, grid.Scored]
) -> Trial:
    """Our scores, those that the file brings along, and the baselines of this model."""
    scored = ours | {
        System(FROM_FILE, str(name)): _with_statuses(values.to_numpy(), "missing")
        for name, values in ratings.compared.items()
    }
    scores = {system: np.array(s.scores, dtype=float) for system, s in scored.items()}
    statuses = {system: s.statuses for system, s in scored.items()}
    return Trial(ratings, scores, statuses, baseline_scores(connection, model, ratings))


def baseline_scores(
    connection: Connection, model: ModelFacts, ratings: RatingSet
) -> dict[System, Floats]:
    if ratings.of_word_pairs or ratings.of_sentences or (ratings.items["role"] == CURATED).any():
        return {}
    counts = _counts(connection, model.fingerprint, ratings)
    if np.isnan(counts["count"]).all():  # as in a model of ready scores
        return {}
    return {System(model.name, name): scores for name, scores in counts.items()}


def _counts(connection: Connection, model: str, ratings: RatingSet) -> dict[str, Floats]:
    items = {f"{part}s": ratings.items[part].tolist() for part in ITEM}
    rows = rows_of(connection, "predictors", model=model, **items)
    return {name: np.array(rows.column(name), dtype=float) for name in BASELINES}


def _with_statuses(scores: Floats, lacking: str) -> grid.Scored:
    return grid.Scored(scores.tolist(), np.where(np.isnan(scores), lacking, "ok").tolist())


def _checked(model: StoredModel, texts: list[str]) -> grid.Scored:
    """Each sentence's rating, as `check` gives it."""
    from thematicfit.query.sentences import check

    distinct = list(dict.fromkeys(texts))
    rated = check(model, distinct, whole=True).table.column("plausibility")
    by_text = dict(zip(distinct, rated, strict=True))
    scores = [by_text[text] for text in texts]
    return grid.Scored(scores, ["no_event" if score is None else "ok" for score in scores])


def _questions(ratings: RatingSet, system: System) -> dict[str, Any]:
    """The items, as the arrays that the system's SQL function takes."""
    as_event = system.combine == AS_EVENT
    items, given = ratings.items, ratings.context if as_event else ratings.given
    if system.prototype:
        items = items.assign(verb=ratings.curated[system.prototype], role=CURATED)
    arrays: dict[str, Any] = {f"{part}s": items[part].tolist() for part in ITEM}
    if system.uses_context:
        arrays["given_roles"] = [list(given.columns)] * len(given)
        arrays["given_fillers"] = given.to_numpy().tolist()
        arrays["combine"] = None if as_event else system.combine
    return arrays


def _groups(systems: list[System]) -> list[list[System]]:
    """The systems that one query serves: those that differ only in n; cosine with WO in `all`."""
    groups: dict[System, list[System]] = {}
    for system in systems:
        groups.setdefault(replace(system, n=None), []).append(system)
    for system in systems:
        partner = replace(system, measure="wo", setting="all")
        if (
            system.measure == "cosine"
            and system.k
            and partner in groups
            and not system.uses_context
        ):
            groups[partner] += groups.pop(system)
    return list(groups.values())
