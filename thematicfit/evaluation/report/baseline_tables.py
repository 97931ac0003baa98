"""The floor and the ceiling of a study: plain counts, and the raters' agreement."""

from thematicfit.evaluation.report.fit_tables import estimate_cell
from thematicfit.evaluation.report.labels import set_title, system_title
from thematicfit.evaluation.report.page import Cell, Row, Table, crossed, decimal, p_value
from thematicfit.evaluation.studies import baselines
from thematicfit.evaluation.studies.study import Study


def by_seen(study: Study) -> list[Table]:
    parts = [(t, name, part) for t in study.trials for name, part in baselines.parts(t)]
    if not parts:
        return []
    cells = {
        (system_title(study, system), place): Cell(decimal(part.estimate(system).value))
        for place, (trial, _, part) in enumerate(parts)
        for system in (*study.leading(trial), *trial.baselines)
    }
    rows = crossed(cells, range(len(parts)))
    sizes = (part.result(next(iter(part.scores)))["scored"] for _, _, part in parts)
    rows.append(["Items", *(Cell(f"{size:,}") for size in sizes)])
    note = (
        f"An item is seen if the corpus of {study.models[0].name} has its noun in its slot. "
        "A count says nothing about unseen items, so only a model can order those. "
        "--table seen has the intervals."
    )
    columns, groups = [name for _, name, _ in parts], [set_title(t) for t, _, _ in parts]
    return [Table("Seen and unseen items", ["System", *columns], rows, note, ["", *groups])]


def tests(study: Study) -> list[Table]:
    cells: dict[tuple[str, str], list[Cell]] = {}
    names: dict[str, None] = {}
    for trial, system, baseline, test in baselines.tests(study):
        cell = estimate_cell(test, signed=True)
        row = cells.setdefault((set_title(trial), system_title(study, system)), [])
        row.append(Cell(cell.text, cell.aside, p_value(test.p).strong))
        names[system_title(study, baseline)] = None
    rows: list[Row] = [[*key, *row] for key, row in cells.items()]
    note = "On all items, with 95% intervals. Bold is p < .05 in the paired test."
    columns = ["Rating set", "System", *(f"less {name}" for name in names)]
    return [Table("Differences from the baselines", columns, rows, note)] if rows else []


def ceilings(study: Study) -> list[Table]:
    rows: list[Row] = [
        [
            set_title(trial),
            Cell(f"{people.participants:,}" if people.participants else "–"),
            Cell(f"{people.ratings_an_item:.1f}"),
            *(Cell(decimal(x)) for x in (people.one_person, people.reliability, people.ceiling)),
        ]
        for trial in study.trials
        if (people := trial.ratings.people)
    ]
    columns = ["Rating set", "Raters", "Ratings an item", "One person", "Reliability", "Ceiling"]
    note = (
        "One person is a rater's ρ with the mean of the others, on average. Reliability is ρ "
        "between random halves of each item's ratings, stepped up by Spearman–Brown. Its root is "
        "the ceiling: the ρ that a perfect system could expect."
    )
    return [Table("Agreement among people", columns, rows, note)] if rows else []
