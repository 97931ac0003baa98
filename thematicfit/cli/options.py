"""Options that several commands share."""

import logging
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import thematicfit
from thematicfit import defaults
from thematicfit.progress import log
from thematicfit.validation import LARGEST

if TYPE_CHECKING:
    from thematicfit import Model, Store

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


class Whole(click.ParamType[int]):
    """A number that PostgreSQL takes as an integer. IntRange would print its limit in the help."""

    name = "integer"

    def __init__(self, least: int) -> None:
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number = click.INT.convert(value, param, ctx)
        if not self.least <= number <= LARGEST:
            self.fail(f"{number} is not in the range {self.least} to {LARGEST:,}.", param, ctx)
        return number


POSITIVE = Whole(1)
INPUT_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _server(context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    """--db may stand before the command or after it."""
    before = context.find_root().params.get("db") if context.parent else None
    if url and before and before not in (url, os.environ.get("THEMATICFIT_DB")):
        raise click.UsageError("--db is given twice. Give it once.")
    return url or before or os.environ.get("THEMATICFIT_DB")


def _be_quiet(_context: click.Context, _option: click.Parameter, quiet: bool) -> None:
    if quiet:
        log.setLevel(logging.WARNING)


def db_option(*, hidden: bool = False) -> Decorator:
    return click.option(
        "--db",
        metavar="URL",
        callback=_server,
        hidden=hidden,
        help="A PostgreSQL server. Default: THEMATICFIT_DB, or else the embedded one.",
    )


QUIET_HELP = "Show no progress or summaries, only warnings."
yes_option: Decorator = click.option("--yes", "-y", is_flag=True, help="Do not ask.")
all_words_option: Decorator = click.option(
    "--all-words", is_flag=True, help="Also list non-words and offensive words."
)
overwrite_option: Decorator = click.option(
    "--replace", is_flag=True, help="Overwrite the file if it exists."
)
k_option: Decorator = click.option(
    "--k",
    type=POSITIVE,
    metavar="K",
    default=defaults.K,
    show_default=True,
    help="Fillers in a prototype.",
)
n_option: Decorator = click.option(
    "--n",
    type=POSITIVE,
    metavar="N",
    default=defaults.N,
    show_default=True,
    help="Top features compared by wo.",
)
setting_option: Decorator = click.option(
    "--setting",
    metavar="NAME",
    help="The features that take part: so, prep or all. Default: the role's own.",
)
summing_options = together(k_option, n_option, setting_option)
MEASURES = "wo, wo_without_verb, cosine, plausibility, exemplar or clusters."


def measure_option(default: str, choices: str) -> Decorator:
    return click.option(
        "--measure", metavar="NAME", default=default, show_default=True, help=choices
    )


score_options = together(measure_option(defaults.MEASURE, MEASURES), summing_options)


def top_option(default: int | None) -> Decorator:
    return click.option(
        "--top",
        type=Whole(0),
        metavar="N",
        default=default,
        show_default=True,
        callback=lambda _context, _option, top: top or None,
        help="Rows to show; 0 shows all.",
    )


def comma_list(_context: click.Context, _option: click.Parameter, texts: Any) -> list[str]:
    """The callback for a repeatable option whose values may each be a list, such as a,b."""
    return [part.strip() for text in texts for part in text.split(",") if part.strip()]


def list_option(*names: str, of: "click.ParamType[Any]" = click.STRING, **more: Any) -> Decorator:
    """An option that may be repeated, or given values separated by commas."""

    def split(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[Any]:
        return [of(part, option, context) for part in comma_list(context, option, texts)]

    return click.option(*names, metavar="LIST", multiple=True, callback=split, **more)


def gathered(bundle: str, *names: str) -> Decorator:
    """Pass these options to the command as one dictionary, named `bundle`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(*first: object, **given: object) -> Any:
            values = {name: given.pop(name) for name in names}
            return command(*first, **{bundle: values}, **given)

        return gathering

    return decorate


def pass_store(command: Command) -> Command:
    """Add --db and --quiet, and pass the open Store as the first argument."""

    @db_option()
    @click.option(
        "-q", "--quiet", is_flag=True, expose_value=False, callback=_be_quiet, help=QUIET_HELP
    )
    @wraps(command)
    def with_store(db: str | None, **arguments: object) -> Any:
        with thematicfit.connect(db) as store:
            return command(store, **arguments)

    return with_store


def pass_model(command: Command) -> Command:
    """Add --model to those, and pass the Model as the first argument."""

    @click.option(
        "--model", metavar="NAME", help="A name or fingerprint. Default: the one set by `use`."
    )
    @pass_store
    @wraps(command)
    def with_model(store: "Store", model: str | None, **arguments: object) -> Any:
        return command(announce(store.model(model)), **arguments)

    return with_model


def confirm_drop(thing: str) -> None:
    click.confirm(f"Drop {thing}? (--yes skips this question)", abort=True, err=True)


def announce(model: "Model") -> "Model":
    """Say on stderr where the results come from."""
    log.info("%s, model %s (%s)", model.database.describe(), model.name, model.fingerprint)
    return model
