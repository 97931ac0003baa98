"""Reporting on fitted weights, and saving them in the package."""

import json
from collections.abc import Callable, Collection
from pathlib import Path

import click
import pandas as pd

from fitting import data as sets
from thematicfit.evaluation.statistics import spearman

Weights = dict[str, dict[str, float]]  # by group, then by term

_FOLDS = 5

write_option = click.option(
    "--write", is_flag=True, help="Save the weights for the models built from now on."
)


def print_cross_validation(
    items: pd.DataFrame,
    fit: Callable[[pd.DataFrame], Weights],
    predict: Callable[[pd.DataFrame, Weights], "pd.Series[float]"],
    unreported: Collection[str] = (),
) -> None:
    """A line for each set. An item is rated by weights that were fitted without its verb."""
    fold = sets.fold_of(items["verb"], _FOLDS)
    scores = pd.concat(predict(items[fold == i], fit(items[fold != i])) for i in range(_FOLDS))
    for title, rows in items.assign(score=scores)[~items["set"].isin(unreported)].groupby("set"):
        score, rating = rows["score"], rows["rating"]
        if title == sets.SHUFFLED:
            result = f"AUC {sets.auc(score, rating == 7):.3f}"
        else:
            rho = spearman(score.to_numpy(), rating.to_numpy()).value
            result = f"ρ {rho:.3f}, mean absolute error {(score - rating).abs().mean():.2f}"
        click.echo(f"{title}, {len(rows):,} items, cross-validated: {result}", err=True)


def print_weights(weights: Weights, save_to: Path | None) -> None:
    text = json.dumps(weights, indent=2)
    click.echo(text)
    if save_to:
        save_to.write_text(f"{text}\n", encoding="utf-8")
