"""The `demo` command."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from thematicfit.cli.options import announce, pass_store
from thematicfit.cli.output import aligned, show
from thematicfit.query import judgments, scores

if TYPE_CHECKING:
    from thematicfit import Store

_EXAMPLES = [
    ("eat", "patient", ["bread", "apple", "hammer"]),
    ("arrest", "agent", ["policeman", "thief"]),
    ("cut", "instrument", ["knife", "pillow"]),
]
_ROWS = [
    ("has been eating", "patient", "my two old sandwiches"),
    ("drank", "patient", "a cup of gravel"),
    ("sued", "agent", "Apple"),
    ("sued", "agent", "the sandwich"),
]
_NEXT = """
Try next{where}:
  thematicfit serve
  thematicfit judge cut with "a knife" "a pillow"{model}
  thematicfit event bite agent=dog patient=man{model}
  thematicfit sketch tea coffee{model}
  thematicfit db psql -c "select * from thematicfit.judge('eat', 'patient', 'soup'{sql_model})"
  thematicfit load mine FILES, then: thematicfit build mine
"""


@click.command()
@click.option(
    "--replace", is_flag=True, help="Build it anew, in place of the corpus and model demo."
)
@pass_store
def demo(store: "Store", replace: bool) -> None:
    """Build an English model, once, and show what it can do."""
    from thematicfit.store import listing

    model = announce(store.demo(replace=replace))
    if model.recipe.get("norms"):  # the demo of release 0.1.0 knows no names or kinds
        click.echo("\nDoes this row make sense? The rating runs from 1 to 7.\n")
        verbs, roles, fillers = zip(*_ROWS, strict=True)
        with model.database.reading() as connection:
            judged = judgments.judge_columns(connection, model, [*verbs], [*roles], [*fillers])
        shown = judged.select("verb", "role", "filler", "plausibility", "verdict")
        click.echo(aligned(*shown, decimals=1))

    click.echo(
        "\nWeighted overlap (WO) compares the nouns of one verb and role, by counts alone.\n"
    )
    items = [item for slot in _EXAMPLES for item in scores.score(model, *slot).logged().records()]
    rows = [(item["verb"], item["role"], item["filler"], item["score"]) for item in items]
    show(["verb", "role", "filler", "wo"], rows, "table")

    click.echo("\nWhy bread? What it shares most with the typical things that are eaten:\n")
    features = scores.explain(model, "eat", "patient", "bread", 5).logged()
    show(*features.select("feature", "prototype_rank", "filler_rank", "contribution"), "table")

    entries = listing.everything(store.database).records()
    is_default = any(entry["default"] and entry["name"] == model.name for entry in entries)
    # After `make demo` the command is in an environment that has not been activated.
    activate = Path(sys.prefix, "bin", "activate")
    is_hidden = activate.exists() and not shutil.which("thematicfit")
    click.echo(
        _NEXT.format(
            where=f", after `. {shlex.quote(str(activate))}`" if is_hidden else "",
            model="" if is_default else " --model demo",
            sql_model="" if is_default else ", model => 'demo'",
        )
    )
