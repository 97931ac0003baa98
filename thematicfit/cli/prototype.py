"""The `prototype` group."""

from typing import TYPE_CHECKING, Unpack

import click

from thematicfit import defaults
from thematicfit.cli.file_options import reading_options
from thematicfit.cli.options import (
    INPUT_FILE,
    Decorator,
    comma_list,
    confirm_drop,
    k_option,
    list_option,
    overwrite_option,
    pass_model,
    pass_store,
    setting_option,
    together,
    top_option,
    yes_option,
)
from thematicfit.cli.output import format_option, show, show_answer
from thematicfit.progress import log
from thematicfit.query import slots
from thematicfit.roles import CURATED
from thematicfit.validation import LARGEST

if TYPE_CHECKING:
    from thematicfit import Model, Store
    from thematicfit.jobs.prototypes.curating import Creating, Editing
    from thematicfit.jobs.prototypes.sharing import Importing


@click.group()
def prototype() -> None:
    """Look at prototypes, and curate your own.

    To score against a curated one, give its name as the verb and "curated" as the role.
    """


@prototype.command("show")
@click.argument("verb", metavar="VERB ROLE | NAME")
@click.argument("role", default=CURATED, metavar="")
@top_option(defaults.TOP)
@k_option
@setting_option
@format_option
@pass_model
def show_prototype(
    model: "Model",
    verb: str,
    role: str,
    top: int | None,
    k: int,
    setting: str | None,
    output_format: str,
) -> None:
    """List the top features of a role's prototype, or of a curated one."""
    members = slots.fillers(model, verb, role, None if role == CURATED else k).table
    log.info("The sum of: %s", ", ".join(slots.labels(members)))
    features = slots.prototype(model, verb, role, None, k=k, n=top or LARGEST, setting=setting)
    show_answer(features, output_format)


_table_options = together(
    reading_options,
    click.option(
        "--model",
        metavar="NAME",
        help="The model that reads the words. Default: the one set by `use`.",
    ),
)


def _change_options(removed: str) -> Decorator:
    """`removed` is the name under which the command takes --remove."""
    return together(
        list_option("--add", help="Add fillers: a,b."),
        list_option("--remove", removed, help="Leave out fillers."),
        click.option(
            "--file",
            type=INPUT_FILE,
            help="Add the fillers in this table, one a row; - reads stdin.",
        ),
        click.option("--note", help="What it is for."),
        _table_options,
    )


@prototype.command()
@click.argument("name")
@click.argument("fillers", nargs=-1, callback=comma_list)
@click.option(
    "--from",
    "slot",
    nargs=2,
    metavar="VERB ROLE",
    help="Start from its k best fillers, or from all of NAME curated.",
)
@k_option
@_change_options("without")
@click.option("--replace", is_flag=True, help="Replace a prototype of yours with this name.")
@pass_store
def create(
    store: "Store",
    name: str,
    fillers: list[str],
    slot: tuple[str, str] | None,
    note: str | None,
    model: str | None,
    **options: Unpack["Creating"],
) -> None:
    """Save a named list of fillers."""
    options["verb"], options["role"] = slot or (None, None)
    _announce(name, store.create_prototype(name, fillers, note, model=model, **options))


@prototype.command()
@click.argument("name")
@click.option("--rename", metavar="NAME", help="Its new name.")
@_change_options("remove")
@pass_store
def edit(store: "Store", name: str, model: str | None, **options: Unpack["Editing"]) -> None:
    """Change a curated prototype of your own. What you do not name stays."""
    _announce(options.get("rename") or name, store.edit_prototype(name, model=model, **options))


def _announce(name: str, lemmas: list[str]) -> None:
    log.info("Saved %r with %d fillers: %s", name, len(lemmas), ", ".join(lemmas))


@prototype.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.argument("path", metavar="FILE.json")
@overwrite_option
@pass_store
def export(store: "Store", names: tuple[str, ...], path: str, replace: bool) -> None:
    """Write some curated prototypes, or all, to a file for `prototype import`."""
    store.export_prototypes(path, names, replace=replace)


@prototype.command("import")
@click.argument("path", metavar="FILE")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--name", metavar="NAME", help="Store a single prototype under this name.")
@click.option("--replace", is_flag=True, help="Replace prototypes of yours with the same names.")
@_table_options
@pass_store
def import_prototypes(
    store: "Store",
    path: str,
    names: tuple[str, ...],
    model: str | None,
    **options: Unpack["Importing"],
) -> None:
    """Store some prototypes of a file, or all. If one is refused, none is stored.

    FILE is what `prototype export` wrote, or a table with the columns prototype and filler.
    """
    store.import_prototypes(path, names, model=model, **options)


@prototype.command("list")
@format_option
@pass_store
def list_prototypes(store: "Store", output_format: str) -> None:
    """List the curated prototypes."""
    from thematicfit.store import listing

    columns = ["name", "n_fillers", "verb", "role", "author", "created_at", "note", "credit"]
    entries = listing.view(store.database, "curated_prototypes").records()
    counted = (entry | {"n_fillers": len(entry["fillers"])} for entry in entries)
    show(columns, ([entry[name] for name in columns] for entry in counted), output_format)


@prototype.command()
@click.argument("name")
@yes_option
@pass_store
def drop(store: "Store", name: str, yes: bool) -> None:
    """Delete a curated prototype of your own."""
    if not yes:
        confirm_drop(f"the prototype {name!r}")
    store.drop_prototype(name)
    log.info("Dropped the prototype %r.", name)
