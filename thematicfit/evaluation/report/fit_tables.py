"""The tables of a thematic fit study, laid out for reading."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from thematicfit.evaluation.report.labels import measure_title, set_title, system_title
from thematicfit.evaluation.report.page import (
    Cell,
    Row,
    Table,
    crossed,
    decimal,
    interval,
    p_phrase,
    p_value,
    some_of,
)
from thematicfit.evaluation.statistics import Estimate
from thematicfit.evaluation.studies import published, results
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.evaluation.studies.systems import System

_ELSEWHERE = "Published, from other corpora"
_MOST_WORDS = 150


def correlations(study: Study) -> list[Table]:
    cells = {
        (system_title(study, system), trial.name): estimate_cell(trial.estimates[system])
        for trial in study.trials
        for system in study.leading(trial)
    }
    notes = [
        f"{set_title(trial)}: {note}."
        for trial in study.trials
        for note in dict.fromkeys(estimate.note for estimate in trial.estimates.values())
        if note
    ]
    if any(trial.ratings.paired for trial in study.trials):
        notes.append("Pairs show accuracy, with ties and unscored pairs counted as half.")
    if labelled := [set_title(trial) for trial in study.trials if trial.ratings.labelled]:
        notes.append(f"For {', '.join(labelled)}, the figure is the AUC.")
    rows = _cross(cells, study.trials)
    return [Table("Results with 95% intervals", _headings(study.trials), rows, " ".join(notes))]


def label_accuracies(study: Study) -> list[Table]:
    trials = [trial for trial in study.trials if trial.ratings.labelled]
    cells = {
        (system_title(study, system), trial.name): Cell(decimal(trial.result(system)["accuracy"]))
        for trial in trials
        for system in study.leading(trial)
    }
    note = "The highest scores count as good fits, as many as the set has of that label."
    rows = _cross(cells, trials)
    return _table("Accuracy on labels", _headings(trials), rows, note)


def comparisons(study: Study) -> list[Table]:
    rows: list[Row] = [
        [
            *(set_title(trial), system_title(study, a), system_title(study, b)),
            *(estimate_cell(test, signed=True), p_value(test.p)),
        ]
        for trial in study.trials
        for a, b in results.rivals(study.leading(trial))
        for test in [trial.difference(a, b)]
    ]
    note = (
        f"Systems are compared on the same resampled {study.resampled}"
        f"{'' if study.of_word_pairs else ', pairs by a sign test'}. "
        "Bold is p < .05, two-sided and not corrected for the number of tests."
    )
    return _table(
        "Paired tests", ["Rating set", "System", "Against", "Difference", "p"], rows, note
    )


def coverage(study: Study) -> list[Table]:
    def share(trial: Trial, model: str) -> Cell:
        covered = trial.covered(study.headline(trial, model))
        return Cell(f"{covered.mean():.0%}", f"{covered.sum():,} of {len(covered):,}")

    rows: list[Row] = [[m.name, *(share(t, m.name) for t in study.trials)] for m in study.models]
    rows += _published(study.trials, lambda _, result: Cell(f"{result.coverage:.0%}"))
    title = "Items scored" if study.of_word_pairs else "Items scored (the paper's Table 2)"
    return [Table(title, _headings(study.trials), rows)]


def grid(study: Study) -> list[Table]:
    plan, trials = study.plan, study.rated
    if not (plan.is_grid and trials):
        return []
    shown = {t.name: [s for s in t.scores if s.n in (None, plan.ns[-1])] for t in trials}
    settings = {
        name: list(dict.fromkeys(s.setting for s in systems if s.setting))
        for name, systems in shown.items()
    }

    def cells(trial: Trial, line: System) -> list[Cell]:
        values = {s: trial.spearman(s) for s in shown[trial.name]}
        known = [value for value in values.values() if value is not None] or [0]
        low, high = min(known), max(known)
        alike = (s for s in values if _grid_row(s) == _grid_row(line))
        line = next(alike, line)
        wanted = [replace(line, setting=setting) for setting in settings[trial.name]]
        return [
            Cell(
                decimal(value),
                strong=value == high,
                shade=0 if value is None else (value - low) / (high - low or 1),
                span=1 if line.setting else len(wanted),
            )
            for value in map(values.get, wanted if line.setting else [line])
        ]

    rows: list[Row] = []
    lines = {_grid_row(s): s for systems in shown.values() for s in systems}.values()
    for line in (s for model in study.models for s in lines if s.model == model.name):
        if len(study.models) > 1 and line.model not in rows:
            rows.append(line.model)
        label = measure_title(line.measure) + (f", k = {line.k}" if line.k else "")
        label += f", {line.variant}" if line.variant else ""
        rows.append([label, *(cell for trial in trials for cell in cells(trial, line))])
    rows += _published(
        trials,
        lambda trial, result: Cell(decimal(result.spearman), span=len(settings[trial.name])),
        lambda trial: Cell("", span=len(settings[trial.name])),
    )
    return [
        Table(
            f"Spearman's ρ by fillers and setting, at n = {plan.ns[-1]} (the paper's Table 3)",
            ["System", *(setting for trial in trials for setting in settings[trial.name])],
            rows,
            "Darker is higher within a rating set, and bold is its highest. That one was picked "
            "with the ratings in view, so it flatters the model.",
            ["", *(set_title(trial) for trial in trials for _ in settings[trial.name])],
        )
    ]


def _grid_row(system: System) -> tuple[object, ...]:
    return system.model, system.measure, system.k, system.variant


def against_published(study: Study) -> list[Table]:
    found = results.against_published(study)
    trials = [trial for trial in study.trials if trial.name in set(found["dataset"])]
    rows: list[Row] = []
    for model, tests in found.groupby("model", sort=False):
        system = study.headline(trials[0], str(model))
        rows.append(f"{system_title(study, system)} minus the published figure")
        cells = {}
        for test in tests.to_dict("records"):
            p, difference = test["p"], decimal(test["difference"], signed=True)
            cell = Cell(difference, p_phrase(p), p_value(p).strong)
            cells[test["against"], test["dataset"]] = cell
        rows += _cross(cells, trials)
    note = (
        "Fisher's r-to-z, as in the paper. It takes items as independent, and the corpora differ, "
        "so it does not compare methods alone."
    )
    return _table("Differences from published figures", _headings(trials), rows, note)


def by_role(study: Study) -> list[Table]:
    parts = [(t, role, rows) for t in study.rated for role, rows in t.by_role.items()]
    cells = {
        (system_title(study, system), place): estimate_cell(trial.correlation(system, rows))
        for place, (trial, _, rows) in enumerate(parts)
        for system in study.leading(trial)
    }
    rows = crossed(cells, range(len(parts)))
    columns, groups = [role for _, role, _ in parts], [set_title(t) for t, _, _ in parts]
    return _table("Spearman's ρ by role", ["System", *columns], rows, "", ["", *groups])


def errors(study: Study) -> list[Table]:
    rows: list[Row] = []
    for name, of_set in results.errors(study).groupby("dataset", sort=False):
        rows.append(_title(study, name))
        for end in of_set.sort_values("end", kind="stable").to_dict("records"):
            rating = Cell(f"{end['mean_rating']:.2f}")
            overlap = Cell("–" if pd.isna(end["overlap"]) else str(end["overlap"]))
            which = f"{end['end']} {end['items']}"
            rows.append([which, _options(study, end), rating, overlap, end["roles"], end["verbs"]])
    note = (
        "The items whose ranks by score and by rating are closest, and those furthest apart. "
        "The first measure is at its best options and the others at the same k. "
        "Overlap counts the items that another measure has at the same end."
    )
    columns = ["Items", "System", "Mean rating", "Overlap", "Roles", "Commonest verbs"]
    return _table("The best and worst predicted items (the paper's Table 4)", columns, rows, note)


def agreement(study: Study) -> list[Table]:
    rows: list[Row] = [
        [
            *(_title(study, row["dataset"]), _options(study, row)),
            *(measure_title(row["against"]), Cell(decimal(row["spearman"]))),
        ]
        for row in results.agreement(study).to_dict("records")
    ]
    title = "How far the measures agree with each other (the paper's Table 5)"
    return _table(title, ["Rating set", "System", "Against", "Spearman's ρ"], rows)


def missing(study: Study) -> list[Table]:
    rows: list[Row] = []
    found = results.missing(study).groupby(["dataset", "model", "status"], sort=False)
    for (name, model, status), words in found:
        listed = some_of(words["word"].tolist(), _MOST_WORDS)
        count = Cell(f"{words['items'].sum():,}")
        rows.append([_title(study, name), str(model), str(status), count, listed])
    return _table("Missing words", ["Rating set", "Model", "Status", "Items", "Words"], rows)


def _table(
    title: str, columns: Sequence[str], rows: list[Row], note: str = "", groups: Sequence[str] = ()
) -> list[Table]:
    return [Table(title, columns, rows, note, groups)] if rows else []


def estimate_cell(estimate: Estimate, *, signed: bool = False) -> Cell:
    return Cell(decimal(estimate.value, signed=signed), interval(estimate.low, estimate.high))


def _headings(trials: Sequence[Trial]) -> list[str]:
    return ["System", *map(set_title, trials)]


def _cross(cells: dict[tuple[str, str], Cell], trials: Sequence[Trial]) -> list[Row]:
    return crossed(cells, [trial.name for trial in trials])


def _published(
    trials: Sequence[Trial],
    cell: Callable[[Trial, published.Published], Cell],
    blank: Callable[[Trial], Cell] = lambda _: Cell(""),
) -> list[Row]:
    found = [(trial, published.results(trial.ratings)) for trial in trials]
    if not any(figures for _, figures in found):
        return []
    rows: list[Row] = [
        [
            name,
            *(cell(trial, figures[name]) if figures else blank(trial) for trial, figures in found),
        ]
        for name in published.SYSTEMS
    ]
    return [_ELSEWHERE, *rows]


def _title(study: Study, name: object) -> str:
    return next(set_title(trial) for trial in study.trials if trial.name == name)


def _options(study: Study, row: Any) -> str:
    parts = [
        row["model"] if len(study.models) > 1 else None,
        measure_title(row["measure"]),
        None if pd.isna(row["k"]) else f"k = {row['k']}",
        row["setting"],
    ]
    return ", ".join(part for part in parts if isinstance(part, str))
