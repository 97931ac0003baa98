"""The `experiment` commands."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from thematicfit import defaults
from thematicfit.cli.evaluate import report_options, show_frame
from thematicfit.cli.file_options import decimal_option, reading_options
from thematicfit.cli.options import (
    INPUT_FILE,
    Whole,
    announce,
    list_option,
    pass_store,
    together,
)
from thematicfit.cli.output import format_option
from thematicfit.cli.similarity import MEASURES, vector_options
from thematicfit.evaluation.report.destination import EXPERIMENTS, Destination, Reporting

if TYPE_CHECKING:
    from thematicfit import Store
    from thematicfit.jobs.experiment import Experimenting

TABLES = (
    *("summary", "means", "pairwise", "tukey", "independent"),
    *("comparisons", "correlations", "distances", "missing"),
)
_options = together(
    click.argument(
        "files",
        nargs=-1,
        required=True,
        metavar="FILE...",
        type=INPUT_FILE,
    ),
    list_option(
        "--model", "models", help="Names or fingerprints. Several are compared with the first."
    ),
    list_option("--measure", help=MEASURES),
    vector_options,
    click.option(
        "--min-frequency",
        type=click.FloatRange(0),
        metavar="N",
        default=defaults.EXPERIMENT_MIN_FREQUENCY,
        show_default=True,
        help="Leave out items with a rarer word. Try 20 on a small corpus.",
    ),
    click.option(
        "--seed",
        type=Whole(0),
        metavar="N",
        default=defaults.EXPERIMENT_SEED,
        show_default=True,
        help="For drawing unrelated primes, or pairs with distinct words.",
    ),
    reading_options,
    decimal_option,
    click.option(
        "--table",
        type=click.Choice(TABLES, case_sensitive=False),
        help="What to print. Default: summary.",
    ),
    format_option,
    report_options,
)


def _renamings(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in text for text in given):
        raise click.BadParameter("write OLD=NEW, as in bpa=phrasal")
    renamed = {old: new for old, _, new in (text.partition("=") for text in given)}
    if len(renamed) < len(set(given)):
        raise click.BadParameter("a relation is renamed twice")
    return renamed


def _run(
    store: "Store",
    kind: str,
    follow_up: str,
    files: Sequence[Path],
    models: Sequence[str | None],
    table: str | None,
    output_format: str,
    report: Path | None,
    reporting: Reporting,
    **options: Unpack["Experimenting"],
) -> None:
    from thematicfit.jobs.experiment import experiment

    if has_report := report or reporting["figures"]:
        Destination.of(report, **reporting).check([EXPERIMENTS[kind]])
    chosen = [announce(store.model(name).pinned()) for name in models or [None]]
    result = experiment(chosen, kind, files, **options)
    show_frame(result.table(table) if table else result, output_format)
    if output_format == "table" and not table:
        for name in ("means", follow_up) if len(result) == 1 else ("comparisons",):
            click.echo()
            show_frame(result.table(name), output_format)
    if has_report:
        result.report(report, **reporting)


@click.group()
def experiment() -> None:
    """Run the experiments of Padó & Lapata (2003) on your items."""


together(
    experiment.command(
        "priming",
        help="""Are targets closer to their direct and mediated primes than to unrelated ones?

        A FILE has a column `target` and any of `direct`, `mediated` and `unrelated`. Several files
        are joined by target. The default measure is cosine.""",
    ),
    click.option(
        "--chains", is_flag=True, help="Take as mediated prime a prime of the direct prime."
    ),
    _options,
    pass_store,
)(partial(_run, kind="priming", follow_up="pairwise"))

together(
    experiment.command(
        "relations",
        help="""Does the distance within a word pair depend on its lexical relation?

        A FILE has the columns `word1`, `word2` and `relation`. The default measure is skew.""",
    ),
    list_option("--only", help="Keep these relations."),
    click.option(
        "--rename",
        metavar="OLD=NEW",
        multiple=True,
        callback=_renamings,
        help="Rename a relation, or merge it into another. Repeat it for more.",
    ),
    click.option(
        "--distinct-words", is_flag=True, help="Leave out pairs until no two share a word."
    ),
    _options,
    pass_store,
)(partial(_run, kind="relations", follow_up="tukey"))
