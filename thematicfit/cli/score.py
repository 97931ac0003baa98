"""The `score` command."""

from pathlib import Path
from typing import Unpack, cast

import click

from thematicfit import Model, defaults
from thematicfit.cli.file_options import READING, file_options
from thematicfit.cli.options import MEASURES, gathered, list_option, pass_model, summing_options
from thematicfit.cli.output import format_option, show_answer, show_file
from thematicfit.query import predictors
from thematicfit.query.options import Combining, FrameScoring, Summing
from thematicfit.tables.options import FileOptions, ItemReading


def _given(_context: object, _option: object, texts: tuple[str, ...]) -> dict[str, str | None]:
    """Each role's noun, or None where the file's column for that role is meant."""
    given: dict[str, str | None] = {}
    for role, equals, noun in (text.partition("=") for text in texts):
        name = role.strip().lower()
        if not name or (equals and not noun.strip()):
            raise click.BadParameter("write ROLE=NOUN, as in agent=mechanic")
        if name in given:
            raise click.BadParameter(f"the {name} is given twice")
        given[name] = noun if equals else None
    return given


@click.command()
@click.argument("words", nargs=-1, metavar="VERB ROLE FILLER...")
@file_options
@click.option(
    "--given",
    metavar="ROLE=NOUN",
    multiple=True,
    callback=_given,
    help="Another role's filler; repeat it for more. With --file, ROLE alone reads that column.",
)
@click.option(
    "--combine",
    type=click.Choice(["product", "sum"], case_sensitive=False),
    help="How the given nouns update the verb's expectation. Default: product.",
)
@click.option(
    "--details", is_flag=True, help="Add lemmas, frequencies, count, PMI, surprisal and entropy."
)
@list_option(
    "--measure", default=[defaults.MEASURE], show_default=True, help=f"One or more of {MEASURES}"
)
@summing_options
@format_option
@pass_model
@gathered("reading", "role", *READING)
def score(
    model: Model,
    words: tuple[str, ...],
    file: Path | None,
    reading: ItemReading,
    given: dict[str, str | None],
    combine: str | None,
    details: bool,
    measure: list[str],
    output_format: str,
    **scoring: Unpack[Summing],
) -> None:
    """Score nouns in a role of a verb (score eat patient pizza stone), or a file of items."""
    options = cast(Combining, scoring)
    if combine and not given:
        raise click.UsageError("--combine needs another role's filler, as in --given agent=cook.")
    if combine:
        options["combine"] = combine
    if file and not words:
        from thematicfit.jobs.items import score_items

        scoring_rows = cast(FrameScoring, {**options, "measure": measure, "details": details})
        scored = score_items(model, file, FileOptions(**reading), given, scoring_rows)
        show_file(*scored, output_format)
        return
    if file or len(words) < 3 or reading["role"] or reading["columns"]:
        raise click.UsageError(
            "Give either VERB ROLE FILLER, as in `eat patient pizza`, or --file."
        )
    nouns = {role: noun for role, noun in given.items() if noun}
    if nouns != given:
        raise click.UsageError("Without --file, write --given ROLE=NOUN, as in agent=mechanic.")
    verb, role, *fillers = words
    measures = predictors.measure_names(measure)
    answer = predictors.in_one_slot(model, verb, role, fillers, nouns, measures, details, **options)
    show_answer(answer, output_format)
