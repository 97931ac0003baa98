"""`thematicfit stimuli`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from thematicfit import Model, defaults
from thematicfit.cli.file_options import reading_options
from thematicfit.cli.options import INPUT_FILE, Whole, comma_list, list_option, pass_model
from thematicfit.cli.output import aligned, format_option, show
from thematicfit.progress import log
from thematicfit.store.transfer.files import drafts
from thematicfit.tables.options import FileOptions
from thematicfit.tables.writer import write_csv

if TYPE_CHECKING:
    from thematicfit.jobs.stimuli import Designing


def _bands(context: click.Context, option: click.Parameter, texts: object) -> dict[str, object]:
    bands: dict[str, object] = {}
    for text in comma_list(context, option, texts):
        found = re.fullmatch(r"([^=]+?)(?:\s*=\s*(\d+\.?\d*)\s*[-–:]\s*(\d+\.?\d*))?", text)
        if not found or found[1] in bands:
            raise click.BadParameter("give each band once, as in high=6-7,low=1-3")
        bands[found[1]] = found[2] and (float(found[2]), float(found[3]))
    return bands


@click.command()
@click.argument("words", nargs=-1, metavar="VERB...")
@click.option(
    "--verbs", type=INPUT_FILE, help="A table of verbs, which may give each a role or agent."
)
@reading_options
@click.option("--role", metavar="ROLE", help="The role of the nouns. Default: patient.")
@click.option(
    "--bands",
    metavar="LIST",
    multiple=True,
    callback=_bands,
    help="Some of the conditions (typical,atypical), or your own (high=6-7,low=2.5-4).",
)
@click.option("--reversals", is_flag=True, help="An agent and a patient that can change places.")
@click.option("--agent", metavar="NOUN", help="Rate each noun in an event with this agent.")
@list_option(
    "--kind",
    help="Only nouns of these kinds: animate, inanimate, concrete, abstract, food, place ...",
)
@click.option(
    "--among", "word_list", type=INPUT_FILE, help="Only the nouns in this file, one a row."
)
@list_option("--exclude", help="Not these.")
@click.option("--exclude-from", type=INPUT_FILE, help="Not the nouns in this file, one a row.")
@click.option(
    "--frequencies", type=INPUT_FILE, help="A table of word and frequency, such as SUBTLEX."
)
@click.option("--min-frequency", type=float, metavar="N", help="Leave out rarer nouns.")
@click.option("--max-frequency", type=float, metavar="N", help="Leave out commoner nouns.")
@click.option(
    "--frequency-tolerance",
    type=click.FloatRange(0),
    metavar="X",
    default=defaults.FREQUENCY_TOLERANCE,
    show_default=True,
    help="How far a verb's nouns may differ in log10 frequency.",
)
@click.option(
    "--length-tolerance",
    type=Whole(0),
    metavar="N",
    default=defaults.LENGTH_TOLERANCE,
    show_default=True,
    help="By how many letters they may differ.",
)
@click.option("--alternates", type=Whole(0), metavar="N", default=0, help="Spare nouns for each.")
@click.option("--seed", type=Whole(0), metavar="N", default=0, help="Another gives another set.")
@click.option(
    "--lists", type=click.Path(path_type=Path), help="Write Latin-square lists to this CSV file."
)
@click.option("--replace", is_flag=True, help="Overwrite that file.")
@format_option
@pass_model
def stimuli(
    model: Model,
    words: tuple[str, ...],
    verbs: Path | None,
    role: str | None,
    word_list: Path | None,
    exclude_from: Path | None,
    lists: Path | None,
    replace: bool,
    output_format: str,
    **options: Unpack["Designing"],
) -> None:
    """Choose a typical, an atypical and an impossible noun for each verb.

    They are matched on frequency and length, and no noun is used twice.
    """
    from thematicfit.query.frames import to_table
    from thematicfit.tables.word_lists import read_word_list

    if bool(words) == bool(verbs):
        raise click.UsageError("Give either verbs, as in `stimuli eat iron`, or --verbs FILE.")
    if lists and lists.suffix.lower() != ".csv":
        raise click.UsageError("The name after --lists must end in .csv.")
    if word_list:
        options["among"] = read_word_list(word_list, FileOptions())
    if exclude_from:
        options["exclude"] = [*options["exclude"], *read_word_list(exclude_from, FileOptions())]
    chosen = model.stimuli(verbs or words, role, **options)
    if lists:
        with (
            drafts([lists], replace=replace) as (draft,),
            draft.open("w", encoding="utf-8") as file,
        ):
            write_csv(file, *to_table(chosen.lists()))
    show(*to_table(chosen), output_format)
    log.info("\n%s", aligned(*to_table(chosen.balance), decimals=2))
    if len(differences := chosen.differences):
        log.info("\nCohen's d:\n%s", aligned(*to_table(differences), decimals=2))
    if lists:
        log.info("\nWrote %s.", lists)
