"""The sections of a priming or relations experiment, after Padó & Lapata (2003), section 3."""

import json
import re
from collections.abc import Hashable
from math import isnan
from typing import Any

from thematicfit.evaluation import statistics
from thematicfit.evaluation.experiments import analyses
from thematicfit.evaluation.experiments.distances import Space, Spaces
from thematicfit.evaluation.experiments.run import Design, Outcome, caveats, reasons
from thematicfit.evaluation.report import experiment_figures as figures
from thematicfit.evaluation.report.destination import EXPERIMENTS
from thematicfit.evaluation.report.experiment_figures import title
from thematicfit.evaluation.report.page import (
    Block,
    Card,
    Cards,
    Cell,
    Page,
    Section,
    Table,
    Text,
    command,
    decimal,
    interval,
    p_phrase,
    p_value,
    some_of,
)

Record = dict[Hashable, Any]
Rows = list[list[str | Cell]]

_QUESTIONS = {
    "priming": "Whether targets lie closer to related primes than to unrelated ones",
    "relations": "Whether the distance of two words shows how they relate",
}
_SHOWN_MODELS, _SHOWN_MISSING = 3, 40


def page(kind: str, outcome: Outcome, spaces: Spaces, design: Design) -> Page:
    names = [model.name for model in spaces.models]
    subject = ", ".join(names) if len(names) <= _SHOWN_MODELS else f"{len(names)} spaces"
    summary = dict(
        zip(outcome.distances, analyses.summary(outcome).to_dict("records"), strict=True)
    )
    best = max(summary, key=lambda space: summary[space]["eta_squared"])
    return Page(
        f"{EXPERIMENTS[kind]}: {subject}",
        f"{_QUESTIONS[kind]}, by the method of Padó & Lapata (2003).",
        [
            Section(
                "Results",
                [
                    _cards(outcome, summary, best),
                    figures.eta_squared(summary, spaces),
                    _anovas(outcome, summary, best),
                ],
            ),
            Section(
                "Conditions" if kind == "priming" else "Relations",
                [
                    figures.distances(outcome, best),
                    *([_pairwise(outcome)] if kind == "priming" else []),
                    _tukey(outcome, best),
                ],
            ),
            Section("As in the paper", [_independent(outcome)] if outcome.by_target else []),
            Section("Measured priming", _correlations(outcome)),
            Section("Coverage", _coverage(outcome, design)),
            Section("To repeat this", _settings(kind, outcome, spaces, design)),
        ],
    )


def _cards(outcome: Outcome, summary: dict[Space, Record], best: Space) -> Cards:
    row, conditions = summary[best], len(outcome.groups(best))
    test = [f"{_f_heading(row)} = {_f(row)}", p_phrase(row["p"])]
    label = "Highest η²" if len(summary) > 1 else "η²"
    reliable = sum(row["p"] < 0.05 for row in summary.values())
    left_out = f"{row['left_out']:,} left out"
    cards = [
        Card(label, decimal(row["eta_squared"], places=3), [title(best, summary), *test]),
        Card("Items", f"{outcome.n_items:,}", [f"in {conditions} conditions", left_out]),
    ]
    if len(summary) > 1:
        cards.append(Card("Reliable effects", f"{reliable} of {len(summary)}", ["at p < .05"]))
    return Cards(cards)


def _anovas(outcome: Outcome, summary: dict[Space, Record], best: Space) -> Table:
    tests = {_space(row): row for row in analyses.comparisons(outcome).to_dict("records")}
    rows: Rows = []
    for space, row in summary.items():
        eta = Cell(decimal(row["eta_squared"], places=3), _range(row), strong=space == best)
        rows.append([title(space, summary), eta, Cell(_f(row)), p_value(row["p"])])
        if test := tests.get(space):
            rows[-1] += _difference(test)
        elif tests:
            rows[-1] += [Cell(""), Cell("")]
    columns = ["Space", "η²", _f_heading(summary[best]), "p"]
    note = "η² is the share of the variance in distance that the condition accounts for."
    if outcome.by_target:
        note += " Conditions are compared within each target, and p has the Greenhouse–Geisser"
        note += " correction."
    if tests:
        columns += [f"η² against {title(next(iter(summary)), summary)}", "p"]
        note += (
            " Two spaces are compared on the same resamples, with no correction for their number."
        )
    kind = "Repeated-measures" if outcome.by_target else "One-way"
    note = " ".join([note, *caveats(outcome)])
    return Table(f"{kind} analyses of variance", columns, rows, note)


def _pairwise(outcome: Outcome) -> Table:
    rows: dict[Space, list[str | Cell]] = {}
    headings = {}
    for row in analyses.pairwise(outcome).to_dict("records"):
        headings[f"{row['condition']} − {row['against']}"] = ["distance", _f_heading(row), "p"]
        difference = Cell(decimal(row["difference"], signed=True, places=3))
        rows.setdefault(_space(row), []).extend([difference, Cell(_f(row)), p_value(row["p"])])
    note = "Priming shows as a negative difference from the unrelated primes. F is the square of"
    note += " the paired t. p is not corrected for the number of tests."
    return _grouped("Paired comparisons by target", headings, rows, note)


