"""The sections of a thematic fit study, after sections 4 and 5 of Santus et al. (2017)."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from thematicfit.evaluation import statistics
from thematicfit.evaluation.files.datasets import LICENCE
from thematicfit.evaluation.report import baseline_tables, fit_figures, fit_tables
from thematicfit.evaluation.report.destination import FIT, WORD_PAIRS
from thematicfit.evaluation.report.labels import set_title, system_title
from thematicfit.evaluation.report.page import (
    Block,
    Card,
    Cards,
    Cell,
    Code,
    Page,
    Section,
    Table,
    Text,
    command,
    decimal,
    interval,
)
from thematicfit.evaluation.studies import caveats
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.tables.options import FileOptions

_OF_FIT = (
    "How closely the scores follow human judgments of verbs, roles and fillers, by the "
    "method of Santus, Chersoni, Lenci & Blache (2017)."
)
_OF_WORD_PAIRS = (
    "How closely the scores follow human judgments of word pairs. Distances are negated, "
    "so a higher ρ is always better."
)
_OF_SENTENCES = (
    "How closely the ratings of whole sentences follow human judgments. A sentence is "
    "parsed, and rated as its least plausible event."
)


class Slot(NamedTuple):
    model: str
    verb: str
    role: str
    fillers: Sequence[str]
    features: Sequence[str]


def page(study: Study, slots: Sequence[Slot], options: FileOptions, run: int | None) -> Page:
    kind, subtitle = FIT, _OF_FIT
    if study.of_word_pairs:
        kind, subtitle = WORD_PAIRS, _OF_WORD_PAIRS
    elif study.of_sentences:
        subtitle = _OF_SENTENCES
    sections = [
        Section("Results", _results(study)),
        Section("Caveats", [*map(Text, caveats.all_of(study))]),
        *(_sections_on_slots(study, slots) if study.has_slots else ()),
        Section("Coverage", [*fit_tables.coverage(study), *fit_tables.missing(study)]),
        Section("To repeat this", _settings(study, slots, options, run)),
    ]
    names = ", ".join(model.name for model in study.models)
    return Page(f"{kind}: {names}", subtitle, sections)


def _sections_on_slots(study: Study, slots: Sequence[Slot]) -> list[Section]:
    errors = [*fit_tables.errors(study), *fit_tables.agreement(study)]
    return [
        Section("Baselines", [*baseline_tables.by_seen(study), *baseline_tables.tests(study)]),
        Section("Fillers, settings and n", [*fit_tables.grid(study), *fit_figures.by_n(study)]),
        Section("Roles", [*fit_figures.by_n_and_role(study), *fit_tables.by_role(study)]),
        Section("Errors", [*fit_figures.scatter(study), *errors]),
        Section("Prototypes", _prototypes(study, slots)),
    ]


def _results(study: Study) -> list[Block]:
    cards = [_card(study, trial, model.name) for model in study.models for trial in study.trials]
    text = "Every system is judged on the same items: those that all of them score."
    if study.plan.is_grid:
        text += " These figures are for fixed options, not for the best of the grid."
    return [
        Cards(cards),
        Text(text),
        *fit_figures.intervals(study),
        *fit_tables.correlations(study),
        *baseline_tables.ceilings(study),
        *fit_tables.label_accuracies(study),
        *fit_tables.comparisons(study),
        *fit_tables.against_published(study),
        *([] if study.has_slots else fit_figures.scatter(study)),
    ]


def _card(study: Study, trial: Trial, model: str) -> Card:
    system = study.headline(trial, model)
    row, paired = trial.result(system), trial.ratings.paired
    name = {"spearman": "ρ", "auc": "AUC", "accuracy": "accuracy"}[trial.figures[0]]
    return Card(
        set_title(trial),
        decimal(trial.estimates[system].value),
        [
            f"{name}: {row['note']}"
            if row["note"]
            else f"{name} {interval(row['low'], row['high'])}",
            f"{row['scored']:,} of {row['items']:,} {'pairs' if paired else 'items'}",
            f"{system_title(study, system)} {system.options}",
        ],
    )


def _prototypes(study: Study, slots: Sequence[Slot]) -> list[Block]:
    rows = [
        [
            (f"{slot.model}: " if len(study.models) > 1 else "") + f"{slot.verb}, {slot.role}",
            ", ".join(slot.fillers),
            # A word joiner keeps a label such as obj-1:slice-v on one line.
            ", ".join(feature.replace("-", "-\u2060") for feature in slot.features),
        ]
        for slot in slots
    ]
    title = "Typical fillers and what they share (the paper's Table 1)"
    note = "obj-1:slice-v reads “is the object of slice”."
    return [Table(title, ["Slot", "Typical fillers", "Top features"], rows, note)] if rows else []


def _settings(
    study: Study, slots: Sequence[Slot], options: FileOptions, run: int | None
) -> list[Block]:
    models = [
        [m.name, m.fingerprint, m.corpus, json.dumps(m.recipe, ensure_ascii=False)]
        for m in study.models
    ]
    sets: list[list[str | Cell]] = [
        [
            set_title(trial),
            Cell(f"{len(trial.gold):,}"),
            trial.ratings.checksum[:16],
            f"{trial.published.citation}." if trial.published else trial.ratings.source,
        ]
        for trial in study.trials
    ]
    licence = f"The published sets are under {LICENCE}." * any(t.published for t in study.trials)
    method = (
        f"Intervals and paired tests draw {statistics.RESAMPLES:,} resamples of the "
        f"{study.resampled}, with seed {statistics.SEED}. A model's fingerprint depends only on "
        "its content."
    )
    return [
        _command(study, slots, options),
        Text(method + (f" The scores are stored as run {run}." if run else "")),
        Table("Models", ["Model", "Fingerprint", "Corpus", "Recipe"], models),
        Table("Rating sets", ["Rating set", "Items", "SHA-256 begins", "Source"], sets, licence),
    ]


def _command(study: Study, slots: Sequence[Slot], options: FileOptions) -> Code:
    plan = study.plan
    values = [
        *(("--model", model.fingerprint) for model in study.models),
        ("--measure", ",".join(plan.measures)),
        ("--k", not study.of_word_pairs and ",".join(map(str, plan.ks))),
        ("--n", ",".join(map(str, plan.ns))),
        ("--setting", ",".join(plan.settings)),
        ("--combine", ",".join(plan.combines)),
        *(("--prototype", prototype.name) for prototype in plan.prototypes),
        *options.as_arguments(),
        *(("--slot", slot) for slot in dict.fromkeys(f"{s.verb}:{s.role}" for s in slots)),
    ]
    sets = [t.published.name if t.published else t.ratings.source for t in study.trials]
    return command(
        ["evaluate", *sets, *["--grid"] * plan.is_grid, *["--pairs"] * options.pairs], values
    )
