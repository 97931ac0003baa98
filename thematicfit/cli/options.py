"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

import thematicfit
from thematicfit.progress import log

if TYPE_CHECKING:
    from thematicfit import Model, Store

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

POSITIVE = click.IntRange(1, 2**31 - 1)


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


db_option: Decorator = click.option(
    "--db",
    metavar="URL",
    envvar="THEMATICFIT_DB",
    help="A PostgreSQL server. Default: THEMATICFIT_DB, or else the embedded one.",
)
k_option: Decorator = click.option(
    "--k", type=POSITIVE, metavar="K", default=50, show_default=True, help="Fillers in a prototype."
)
setting_option: Decorator = click.option(
    "--setting", metavar="NAME", help="The features that take part: so, prep or all."
)
score_options = together(
    click.option(
        "--measure",
        metavar="NAME",
        default="wo",
        show_default=True,
        help="wo, cosine, plausibility ...",
    ),
    k_option,
    click.option(
        "--n",
        type=POSITIVE,
        metavar="N",
        default=2000,
        show_default=True,
        help="Features compared.",
    ),
    setting_option,
)


def top_option(default: int | None) -> Decorator:
    return click.option(
        "--top",
        type=click.IntRange(0, 2**31 - 1),
        metavar="N",
        default=default,
        show_default=True,
        callback=lambda _context, _option, top: top or None,
        help="Rows to show; 0 shows all.",
    )


def comma_list(_context: click.Context, _option: click.Parameter, texts: Any) -> list[str]:
    """The callback for a repeatable option whose values may each be a list, such as a,b."""
    return [part.strip() for text in texts for part in text.split(",") if part.strip()]


def pass_store(command: Command) -> Command:
    """Add --db, and pass the open Store as the first argument."""

    @db_option
    @wraps(command)
    def with_store(db: str | None, **arguments: Any) -> Any:
        with thematicfit.connect(db) as store:
            return command(store, **arguments)

    return with_store


def pass_model(command: Command) -> Command:
    """Add --db and --model, and pass the Model as the first argument."""

    @click.option("--model", metavar="NAME", help="A name or fingerprint. Default: see `use`.")
    @pass_store
    @wraps(command)
    def with_model(store: "Store", model: str | None, **arguments: Any) -> Any:
        return command(announce(store.model(model)), **arguments)

    return with_model


def announce(model: "Model") -> "Model":
    """Say on stderr where the results come from."""
    log.info("%s, model %s (%s)", model.database.describe(), model.name, model.fingerprint)
    return model
