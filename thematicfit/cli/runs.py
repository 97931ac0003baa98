"""The `runs` command."""

import click

from thematicfit import Store
from thematicfit.cli.options import POSITIVE, confirm_drop, pass_store, yes_option
from thematicfit.cli.output import format_option, show_answer
from thematicfit.progress import log
from thematicfit.query import runs as stored


@click.command()
@click.argument("number", metavar="[RUN]", type=POSITIVE, required=False)
@click.option("--scores", is_flag=True, help="Show the run's score for every item.")
@click.option("--sets", is_flag=True, help="Work on rating sets instead of runs.")
@click.option(
    "--share/--unshare",
    default=None,
    help="Let every reader see the run and its ratings, or make them private again.",
)
@click.option("--drop", is_flag=True, help="Delete the run or set, which must be your own.")
@yes_option
@format_option
@pass_store
def runs(
    store: Store,
    number: int | None,
    scores: bool,
    sets: bool,
    share: bool | None,
    drop: bool,
    yes: bool,
    output_format: str,
) -> None:
    """List stored evaluations, or show, share or drop the one numbered RUN."""
    if sets and scores:
        raise click.UsageError("A rating set has no scores. Give --scores with a run's number.")
    kind = "rating set" if sets else "run"
    if not drop and share is None:
        database = store.database
        found = (
            stored.rating_sets(database, number)
            if sets
            else stored.runs(database, number, scores=scores)
        )
        show_answer(found, output_format)
    elif number is None:
        raise click.UsageError("Give a number. `thematicfit runs` and `runs --sets` list them.")
    elif share is None:
        if not yes:
            confirm_drop(f"{kind} {number}")
        (store.drop_rating_set if sets else store.drop_run)(number)
        log.info("Dropped %s %d.", kind, number)
    elif drop:
        raise click.UsageError("Choose either --drop or --share.")
    else:
        (store.share_rating_set if sets else store.share_run)(number, shared=share)
        log.info("The %s %d is now %s.", kind, number, "shared" if share else "private")
