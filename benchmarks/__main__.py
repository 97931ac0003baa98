"""`make bench`: runs everything on a private server of its own, which it removes afterwards."""

import logging
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psycopg

from benchmarks import (
    build_size,
    conllu_reader,
    explorer,
    growth,
    interfaces,
    language_model,
    long_files,
    release,
    workload,
)
from benchmarks.textbook import races
from thematicfit.progress import log
from thematicfit.store.embedded import EmbeddedServer

USUAL = ("textbook", "release", "interfaces", "explorer", "clients")
ON_THE_MODEL = (*USUAL, "memory", "files", "settings", "models")
PARTS = (*ON_THE_MODEL, "language-model", "trees", "size")
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=USUAL)
@click.option(
    "--corpus",
    type=_FOLDER,
    help="English counts: a folder of sbj.tsv, obj.tsv, with.tsv and so on, compressed or not, "
    "each with the header head, relation, dependent, count. Default: the demo's.",
)
@click.option("--data", type=_FOLDER, help="For language-model: ratings and treebanks.")
@click.option("--trees", type=_FOLDER, help="For trees: a folder of plain CoNLL-U files.")
@click.option("--triples", default=6_000_000, show_default=True, help="For size: a corpus's size.")
def main(
    parts: tuple[str, ...], corpus: Path | None, data: Path | None, trees: Path | None, triples: int
) -> None:
    """Time thematicfit beside the alternatives, check that the answers agree, and print ratios."""
    for part, option, given in (("trees", "--trees", trees), ("language-model", "--data", data)):
        if part in parts and not given:
            raise click.UsageError(f"The part {part} needs {option}.")
    log.setLevel(logging.ERROR)  # notices on ambiguous words would bury the figures
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["THEMATICFIT_HOME"] = folder
        for variable in ("THEMATICFIT_DB", "THEMATICFIT_CACHE"):
            os.environ.pop(variable, None)
        server = EmbeddedServer()
        try:
            server.start()
            if set(parts) & set(ON_THE_MODEL):
                files = _counts(corpus) if corpus else workload.starter_counts(scratch / "counts")
                _on_the_model(server, files, scratch, parts)
            if "language-model" in parts:
                language_model.race(data)
            if "trees" in parts:
                conllu_reader.race(sorted(trees.glob("*.conllu")))
            if "size" in parts:
                build_size.race(server.start(), scratch, triples)
        finally:
            server.stop()


def _counts(folder: Path) -> list[Path]:
    if not any(folder.glob("sbj.tsv*")):
        raise click.BadParameter(f"{folder} has no sbj.tsv.", param_hint="--corpus")
    return sorted(folder.glob("*.tsv*"))


def _on_the_model(
    server: EmbeddedServer, files: list[Path], scratch: Path, parts: tuple[str, ...]
) -> None:
    with psycopg.connect(server.start(), autocommit=True) as connection:
        workload.prepare(connection, files)
        if "textbook" in parts:
            races.race(connection, files)
        if "release" in parts:
            release.race(connection, server.start(), files)
        if "interfaces" in parts:
            interfaces.single_calls(connection)
            interfaces.batches(connection)
            interfaces.long_tables(connection, scratch)
            interfaces.other_commands(connection, scratch)
        if "explorer" in parts:
            explorer.time_pages()
        if "clients" in parts:
            growth.many_clients(connection, server, scratch)
        if "memory" in parts:
            growth.long_batches(connection, server)
        if "files" in parts:
            long_files.measure(scratch)
        if "models" in parts:
            growth.many_models(connection, scratch)
    if "settings" in parts:
        growth.default_settings(server)


main()
