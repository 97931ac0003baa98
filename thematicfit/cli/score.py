"""The `score` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import pass_model, score_options
from thematicfit.cli.output import format_option, show
from thematicfit.cli.score_file import file_options, score_file

if TYPE_CHECKING:
    from thematicfit import Model

_READING = ("role", "columns", "encoding", "sheet")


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
@click.option("--details", is_flag=True, help="Add lemmas, frequency and the prototype's size.")
@score_options
@format_option
@pass_model
def score(
    model: "Model",
    words: tuple[str, ...],
    file: Path | None,
    given: dict[str, str | None],
    combine: str | None,
    output_format: str,
    **options: Any,
) -> None:
    """Score nouns in a role of a verb (score eat patient pizza stone), or a file of items."""
    reading = {name: options.pop(name) for name in _READING}
    if given:
        options |= {"given": given, "combine": combine or "product"}
    elif combine:
        raise click.UsageError("--combine needs another role's filler, as in --given agent=cook.")
    if file and not words:
        score_file(model, file, output_format, options, **reading)
    elif file or len(words) < 3 or reading["role"] or reading["columns"]:
        raise click.UsageError(
            "Give either VERB ROLE FILLER, as in `eat patient pizza`, or --file."
        )
    elif None in given.values():
        raise click.UsageError("Without --file, write --given ROLE=NOUN, as in agent=mechanic.")
    else:
        _score_words(model, words, output_format, **options)


def _score_words(
    model: "Model", words: tuple[str, ...], output_format: str, *, details: bool, **options: Any
) -> None:
    from thematicfit.api.context import PARTS, score_words
    from thematicfit.api.lookups import DETAILS

    verb, role, *fillers = words
    if "given" in options:
        items, more = score_words(model, verb, role, fillers, **options), [*DETAILS, *PARTS]
    else:
        items, more = model.lookups.score(verb, role, fillers, **options), [*DETAILS]
    columns = ["verb", "role", "filler", "score", "status", *(more if details else ())]
    header = [options["measure"].lower() if name == "score" else name for name in columns]
    show(header, ([item[name] for name in columns] for item in items.records()), output_format)
