"""A study's results as tidy tables. Table numbers are those of Santus et al. (2017)."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from thematicfit.evaluation import statistics
from thematicfit.evaluation.people import People
from thematicfit.evaluation.statistics import Estimate
from thematicfit.evaluation.studies import baselines, published
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.evaluation.studies.systems import AS_EVENT, FROM_FILE, System
from thematicfit.tables.writer import distinct_names

EXTREMES = 35
_KEY = "model dataset measure k n setting combine prototype"
_TEST = "dataset system against difference low high p note"


def summary(study: Study) -> pd.DataFrame:
    """One row a system and rating set: Tables 2 and 3, and Figure 1."""
    rows = [trial.result(system) for trial in study.trials for system in trial.scores]
    return _frame(rows, f"{_KEY} {_figures(study)} low high scored items coverage note")


def scores(study: Study) -> pd.DataFrame:
    """One row a system and item."""
    parts = [
        pd.DataFrame(trial.key(system) | {"item": trial.ratings.items.index + 1})
        .join([trial.ratings.items, trial.ratings.context.add_prefix("given_")])
        .assign(score=trial.scores[system], status=trial.statuses[system], shared=trial.shared)
        for trial in study.trials
        for system in trial.scores
    ]
    table = pd.concat(parts, ignore_index=True).astype({"k": "Int64", "n": "Int64"})
    return _with_own_columns(table, study)


def comparisons(study: Study) -> pd.DataFrame:
    """Paired tests of the systems that differ in one respect."""
    rows = [
        _test(trial, a, b, trial.difference(a, b))
        for trial in study.trials
        for a, b in rivals(study.leading(trial))
    ]
    return _frame(rows, _TEST)


def against_baselines(study: Study) -> pd.DataFrame:
    return _frame((_test(*tested) for tested in baselines.tests(study)), _TEST)


def by_seen(study: Study) -> pd.DataFrame:
    """Every system and baseline on all items, on those that the corpus has, and on the others."""
    rows = [
        part.result(system) | {"part": name}
        for trial in study.trials
        for name, part in baselines.parts(trial)
        for system in part.scores
    ]
    return _frame(rows, f"{_KEY} part {_figures(study)} low high scored note")


def people(study: Study) -> pd.DataFrame:
    """The raters' agreement, for the sets that have a row a judgment."""
    rows = [(trial.name, *trial.ratings.people) for trial in study.trials if trial.ratings.people]
    return _frame(rows, " ".join(["dataset", *People._fields]))


def against_published(study: Study) -> pd.DataFrame:
    """Fisher's test of each model against the figures that the paper lists."""
    rows = []
    for trial in study.trials:
        for system in (study.headline(trial, model.name) for model in study.models):
            if (rho := trial.estimates[system].value) is None:
                continue
            for name, other in published.results(trial.ratings).items():
                sizes = int(trial.shared.sum()), round(other.coverage * len(trial.gold))
                test = statistics.fisher_test(rho, sizes[0], other.spearman, sizes[1])
                found = {"spearman": rho, "against": name, "published": other.spearman}
                rows.append(trial.key(system) | found | {"difference": test.value, "p": test.p})
    return _frame(rows, f"{_KEY} spearman against published difference p")


def by_role(study: Study) -> pd.DataFrame:
    """ρ for each role of the sets that have several: Figure 2."""
    rows: list[dict[str, Any]] = []
    for trial in study.rated:
        for role, chosen in trial.by_role.items():
            for system in study.curves(trial):
                rho = trial.correlation(system, chosen)
                found = {"role": role, "spearman": rho.value, "scored": chosen.sum()}
                rows.append(trial.key(system) | found | asdict(rho))
    return _frame(rows, f"{_KEY} role spearman low high scored note")