def _independent(outcome: Outcome) -> Table:
    rows: dict[Space, list[str | Cell]] = {}
    headings = {}
    for row in analyses.independent(outcome).to_dict("records"):
        name = f"{row['condition']} − {row['against']}" if row["against"] else "all conditions"
        headings[name] = [_f_heading(row), "p"]
        rows.setdefault(_space(row), []).extend([Cell(_f(row)), p_value(row["p"])])
    note = "These ignore that the conditions share their targets. Use them only to compare with"
    note += " the paper's figures."
    return _grouped("Conditions as independent groups (the paper's Table 2)", headings, rows, note)


def _grouped(
    caption: str, headings: dict[str, list[str]], rows: dict[Space, list[str | Cell]], note: str
) -> Table:
    """A row a space, with a group of columns for each test."""
    return Table(
        caption,
        ["Space", *(column for columns in headings.values() for column in columns)],
        [[title(space, rows), *cells] for space, cells in rows.items()],
        note,
        ["", *(name for name, columns in headings.items() for _ in columns)],
    )


def _tukey(outcome: Outcome, best: Space) -> Table:
    tests = analyses.tukey(outcome.only(best)).sort_values("p", kind="stable")
    rows: Rows = [
        [row["condition"], row["against"], *_difference(row)] for row in tests.to_dict("records")
    ]
    return Table(
        f"Tukey's test{' by target' * outcome.by_target} in {title(best, outcome.distances)}",
        ["Condition", "Against", "Difference in distance", "p"],
        rows,
        "p and the 95% intervals allow for the number of comparisons.",
    )


def _correlations(outcome: Outcome) -> list[Block]:
    found = analyses.correlations(outcome)
    effects = [re.sub(r"(?i)\W+priming$", "", str(name)) for name in outcome.effects]
    blocks: list[Block] = []
    for predictor, heading, sign in (
        ("distance", "With the direct prime's distance", "negative"),
        ("gain", "With how much closer the direct prime is than the unrelated one", "positive"),
    ):
        rows: dict[Space, list[str | Cell]] = {}
        for row in found[found["predictor"] == predictor].to_dict("records"):
            cell = Cell(decimal(row["pearson"], signed=True), strong=row["p"] < 0.05)
            rows.setdefault(_space(row), [title(_space(row), outcome.distances)]).append(cell)
        note = f"Pearson's r, {sign} if closer primes help more. Bold is p < .05, uncorrected."
        if rows:
            blocks.append(Table(heading, ["Space", *effects], list(rows.values()), note))
    return blocks


def _coverage(outcome: Outcome, design: Design) -> list[Block]:
    text = f"Every space is judged on the same {outcome.n_items:,} items."
    text += f" Left out: {reasons(outcome.left_out)}."
    if outcome.drawn:
        text += f" Unrelated primes drawn from other items: {outcome.drawn:,}, seed {design.seed}."
    rows: Rows = []
    for status, lost in outcome.unusable.groupby("status")["word"]:
        words = sorted(set(lost))
        rows.append([str(status), Cell(f"{len(words):,}"), some_of(words, _SHOWN_MISSING)])
    table = Table("Words that kept items out", ["Status", "Count", "Words"], rows)
    return [Text(text), table] if rows else [Text(text)]


def _settings(kind: str, outcome: Outcome, spaces: Spaces, design: Design) -> list[Block]:
    values = [
        *(("--model", model.fingerprint) for model in spaces.models),
        ("--measure", ",".join(spaces.measures)),
        ("--n", str(spaces.n) if "wo" in spaces.measures else ""),
        ("--setting", spaces.setting),
        ("--min-frequency", f"{design.min_frequency:g}"),
        ("--seed", str(design.seed) if kind == "priming" or design.distinct_words else ""),
        ("--only", ",".join(design.only)),
        *(("--rename", f"{old}={new}") for old, new in design.rename.items()),
        *design.reading.as_arguments(),
    ]
    words = ["experiment", kind, *(sheet.source for sheet in outcome.sheets)]
    # Of several models' recipes, only the keys in which they differ are shown.
    recipes = [model.recipe for model in spaces.models]
    same = {k for k, v in recipes[0].items() if recipes[1:] and all(r.get(k) == v for r in recipes)}
    models = [
        [model.name, model.fingerprint, model.corpus, json.dumps(own, ensure_ascii=False)]
        for model in spaces.models
        for own in [{key: value for key, value in model.recipe.items() if key not in same}]
    ]
    files = [[sheet.source, sheet.checksum[:16]] for sheet in outcome.sheets]
    words += ["--chains"] * design.chains + ["--distinct-words"] * design.distinct_words
    return [
        command(words, values, f"{kind}.html"),
        Text(
            f"Intervals of η² draw {statistics.RESAMPLES:,} resamples of the {outcome.units}, with "
            f"seed {statistics.SEED}. For cosine, Jaccard and WO the distance is 1 less the score."
        ),
        Table(
            "Models",
            ["Model", "Fingerprint", "Corpus", f"Recipe{', where they differ' * bool(same)}"],
            models,
        ),
        Table("Items", ["File", "SHA-256 begins"], files),
    ]


def _space(row: Record) -> Space:
    return Space(row["model"], row["measure"])


def _difference(test: Record) -> list[Cell]:
    return [
        Cell(decimal(test["difference"], signed=True, places=3), _range(test)),
        p_value(test["p"]),
    ]


def _f_heading(row: Record) -> str:
    return f"F({row['df1']}, {row['df2']:,})"


def _f(row: Record) -> str:
    return "–" if isnan(row["f"]) else f"{row['f']:.2f}"


def _range(row: Record) -> str:
    return interval(row["low"], row["high"], places=3)
