"""The `thematicfit` command."""

import atexit
import gc
import logging
import sys
from collections import Counter
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from thematicfit.cli.options import QUIET_HELP, db_option
from thematicfit.cli.output import visible
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.progress import log

# Each command and its module, in the order of the help. Only the one that runs is imported.
COMMANDS = {
    "demo": "demo",
    "load": "load",
    "build": "build",
    "score": "score",
    "plausibility": "plausibility",
    "judge": "judge",
    "check": "check",
    "event": "event",
    "explain": "slots",
    "fillers": "slots",
    "suggest": "slots",
    "prototype": "prototype",
    "senses": "slots",
    "verbs": "sketch",
    "sketch": "sketch",
    "examples": "sketch",
    "similarity": "similarity",
    "neighbours": "similarity",
    "stimuli": "stimuli",
    "evaluate": "evaluate",
    "runs": "runs",
    "experiment": "experiment",
    "serve": "serve",
    "cite": "cite",
    "list": "catalogue",
    "use": "catalogue",
    "drop": "catalogue",
    "export": "transfer",
    "import": "transfer",
    "install-parser": "install_parser",
    "db": "db",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        members = vars(import_module(f"thematicfit.cli.{COMMANDS[cmd_name]}")).values()
        return next(m for m in members if isinstance(m, click.Command) and m.name == cmd_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _collect_garbage_rarely()
        if not ctx.resilient_parsing:
            _refuse_repeated_options(self, args)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}. Choose from: {', '.join(COMMANDS)}.")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except ThematicFitError as error:
            failure = click.ClickException(_printable(str(error)))
            failure.exit_code = 2 if isinstance(error, UsageError) else 1  # type: ignore[misc]
            raise failure from None
        except UnicodeEncodeError as error:
            cause = f"{error.object[error.start]!a} cannot be written as {error.encoding}"
            raise click.ClickException(f"{cause}. Set PYTHONUTF8=1.") from None
        except BrokenPipeError:
            raise  # as after `| head`; click exits without a word
        except OSError as error:
            _give_up_unwritable_output()
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from None


def _collect_garbage_rarely() -> None:
    """Searching libraries' objects and a file's rows for cycles can take a quarter of the time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _refuse_repeated_options(command: click.Command, args: list[str]) -> None:
    """click would keep the last value without a word."""
    context = click.Context(command, resilient_parsing=True, **command.context_settings)
    _, rest, given = command.make_parser(context).parse_args(list(args))
    for option, times in Counter(p for p in given if isinstance(p, click.Option)).items():
        is_harmless = option.multiple or (option.is_flag and not option.secondary_opts)
        if times > 1 and not is_harmless:
            names = "/".join([*option.opts, *option.secondary_opts])
            raise click.UsageError(f"{names} is given {times} times. Give it once.")
    if (
        isinstance(command, click.Group)
        and rest
        and (inner := command.get_command(context, rest[0]))
    ):
        _refuse_repeated_options(inner, rest[1:])


def _give_up_unwritable_output() -> None:
    """Otherwise Python tries again as it exits, and prints that failure too."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def _printable(message: str) -> str:
    """Messages quote users' files."""
    return "\n".join(map(visible, message.split("\n")))


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(_printable(record.getMessage()), err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="thematicfit")
@click.option("-q", "--quiet", is_flag=True, help=QUIET_HELP)
@db_option()
@click.pass_context
def main(context: click.Context, quiet: bool, db: str | None) -> None:
    """How well does this noun fit this role of this verb? Start with `thematicfit demo`."""
    handler, level = _Stderr(), log.level
    log.addHandler(handler)
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    context.call_on_close(lambda: (log.removeHandler(handler), log.setLevel(level)))  # type: ignore[func-returns-value]
