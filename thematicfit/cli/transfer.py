"""The `export` and `import` commands."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from thematicfit.cli.options import overwrite_option, pass_store

if TYPE_CHECKING:
    from thematicfit import Store
    from thematicfit.store.catalogue import Kind


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="[model|corpus] NAME FILE")
@click.option(
    "--as",
    "format",
    metavar="FORMAT",
    help="archive, scipy, dissect or counts. Default: by the file's ending.",
)
@click.option("--setting", metavar="NAME", help="The features in a model's matrix. Default: all.")
@overwrite_option
@pass_store
def export(
    store: "Store", words: tuple[str, ...], format: str | None, setting: str | None, replace: bool
) -> None:
    """Write a model or a corpus to a file. Say which if both have that name.

    \b
    NAME.tfit            everything, for `import`
    NAME.npz             a SciPy matrix with its labels
    NAME.sm              a DISSECT matrix, with NAME.rows and NAME.cols
    NAME.tsv, NAME.csv   a corpus's counts, for `load`; also .parquet and .tsv.gz

    For curated prototypes there is `prototype export`.
    """
    from thematicfit.store import listing

    kind: Kind
    match words:
        case ["model" | "corpus" as kind, name, path]:
            pass
        case [name, path] if name not in ("model", "corpus"):
            kind = listing.kind_of(store.database, name)
        case _:
            raise click.UsageError("Give a name and a file, as in: export model news news.tfit")
    if path == "-":
        raise click.UsageError("Name a file. An export is not written to standard output.")
    store.export(kind, name, path, format=format, setting=setting, replace=replace)


@click.command("import")
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--name", metavar="NAME", help="Default: the name that it was exported under.")
@click.option("--replace", is_flag=True, help="Replace a model or corpus of that name.")
@click.option("--use", is_flag=True, help="Make it the default model.")
@pass_store
def import_file(store: "Store", path: Path, name: str | None, replace: bool, use: bool) -> None:
    """Store a model or a corpus from a file that `export` wrote."""
    store.import_file(path, name=name, replace=replace, use=use)
