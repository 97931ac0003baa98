"""The `prototype` group."""

from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import k_option, pass_model, setting_option, top_option
from thematicfit.cli.output import format_option, show

if TYPE_CHECKING:
    from thematicfit import Model


@click.group()
def prototype() -> None:
    """Look at prototypes."""


@prototype.command("show")
@click.argument("verb")
@click.argument("role")
@top_option(20)
@k_option
@setting_option
@format_option
@pass_model
def show_prototype(model: "Model", top: int | None, output_format: str, **question: Any) -> None:
    """List the top features of a role's prototype."""
    show(*model.lookups.prototype(n=top or 2**31 - 1, **question), output_format)
