"""`thematicfit load`."""

from typing import TYPE_CHECKING, Unpack

import click

from thematicfit.cli.file_options import decimal_option, reading_options
from thematicfit.cli.options import pass_store

if TYPE_CHECKING:
    from thematicfit.api.store import Store
    from thematicfit.jobs.load import Loading


@click.command()
@click.argument("corpus")
@click.argument("sources", metavar="PATH...", nargs=-1)
@click.option(
    "--as",
    "format",
    metavar="FORMAT",
    help="counts, parquet, dissect, wordspace, dm, conllu, conllx, wacky, ngrams or text. "
    "Default: by the file's ending or first lines.",
)
@reading_options
@decimal_option
@click.option("--append", is_flag=True, help="Add the files that the corpus does not hold yet.")
@click.option("--replace", is_flag=True, help="Replace a corpus of this name.")
@click.option("--skip-bad", is_flag=True, help="Leave out broken rows and sentences; report them.")
@click.option(
    "--frequencies", metavar="FILE", help="A table of word and frequency, for a corpus of counts."
)
@click.option("--recipe", metavar="FILE.toml", help="The language, roles and other choices.")
@click.option("--paths", is_flag=True, help="Count dependency paths, for a semantic space.")
@click.option("--window", type=int, metavar="N", help="Count the words up to N either side.")
@click.option(
    "--examples",
    is_flag=True,
    help="Keep a few short sentences for each triple. Every reader can then see them.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Count on the Dask cluster at this address.")
@pass_store
def load(
    store: "Store", corpus: str, sources: tuple[str, ...], **options: Unpack["Loading"]
) -> None:
    """Count parsed text, plain text or count tables into a corpus.

    CORPUS is a name of your choice. A PATH is a file (plain, gz, bz2, xz or zst), a folder,
    or - for standard input. Count tables may also be Parquet, xlsx or JSON Lines. An interrupted
    load resumes when you run it again.
    """
    if not (sources or (options["append"] and options["frequencies"])):
        raise click.UsageError("Missing argument 'PATH...'.")
    store.load(corpus, list(sources), **options)