def extremes(study: Study) -> pd.DataFrame:
    """The best and the worst predicted items of each measure."""
    parts = []
    for trial, systems in _best_systems(study):
        items = trial.ratings.items[trial.shared]
        size = min(EXTREMES, len(items) // 2)
        for system in systems:
            score = trial.scores[system][trial.shared]
            error = statistics.rank_errors(score, trial.gold[trial.shared])
            ranked = items.assign(
                **trial.key(system), item=items.index + 1, score=score, rank_error=error
            ).sort_values("rank_error", kind="stable")
            parts += [ranked[:size].assign(end="best"), ranked[::-1][:size].assign(end="worst")]
    rows: Iterable[Any] = pd.concat(parts) if parts else []
    columns = f"{_KEY} end item verb role filler rating score rank_error"
    return _with_own_columns(_frame(rows, columns), study)


def errors(study: Study) -> pd.DataFrame:
    """Table 4. `overlap` counts the items that another measure also has at that end."""
    items = extremes(study)[f"{_KEY} end item verb role rating".split()]
    items["common"] = items.duplicated(["model", "dataset", "end", "item"], keep=False)
    rows = [
        group.iloc[0].to_dict()
        | {
            "items": len(group),
            "mean_rating": group["rating"].mean(),
            "overlap": group["common"].sum() if len(study.plan.measures) > 1 else None,
            "roles": _tally(group["role"].value_counts().sort_index()),
            "verbs": _tally(_repeated(group["verb"])[:4]),
        }
        for _, group in items.groupby(["dataset", "model", "measure", "end"], sort=False)
    ]
    return _frame(rows, f"{_KEY} end items mean_rating overlap roles verbs")


def agreement(study: Study) -> pd.DataFrame:
    """Table 5: the correlation of the first measure's scores with each other measure's."""
    rows = []
    for trial, (first, *others) in _best_systems(study):
        for other in others:
            rho = statistics.spearman(*(trial.scores[s][trial.shared] for s in (first, other)))
            rows.append(trial.key(first) | {"against": other.measure, "spearman": rho.value})
    return _frame(rows, f"{_KEY} against spearman")


def missing(study: Study) -> pd.DataFrame:
    """The words that keep items from being scored."""
    rows = []
    for trial in study.trials:
        for system in (study.headline(trial, model.name) for model in study.models):
            items = trial.ratings.items.assign(status=trial.statuses[system])
            lost = items[np.isnan(trial.scores[system])]
            status, verb = lost["status"], lost["verb"]
            at_fault = (status == "unknown_verb") | ((status == "phrase") & verb.str.contains(" "))
            word = lost["filler"].mask(at_fault, verb)
            word = word.mask(status == "no_prototype", verb + " (" + lost["role"] + ")")
            if study.of_word_pairs:
                word = verb + " ~ " + lost["filler"]
            if system.uses_context and system.combine != AS_EVENT:
                given = trial.ratings.given.agg(" / ".join, axis="columns")
                word = word.mask(status.isin(["unknown_given", "no_expectation"]), given)
            counts = lost.assign(word=word).groupby(["status", "word"]).size()
            rows += counts.reset_index(name="items").assign(**trial.key(system)).to_dict("records")
    return _frame(rows, "model dataset status word items")


TABLES: dict[str, Callable[[Study], pd.DataFrame]] = {
    "summary": summary,
    "scores": scores,
    "comparisons": comparisons,
    "baselines": against_baselines,
    "seen": by_seen,
    "people": people,
    "published": against_published,
    "roles": by_role,
    "errors": errors,
    "extremes": extremes,
    "agreement": agreement,
    "missing": missing,
}


def rivals(systems: list[System]) -> Iterator[tuple[System, System]]:
    """The pairs to test: for each option, its first value against the others, all else equal.

    Scores from the file meet every system of ours.
    """
    others = [system for system in systems if system.model == FROM_FILE]
    systems = [system for system in systems if system not in others]

    def options(system: System) -> dict[str, Any]:
        is_default = system.setting and system.has_default_setting
        columns = system.columns | {"prototype": system.prototype or "the built one"}
        return columns | ({"setting": "its default"} if is_default else {})

    firsts: dict[str, Any] = {}
    for system in reversed(systems):
        firsts |= {name: value for name, value in options(system).items() if value}
    for a, b in combinations(systems, 2):
        x, y = options(a), options(b)
        differing = [name for name in x if x[name] and y[name] and x[name] != y[name]]
        if len(differing) == 1 and x[differing[0]] == firsts[differing[0]]:
            yield a, b
    yield from product(systems, others)
    yield from combinations(others, 2)


def _best_systems(study: Study) -> Iterator[tuple[Trial, list[System]]]:
    """As in the paper: the first measure at its best, and the others at the same k."""
    for trial in study.rated:
        rho = {s: e.value for s, e in trial.estimates.items() if e.value is not None}
        ranked = sorted((s for s in rho if s.n in (None, study.plan.ns[-1])), key=lambda s: -rho[s])
        for model in study.models:
            best: list[System] = []
            for measure in study.plan.measures:
                k = best[0].k if best else None
                found = [s for s in ranked if (s.model, s.measure) == (model.name, measure)]
                best += [s for s in found if not (k and s.k) or s.k == k][:1]
            if best:
                yield trial, best


def _figures(study: Study) -> str:
    return "spearman accuracy" + " auc" * any(trial.ratings.labelled for trial in study.trials)


def _test(trial: Trial, a: System, b: System, test: Estimate) -> dict[str, Any]:
    named = {"dataset": trial.name, "system": str(a), "against": str(b)}
    return named | {"difference": test.value} | asdict(test)


def _with_own_columns(table: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Each item's other columns in its file, on the right. Those of one name are one column."""
    frames = {}
    for trial in study.trials:
        own = trial.ratings.own
        names = distinct_names([*table.columns, *own.columns])[table.shape[1] :]
        frames[trial.name] = own.set_axis(names, axis=1).set_axis(own.index + 1)
    own = pd.concat(frames, names=["dataset", "item"])
    return table.join(own, on=["dataset", "item"]) if own.size and len(table) else table


def _repeated(words: "pd.Series[str]") -> "pd.Series[int]":
    counts = words[words != ""].value_counts()
    return counts[counts > 1]


def _tally(counts: "pd.Series[int]") -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def _frame(rows: Iterable[Any], columns: str) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=columns.split()).reset_index(drop=True)
    types = dict.fromkeys(("k", "n", "overlap"), "Int64")
    types |= dict.fromkeys(
        ("spearman", "accuracy", "auc", "difference", "low", "high", "p"), "float64"
    )
    return frame.astype({name: kind for name, kind in types.items() if name in frame})
