"""Commands on what a database holds: `list`, `use` and `drop`."""

from typing import TYPE_CHECKING

import click

from thematicfit.cli.options import confirm_drop, pass_store, yes_option
from thematicfit.cli.output import format_option, show
from thematicfit.progress import log

if TYPE_CHECKING:
    from thematicfit import Store
    from thematicfit.store.catalogue import Kind


@click.command("list")
@format_option
@pass_store
def list_entries(store: "Store", output_format: str) -> None:
    """List the corpora and models."""
    from thematicfit.store import listing

    show(*listing.everything(store.database), output_format)


@click.command()
@click.argument("model")
@pass_store
def use(store: "Store", model: str) -> None:
    """Make a model the default, for everybody on this database."""
    store.use(model)
    log.info("The default model is now %r.", store.model(model).name)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="[model|corpus] NAME")
@yes_option
@pass_store
def drop(store: "Store", words: tuple[str, ...], yes: bool) -> None:
    """Delete a model or a corpus. Say which if both have that name."""
    from thematicfit.store import listing

    kind: Kind
    match words:
        case ["model" | "corpus" as kind, name]:
            pass
        case [name]:
            kind = listing.kind_of(store.database, name)
        case _:
            raise click.UsageError("Give one name, as in: drop model news")
    for consequence in listing.dependents(store.database, kind, name):
        click.echo(consequence, err=True)
    if not yes:
        confirm_drop(f"the {kind} {name!r}")
    store.drop(kind, name)
