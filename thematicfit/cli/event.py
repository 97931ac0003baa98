"""The `event` command."""

from pathlib import Path

import click

from thematicfit import Model
from thematicfit.cli.file_options import READING, reading_options
from thematicfit.cli.options import INPUT_FILE, gathered, pass_model
from thematicfit.cli.output import format_option, show, show_answer, show_file
from thematicfit.query import events
from thematicfit.tables.options import FileOptions, Reading


@click.command()
@click.argument("words", nargs=-1, metavar="VERB ROLE=FILLER...")
@click.option("--explain", is_flag=True, help="Show what each argument and each pair adds.")
@click.option(
    "--file",
    type=INPUT_FILE,
    help="A table with a column for the verb and for each role, printed with ratings added.",
)
@reading_options
@format_option
@pass_model
@gathered("reading", *READING)
def event(
    model: Model,
    words: tuple[str, ...],
    explain: bool,
    file: Path | None,
    reading: Reading,
    output_format: str,
) -> None:
    """Rate a verb with all its arguments from 1 to 7 (event bite agent=dog patient=man)."""
    if file and not (words or explain):
        from thematicfit.jobs.items import rate_events

        show_file(*rate_events(model, file, FileOptions(**reading)), output_format)
        return
    arguments = [word.partition("=") for word in words[1:]]
    are_whole = arguments and all(role.strip() and noun.strip() for role, _, noun in arguments)
    if file or reading["columns"] or not are_whole:
        raise click.UsageError(
            "Give either VERB ROLE=FILLER..., as in `bite agent=dog patient=man`, or --file. "
            "--explain needs the first, and --columns the second."
        )
    roles, _, fillers = zip(*arguments, strict=True)
    if explain:
        show_answer(events.explain(model, words[0], roles, fillers), output_format)
        return
    rated = events.rate(model, words[0], roles, fillers).logged()
    show(*rated.select("verb", *events.SHOWN), output_format)
