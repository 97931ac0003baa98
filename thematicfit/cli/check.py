"""`thematicfit check`."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from thematicfit.cli.check_output import show_check
from thematicfit.cli.file_options import READING, reading_options
from thematicfit.cli.options import INPUT_FILE, gathered, pass_model
from thematicfit.cli.output import format_option, visible
from thematicfit.progress import log
from thematicfit.tables.options import FileOptions, Reading

if TYPE_CHECKING:
    from thematicfit import Model

FLAGGED = 3  # the exit code; 1 is a failure and 2 a wrong call
_WORST_FIRST = ("nonsense", "unlikely", "possible", "typical")


@click.command()
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option(
    "--file",
    type=INPUT_FILE,
    help="Text, a table with a sentence column, or trees such as CoNLL-U; - reads stdin.",
)
@click.option("--lines", is_flag=True, help="Each line is one sentence.")
@click.option(
    "--as",
    "format",
    metavar="FORMAT",
    help="text, table, conllu, conllx, wacky or ngrams. Default: by the file's ending or start.",
)
@reading_options
@click.option("--arguments", is_flag=True, help="A row for each argument, not for each sentence.")
@click.option(
    "--fail-on",
    type=click.Choice(_WORST_FIRST[:-1], case_sensitive=False),
    help=f"Exit with {FLAGGED} if a sentence has this verdict or a worse one.",
)
@format_option
@pass_model
@gathered("reading", *READING)
def check(
    model: "Model",
    texts: tuple[str, ...],
    file: Path | None,
    lines: bool,
    format: str | None,
    reading: Reading,
    arguments: bool,
    fail_on: str | None,
    output_format: str,
) -> None:
    """Say which word of each sentence fits least, and why.

    Plain text needs the parser: thematicfit install-parser
    """
    from thematicfit.jobs.check import check_file, check_text

    if not file and (texts == ("-",) or not (texts or sys.stdin.isatty())):
        texts, file = (), Path("-")
    _refuse_unclear(texts, file, lines, format, reading)
    if file:
        run = check_file(model, file, arguments, format="lines" if lines else format, **reading)
    else:
        readable = [click.format_filename(text) for text in texts]  # without undecodable bytes
        run = check_text(model, readable, arguments, lines=lines)
    show_check(run, output_format)
    _summarise(run.verdicts)
    failing = _WORST_FIRST[: _WORST_FIRST.index(fail_on) + 1] if fail_on else ()
    if any(run.verdicts[verdict] for verdict in failing):
        raise click.exceptions.Exit(FLAGGED)


def _refuse_unclear(
    texts: tuple[str, ...], file: Path | None, lines: bool, format: str | None, reading: Reading
) -> None:
    from thematicfit.jobs.check import is_file_name

    if bool(texts) == bool(file):
        raise click.UsageError("Give either TEXT in quotes or --file FILE (- for standard input).")
    if lines and format not in (None, "text"):
        raise click.UsageError("--lines applies only to plain text.")
    if texts and (format or FileOptions(**reading) != FileOptions()):
        raise click.UsageError("--as and the options for reading a file need --file.")
    if paths := [*filter(is_file_name, texts)]:
        raise click.UsageError(visible(f"{paths[0]} is a file. Check it with: --file {paths[0]}"))
    if len(texts) > 1 and all(len(text.split()) == 1 for text in texts):
        raise click.UsageError("Each TEXT is a single word. Put a sentence in quotes.")


def _summarise(verdicts: Counter[str | None]) -> None:
    found = (verdict for verdict in (*reversed(_WORST_FIRST), None) if verdicts[verdict])
    counts = ", ".join(f"{verdicts[name]:,} {name or 'with no verdict'}" for name in found)
    log.info("Sentences: %s.", counts or "none")
