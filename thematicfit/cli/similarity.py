"""Commands that compare words: `similarity` and `neighbours`."""

from typing import Unpack

import click

from thematicfit import Model, defaults
from thematicfit.cli.options import (
    all_words_option,
    measure_option,
    n_option,
    pass_model,
    together,
    top_option,
)
from thematicfit.cli.output import format_option, show, show_answer
from thematicfit.query import similarity as comparisons
from thematicfit.query.options import Comparing, Neighbouring

MEASURES = "cosine, euclidean, l1, jaccard, kl, skew or wo."
vector_options = together(
    n_option,
    click.option(
        "--setting",
        metavar="NAME",
        default=defaults.SIMILARITY_SETTING,
        show_default=True,
        help="The features that take part.",
    ),
)
_options = together(
    measure_option(defaults.SIMILARITY_MEASURE, MEASURES), vector_options, format_option
)


@click.command()
@click.argument("a")
@click.argument("others", nargs=-1, required=True, metavar="B...")
@click.option(
    "--details", is_flag=True, help="Add each word's lemma, part of speech and frequency."
)
@_options
@pass_model
def similarity(
    model: Model,
    a: str,
    others: tuple[str, ...],
    details: bool,
    output_format: str,
    **options: Unpack[Comparing],
) -> None:
    """Compare a word with one or more others (similarity lion tiger).

    A word takes its most frequent part of speech, unless a suffix chooses: run-n, run-v, fast-j,
    fast-r.
    """
    columns = ["a", "b", "score", "status"]
    if details:
        columns += [f"{side}_{part}" for side in "ab" for part in ("lemma", "pos", "frequency")]
    pairs = comparisons.compare(model, a, others, **options).logged().select(*columns)
    header = [options["measure"].lower() if name == "score" else name for name in columns]
    show(header, pairs.rows, output_format)


@click.command()
@click.argument("word")
@top_option(defaults.TOP)
@click.option("--pos", metavar="POS", help="Only neighbours of this part of speech: n, v, j or r.")
@click.option("--min-frequency", type=float, metavar="N", help="Leave out rarer words.")
@all_words_option
@_options
@pass_model
def neighbours(
    model: Model, word: str, top: int | None, output_format: str, **options: Unpack[Neighbouring]
) -> None:
    """List the words closest to one, closest first."""
    show_answer(comparisons.neighbours(model, word, top, **options), output_format)
