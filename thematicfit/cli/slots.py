"""Commands that look into one slot: `explain`, `fillers`, `suggest` and `senses`."""

from pathlib import Path
from typing import Unpack

import click

from thematicfit import Model, defaults
from thematicfit.cli.file_options import READING, reading_options
from thematicfit.cli.options import (
    INPUT_FILE,
    Whole,
    all_words_option,
    gathered,
    k_option,
    pass_model,
    score_options,
    top_option,
)
from thematicfit.cli.output import format_option, show, show_answer
from thematicfit.progress import log
from thematicfit.query import scores, slots
from thematicfit.query.options import Scoring, Suggesting
from thematicfit.tables.options import FileOptions, Reading


@click.command()
@click.argument("verb")
@click.argument("role")
@click.argument("filler")
@click.option(
    "--top",
    type=Whole(0),
    metavar="N",
    help=f"Rows to show; 0 shows all. Default: {defaults.TOP} in a table, else all.",
)
@score_options
@format_option
@pass_model
def explain(
    model: Model,
    verb: str,
    role: str,
    filler: str,
    top: int | None,
    output_format: str,
    **options: Unpack[Scoring],
) -> None:
    """Show what makes up a score: for WO, the shared features."""
    if top is None and output_format == "table":
        top = defaults.TOP
    explanation = scores.explain(model, verb, role, filler, None, **options).logged()
    columns, rows = explanation
    shown = rows[: top or None]
    show(columns, shown, output_format)
    if len(shown) < len(rows):
        total = sum(explanation.column("contribution"))
        log.info(
            "%d of %d rows, which sum to %.6f. --top 0 shows all.", len(shown), len(rows), total
        )


@click.command()
@click.argument("verb")
@click.argument("role")
@top_option(defaults.TOP)
@all_words_option
@format_option
@pass_model
def fillers(
    model: Model, verb: str, role: str, top: int | None, all_words: bool, output_format: str
) -> None:
    """List the nouns most typical of a role in the corpus, by PLMI."""
    columns, rows = slots.fillers(model, verb, role, top, all_words=all_words).logged()
    if output_format == "table" and "label" in columns:
        columns = columns[:-2]
        rows = [(rank, label, count, plmi) for rank, _, count, plmi, _, label in rows]
    show(columns, rows, output_format)


@click.command()
@click.argument("verb")
@click.argument("role")
@top_option(defaults.TOP)
@click.option("--min-frequency", type=float, metavar="N", help="Leave out rarer nouns.")
@click.option("--max-frequency", type=float, metavar="N", help="Leave out commoner nouns.")
@click.option(
    "--among",
    "word_list",
    type=INPUT_FILE,
    help="Only the nouns in this file, one a row; - reads stdin.",
)
@reading_options
@click.option("--worst", is_flag=True, help="Start from the worst fit.")
@all_words_option
@score_options
@format_option
@pass_model
@gathered("reading", *READING)
def suggest(
    model: Model,
    verb: str,
    role: str,
    top: int | None,
    word_list: Path | None,
    reading: Reading,
    output_format: str,
    **options: Unpack[Suggesting],
) -> None:
    """Rank all nouns for a role, whether or not the corpus has them there."""
    if word_list:
        from thematicfit.tables.word_lists import read_word_list

        options["among"] = read_word_list(word_list, FileOptions(**reading))
    show_answer(slots.suggest(model, verb, role, top, **options), output_format)


@click.command()
@click.argument("verb")
@click.argument("role")
@k_option
@all_words_option
@format_option
@pass_model
def senses(model: Model, verb: str, role: str, k: int, all_words: bool, output_format: str) -> None:
    """Group the typical fillers of a role by kind: the senses of the verb."""
    columns, rows = slots.senses(model, verb, role, k=k, all_words=all_words).logged()
    if output_format != "json":
        rows = [(*row[:-1], ", ".join(row[-1])) for row in rows]
    show(columns, rows, output_format)
