"""The `judge` command."""

from pathlib import Path

import click

from thematicfit import Model
from thematicfit.cli.file_options import READING, file_options
from thematicfit.cli.options import gathered, pass_model
from thematicfit.cli.output import format_option, show_answer, show_file
from thematicfit.query import judgments
from thematicfit.tables.options import FileOptions, ItemReading


@click.command()
@click.argument("words", nargs=-1, metavar="VERB ROLE FILLER...")
@file_options
@format_option
@pass_model
@gathered("reading", "role", *READING)
def judge(
    model: Model,
    words: tuple[str, ...],
    file: Path | None,
    reading: ItemReading,
    output_format: str,
) -> None:
    """Say whether phrases make sense with a verb, and why (judge ate with "a fork"), or a file."""
    if file and not words:
        from thematicfit.jobs.items import judge_items

        show_file(*judge_items(model, file, FileOptions(**reading)), output_format)
    elif file or len(words) < 3 or reading["role"] or reading["columns"]:
        raise click.UsageError(
            'Give either VERB ROLE FILLER, as in `ate with "a fork"`, or --file.'
        )
    else:
        verb, role, *fillers = words
        show_answer(judgments.in_one_slot(model, verb, role, fillers), output_format)
