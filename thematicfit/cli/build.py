"""The `build` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from thematicfit.cli.options import announce, pass_store

if TYPE_CHECKING:
    from thematicfit import Store


def _names(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else text.replace(",", " ").split()


def _numbers(context: click.Context, option: click.Parameter, text: str | None) -> list[int] | None:
    names = _names(context, option, text)
    return None if names is None else [click.INT(name, option, context) for name in names]


@click.command()
@click.argument("name", metavar="MODEL")
@click.option("--corpus", metavar="NAME", help="Default: the corpus with the model's name.")
@click.option("--fillers-from", metavar="NAME", help="Rank fillers by this corpus instead.")
@click.option("--min-count", type=float, metavar="N", help="Cut rarer words and features. [20]")
@click.option(
    "--weighting",
    metavar="NAME",
    help="ppmi, plmi, loglik or count. [ppmi; for paths or a window, loglik]",
)
@click.option("--context", metavar="SPEC", help="For paths: minimum, np, wide or maximum. [wide]")
@click.option(
    "--path-value", metavar="NAME", help="For paths: plain, length, oblique or oblength. [plain]"
)
@click.option(
    "--basis",
    metavar="NAME",
    help="For paths: a feature is the end word (word) or the path with it (relation). [word]",
)
@click.option(
    "--dimensions",
    type=int,
    metavar="N",
    help="Keep the N most frequent features; 0 keeps all. "
    "[1000 words for paths, 500 for a window, otherwise all]",
)
@click.option(
    "--k", metavar="K,...", callback=_numbers, help="Store prototypes of these sizes too."
)
@click.option(
    "--settings",
    "store_settings",
    metavar="NAME,...",
    callback=_names,
    help="Store prototypes in these settings too.",
)
@click.option(
    "--recipe",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A TOML recipe. Default: the one that the corpus was loaded with.",
)
@click.option(
    "--plausibility/--no-plausibility",
    default=None,
    help="Build the tables behind the measure plausibility (the default), or skip them.",
)
@click.option("--replace", is_flag=True, help="Replace a model of this name.")
@click.option("--if-changed", is_flag=True, help="Replace it only if corpus or recipe differ.")
@click.option("--use", is_flag=True, help="Make it the default model.")
@pass_store
def build(store: "Store", name: str, **options: Any) -> None:
    """Build a model from a loaded corpus."""
    announce(store.build(name, **options))
