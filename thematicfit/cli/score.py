"""The `score` command."""

from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import pass_model, score_options
from thematicfit.cli.output import format_option, show

if TYPE_CHECKING:
    from thematicfit import Model


@click.command()
@click.argument("words", nargs=-1, metavar="VERB ROLE FILLER...")
@click.option("--details", is_flag=True, help="Add lemmas, frequency and the prototype's size.")
@score_options
@format_option
@pass_model
def score(
    model: "Model", words: tuple[str, ...], details: bool, output_format: str, **options: Any
) -> None:
    """Score nouns in a role of a verb: score eat patient pizza stone."""
    from thematicfit.api.lookups import DETAILS

    if len(words) < 3:
        raise click.UsageError("Give VERB ROLE FILLER, as in: score eat patient pizza")
    verb, role, *fillers = words
    columns = ["verb", "role", "filler", "score", "status", *(DETAILS if details else ())]
    items = model.lookups.score(verb, role, fillers, **options).records()
    header = [options["measure"].lower() if name == "score" else name for name in columns]
    show(header, ([item[name] for name in columns] for item in items), output_format)
