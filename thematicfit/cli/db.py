"""The `db` group: the server itself, its schema, its backups, and who may use it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from thematicfit.cli import server
from thematicfit.cli.options import overwrite_option, pass_store
from thematicfit.cli.output import format_option, show

if TYPE_CHECKING:
    from thematicfit import Store


@click.group(commands=[server.url, server.psql, server.start, server.stop, server.status])
def db() -> None:
    """Reach and manage the PostgreSQL server."""


@db.command()
@click.option("--sql", "only_print", is_flag=True, help="Print the script for psql; run nothing.")
@pass_store
def upgrade(store: "Store", only_print: bool) -> None:
    """Install or migrate the tables, and refresh the views and functions.

    Grants stay, and so do views that others have built on ours.
    """
    if only_print:
        from thematicfit.store.upgrade import printable_script

        click.echo(printable_script().encode())
    else:
        store.database.upgrade()
        click.echo("The schema is up to date.")


@db.command()
@pass_store
def compact(store: "Store") -> None:
    """Give the room of what was dropped or replaced back to the system.

    Queries wait while a table that they need is rewritten.
    """
    store.compact()


@db.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@overwrite_option
@pass_store
def dump(store: "Store", path: Path, replace: bool) -> None:
    """Back the whole database up to a file, with a pg_dump that suits the server."""
    store.dump(path, replace=replace)


@db.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option(
    "--replace",
    is_flag=True,
    help="First drop all of thematicfit, the views built on it, and whatever else the dump holds.",
)
@pass_store
def restore(store: "Store", path: Path, replace: bool) -> None:
    """Fill an empty database from a file that `db dump` wrote, in one transaction."""
    store.restore(path, replace=replace)


@db.command()
@click.argument("user")
@click.option(
    "--as",
    "level",
    type=click.Choice(["reader", "curator", "maintainer"], case_sensitive=False),
    required=True,
    help="A reader queries. A curator also saves prototypes, rating sets and runs. "
    "A maintainer also loads, builds, imports, sets the default model and drops.",
)
@pass_store
def grant(store: "Store", user: str, level: str) -> None:
    """Give an existing login or group a level in this database, in place of any it had."""
    store.grant(user, level)
    click.echo(f"{user!r} is now a {level}.")


@db.command()
@click.argument("user")
@pass_store
def revoke(store: "Store", user: str) -> None:
    """Take a login's level away. What it has saved or built stays."""
    store.revoke(user)
    click.echo(f"{user!r} has no level now.")


@db.command()
@format_option
@pass_store
def access(store: "Store", output_format: str) -> None:
    """List who has which level in this database."""
    from thematicfit.store.access import levels

    show(*levels(store.database), output_format)
