"""The `score` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import pass_model, score_options
from thematicfit.cli.output import format_option, show
from thematicfit.cli.score_file import file_options, score_file

if TYPE_CHECKING:
    from thematicfit import Model

_READING = ("role", "columns", "encoding", "sheet")


@click.command()
@click.argument("words", nargs=-1, metavar="VERB ROLE FILLER...")
@file_options
@click.option("--details", is_flag=True, help="Add lemmas, frequency and the prototype's size.")
@score_options
@format_option
@pass_model
def score(
    model: "Model", words: tuple[str, ...], file: Path | None, output_format: str, **options: Any
) -> None:
    """Score nouns in a role of a verb (score eat patient pizza stone), or a file of items."""
    reading = {name: options.pop(name) for name in _READING}
    if file and not words:
        score_file(model, file, output_format, options, **reading)
    elif file or len(words) < 3 or reading["role"] or reading["columns"]:
        raise click.UsageError(
            "Give either VERB ROLE FILLER, as in `eat patient pizza`, or --file."
        )
    else:
        _score_words(model, words, output_format, **options)


def _score_words(
    model: "Model", words: tuple[str, ...], output_format: str, *, details: bool, **options: Any
) -> None:
    from thematicfit.api.lookups import DETAILS

    verb, role, *fillers = words
    columns = ["verb", "role", "filler", "score", "status", *(DETAILS if details else ())]
    items = model.lookups.score(verb, role, fillers, **options).records()
    header = [options["measure"].lower() if name == "score" else name for name in columns]
    show(header, ([item[name] for name in columns] for item in items), output_format)
