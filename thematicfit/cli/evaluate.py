"""The `evaluate` command."""

from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from thematicfit import defaults
from thematicfit.cli.file_options import decimal_option, table_options
from thematicfit.cli.options import (
    POSITIVE,
    announce,
    gathered,
    list_option,
    pass_store,
    together,
)
from thematicfit.cli.output import format_option, show
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.evaluation.report.destination import (
    FIGURE_FORMATS,
    FIT,
    WORD_PAIRS,
    Destination,
    Reporting,
)

if TYPE_CHECKING:
    import pandas as pd

    from thematicfit import Store
    from thematicfit.jobs.evaluate import Evaluating, Evaluation

TABLES = (
    *("summary", "scores", "comparisons", "baselines", "seen", "people", "published"),
    *("roles", "errors", "extremes", "agreement", "missing"),
)
report_options = together(
    click.option(
        "--report",
        metavar="FILE.html",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write a page of tables and plots.",
    ),
    click.option(
        "--figures",
        metavar="FOLDER",
        type=click.Path(file_okay=False, path_type=Path),
        help="Save the plots here.",
    ),
    click.option(
        "--figure-format",
        type=click.Choice(FIGURE_FORMATS, case_sensitive=False),
        default="svg",
        show_default=True,
        help="Of the saved plots.",
    ),
    click.option(
        "--replace", is_flag=True, help="Overwrite a file that is no report of this kind."
    ),
    gathered("reporting", *Reporting.__annotations__),
)
_BARS = ("spearman", "accuracy", "auc", "coverage")


def _slots(_context: object, _option: object, given: tuple[str, ...]) -> list[tuple[str, str]]:
    if not all(":" in slot for slot in given):
        raise click.BadParameter("write VERB:ROLE, as in eat:instrument")
    return [(verb, role) for verb, _, role in (slot.partition(":") for slot in given)]


@click.command()
@click.argument("datasets", nargs=-1, required=True, metavar="DATASET...")
@list_option("--model", help="Names or fingerprints. Several are compared, as in a,b.")
@list_option(
    "--measure",
    help="Also count, pmi or frequency. Default: wo, or cosine for word pairs.",
)
@list_option("--k", of=POSITIVE, help=f"Fillers in a prototype. Default: {defaults.K}.")
@list_option("--n", of=POSITIVE, help=f"Features compared. Default: {defaults.N}.")
@list_option("--setting", help="so, prep or all. Default: each role's own.")
@list_option("--combine", help="For items in context: product (default), sum or none.")
@list_option("--prototype", help="Curated ones, each judged beside its slot's built one.")
@list_option("--compare", help="Columns with others' scores; -NAME if lower is better.")
@click.option("--grid", is_flag=True, help="WO and cosine at every k, n and setting of the paper.")
@table_options
@decimal_option
@click.option("--positive", metavar="LABEL", help="Of two labels, the one for a good fit.")
@click.option("--pairs", is_flag=True, help="Give the accuracy on the items' minimal pairs.")
@click.option(
    "--table",
    type=click.Choice(TABLES, case_sensitive=False),
    help="What to print. Default: summary.",
)
@format_option
@report_options
@click.option(
    "--slot",
    "slots",
    metavar="VERB:ROLE",
    multiple=True,
    callback=_slots,
    help="A slot whose prototype the report shows. Repeat it for more.",
)
@click.option(
    "--min-spearman", metavar="X", type=click.FloatRange(-1, 1), help="Exit 1 if any ρ is lower."
)
@click.option(
    "--min-accuracy", metavar="X", type=click.FloatRange(0, 1), help="For pairs and labels."
)
@click.option("--min-auc", metavar="X", type=click.FloatRange(0, 1), help="For labels.")
@click.option(
    "--min-coverage",
    metavar="X",
    type=click.FloatRange(0, 1),
    help="The same for the share scored.",
)
@click.option("--save/--no-save", default=True, help="Store the run and ratings. Default: yes.")
@pass_store
@gathered("bars", *(f"min_{name}" for name in _BARS))
def evaluate(
    store: "Store",
    datasets: tuple[str, ...],
    model: list[str | None],
    table: str | None,
    output_format: str,
    report: Path | None,
    reporting: Reporting,
    bars: dict[str, float | None],
    slots: list[tuple[str, str]],
    **options: Unpack["Evaluating"],
) -> None:
    """Compare scores with human ratings.

    A DATASET is a file, a stored rating set, or one of the published sets pado, mcrae,
    instruments, locations and bicknell, which are downloaded on first use. A file may
    also rate whole events, sentences, or the similarity of word pairs.
    """
    from thematicfit.jobs.evaluate import evaluate

    if has_report := report or reporting["figures"]:
        Destination.of(report, **reporting).check([FIT, WORD_PAIRS])
    elif slots:
        raise UsageError("--slot chooses what a report shows. Add --report FILE.html.")
    chosen = [announce(store.model(name).pinned()) for name in model or [None]]
    result = evaluate(chosen, datasets, **options)

    show_frame(result.table(table) if table else result, output_format)
    if output_format == "table" and not table and len(tests := result.table("comparisons")):
        click.echo()
        show_frame(tests, output_format)
    if has_report:
        result.report(report, slots=slots, **reporting)
    set_bars = {name.removeprefix("min_"): bar for name, bar in bars.items() if bar is not None}
    _check_bars(result, set_bars)


def show_frame(frame: "pd.DataFrame", output_format: str) -> None:
    from thematicfit.query.frames import to_table

    if output_format == "table" and len(frame):
        frame = frame.dropna(axis="columns", how="all")
    show(*to_table(frame), output_format)


def _check_bars(summary: "Evaluation", bars: dict[str, float]) -> None:
    """A correlation that could not be computed fails, and so does a bar that applies to nothing."""
    from thematicfit.evaluation.studies.systems import FROM_FILE

    failures = []
    for name, bar in bars.items():
        sets = [key for key, names in summary.statistics.items() if name in (*names, "coverage")]
        if not sets:
            raise UsageError(f"--min-{name} applies to none of these rating sets.")
        rows = summary[summary["dataset"].isin(sets) & (summary["model"] != FROM_FILE)]
        for row in rows[~(rows[name] >= bar)].to_dict("records"):
            value = row[name]
            found = (row["note"] or f"no {name}") if isnan(value) else f"{name} is {value:.4f}"
            system = f"{row['model']} {row['measure']} on {row['dataset']}"
            failures.append(f"{system}: {found}, but --min-{name} is {bar:g}.")
    if failures:
        raise ThematicFitError("\n".join(dict.fromkeys(failures)))
