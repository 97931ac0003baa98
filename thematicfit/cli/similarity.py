"""Commands that compare words: `similarity` and `neighbours`."""

from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import POSITIVE, pass_model, together, top_option
from thematicfit.cli.output import format_option, show

if TYPE_CHECKING:
    from thematicfit import Model

MEASURES = "cosine, euclidean, l1, jaccard, kl, skew or wo."
vector_options = together(
    click.option(
        "--n",
        type=POSITIVE,
        metavar="N",
        default=2000,
        show_default=True,
        help="Features that wo compares.",
    ),
    click.option(
        "--setting",
        metavar="NAME",
        default="all",
        show_default=True,
        help="The features that take part.",
    ),
)
_options = together(
    click.option("--measure", metavar="NAME", default="cosine", show_default=True, help=MEASURES),
    vector_options,
    format_option,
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
    model: "Model",
    a: str,
    others: tuple[str, ...],
    details: bool,
    output_format: str,
    **options: Any,
) -> None:
    """Compare a word with one or more others (similarity lion tiger).

    A word takes its most frequent part of speech, unless a suffix chooses: run-n, run-v, fast-j,
    fast-r.
    """
    from thematicfit.api.similarity import pairs

    columns = ["a", "b", "score", "status"]
    if details:
        columns += [f"{side}_{part}" for side in "ab" for part in ("lemma", "pos", "frequency")]
    found = pairs(model, a, others, **options).records()
    header = [options["measure"].lower() if name == "score" else name for name in columns]
    show(header, ([pair[name] for name in columns] for pair in found), output_format)


@click.command()
@click.argument("word")
@top_option(20)
@click.option("--pos", metavar="POS", help="Only neighbours of this part of speech: n, v, j or r.")
@click.option("--min-frequency", type=float, metavar="N", help="Leave out rarer words.")
@_options
@pass_model
def neighbours(model: "Model", output_format: str, **question: Any) -> None:
    """List the words closest to one, closest first."""
    from thematicfit.api.similarity import nearest

    show(*nearest(model, **question), output_format)
