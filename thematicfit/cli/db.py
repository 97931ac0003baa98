"""The `db` group: the server itself."""

from typing import TYPE_CHECKING

import click

from thematicfit.cli import server
from thematicfit.cli.options import pass_store

if TYPE_CHECKING:
    from thematicfit import Store


@click.group(commands=[server.url, server.psql, server.start, server.stop, server.status])
def db() -> None:
    """Reach and manage the PostgreSQL server."""


@db.command()
@pass_store
def upgrade(store: "Store") -> None:
    """Install or migrate the tables, and refresh the views and functions."""
    store.database.upgrade()
    click.echo("The schema is up to date.")
