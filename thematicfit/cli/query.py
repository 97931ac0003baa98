"""Commands that look into one slot: `explain`, `fillers` and `suggest`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import Whole, encoding_option, pass_model, score_options, top_option
from thematicfit.cli.output import format_option, show
from thematicfit.progress import log

if TYPE_CHECKING:
    from thematicfit import Model

_ROWS_FOR_A_SCREEN = 20


@click.command()
@click.argument("verb")
@click.argument("role")
@click.argument("filler")
@click.option(
    "--top",
    type=Whole(0),
    metavar="N",
    help=f"Rows to show; 0 shows all. Default: {_ROWS_FOR_A_SCREEN} in a table, else all.",
)
@score_options
@format_option
@pass_model
def explain(model: "Model", top: int | None, output_format: str, **question: Any) -> None:
    """Show what makes up a score: for WO, the shared features."""
    if top is None and output_format == "table":
        top = _ROWS_FOR_A_SCREEN
    columns, rows = model.lookups.explain(**question)
    shown = rows[: top or None]
    show(columns, shown, output_format)
    if len(shown) < len(rows):
        total = sum(row[-1] for row in rows)
        log.info(
            "%d of %d rows, which sum to %.6f. --top 0 shows all.", len(shown), len(rows), total
        )


@click.command()
@click.argument("verb")
@click.argument("role")
@top_option(_ROWS_FOR_A_SCREEN)
@format_option
@pass_model
def fillers(model: "Model", verb: str, role: str, top: int | None, output_format: str) -> None:
    """List the nouns most typical of a role in the corpus, by PLMI."""
    show(*model.lookups.fillers(verb, role, top), output_format)


@click.command()
@click.argument("verb")
@click.argument("role")
@top_option(_ROWS_FOR_A_SCREEN)
@click.option("--min-frequency", type=float, metavar="N", help="Leave out rarer nouns.")
@click.option("--max-frequency", type=float, metavar="N", help="Leave out commoner nouns.")
@click.option(
    "--among",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Only the nouns in this file, one a line.",
)
@encoding_option
@click.option("--worst", is_flag=True, help="Start from the worst fit.")
@score_options
@format_option
@pass_model
def suggest(
    model: "Model", among: Path | None, encoding: str, output_format: str, **question: Any
) -> None:
    """Rank all nouns for a role, whether or not the corpus has them there."""
    from thematicfit.corpus.word_lists import read_word_list

    words = read_word_list(among, encoding) if among else None
    show(*model.lookups.suggest(among=words, **question), output_format)
