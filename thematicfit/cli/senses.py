"""The `senses` command."""

from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import k_option, pass_model
from thematicfit.cli.output import format_option, show

if TYPE_CHECKING:
    from thematicfit import Model


@click.command()
@click.argument("verb")
@click.argument("role")
@k_option
@format_option
@pass_model
def senses(model: "Model", output_format: str, **question: Any) -> None:
    """Group the typical fillers of a role by kind: the senses of the verb."""
    from thematicfit.api.senses import sense_table

    columns, rows = sense_table(model, **question)
    if output_format != "json":
        rows = [(*row[:-1], ", ".join(row[-1])) for row in rows]
    show(columns, rows, output_format)
