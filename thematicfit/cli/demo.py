"""The `demo` command."""

from typing import TYPE_CHECKING

import click

from thematicfit.cli.options import announce, pass_store
from thematicfit.cli.output import show

if TYPE_CHECKING:
    from thematicfit import Store

_EXAMPLES = [
    ("eat", "patient", ["bread", "apple", "hammer"]),
    ("arrest", "agent", ["policeman", "thief"]),
    ("cut", "instrument", ["knife", "pillow"]),
]
_NEXT = """
Try next:
  thematicfit score drink patient coffee sand{model}
  thematicfit suggest write instrument{model}
  thematicfit db psql -c "select thematicfit.fit('eat', 'patient', 'soup'{sql_model})"
  thematicfit load mine FILES, then: thematicfit build mine
"""


@click.command()
@pass_store
def demo(store: "Store") -> None:
    """Build a small English model, once, and show what it can do."""
    from thematicfit.store import listing

    model = announce(store.demo())
    click.echo("\nHow well does each noun fit? Compare the fillers of one verb and role.\n")
    items = [item for slot in _EXAMPLES for item in model.lookups.score(*slot).records()]
    rows = [(item["verb"], item["role"], item["filler"], item["score"]) for item in items]
    show(["verb", "role", "filler", "wo"], rows, "table")

    click.echo("\nWhy bread? What it shares most with the typical things that are eaten:\n")
    columns, features = model.lookups.explain("eat", "patient", "bread")
    show(columns, features[:5], "table")

    entries = listing.everything(store.database).records()
    if any(entry["default"] and entry["name"] == model.name for entry in entries):
        click.echo(_NEXT.format(model="", sql_model=""))
    else:
        click.echo(_NEXT.format(model=" --model demo", sql_model=", model => 'demo'"))
