"""The figures of a priming or relations experiment."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

import numpy as np

from thematicfit.evaluation import statistics
from thematicfit.evaluation.experiments import anova
from thematicfit.evaluation.experiments.distances import Space, Spaces
from thematicfit.evaluation.experiments.run import Outcome
from thematicfit.evaluation.report import plots
from thematicfit.evaluation.report.page import Figure

_MOST_POINTS = 300  # in each condition


def title(space: Space, among: Collection[Space]) -> str:
    """A space's name, with its measure unless that is the same for several."""
    one_measure = len(among) > 1 and all(other.measure == space.measure for other in among)
    return space.model if one_measure else f"{space.model}, {space.measure}"


def eta_squared(summary: Mapping[Space, Mapping[Hashable, Any]], spaces: Spaces) -> Figure:
    # Spaces of one context specification share a colour.
    families = {model.name: str(model.recipe.get("context")) for model in spaces.models}
    order = list(dict.fromkeys(families.values()))
    names = [model.name for model in spaces.models]
    height = 0.7 + 0.27 * len(names)
    with plots.panels(spaces.measures, height, sharex=True, sharey=True) as (figure, axes):
        for space, row in summary.items():
            panel, y = axes[spaces.measures.index(space.measure)], names.index(space.model)
            colour, value = plots.colour(order.index(families[space.model])), row["eta_squared"]
            panel.hlines(y, row["low"], row["high"], color=colour, linewidth=2)
            panel.plot(value, y, "o", color=colour, markersize=6.5)
        for panel in axes:
            plots.label_rows(panel, names, "η²")
            panel.set_xlim(left=0)
    note = "Bars are 95% intervals from resampling items."
    return Figure(
        "eta-squared", "Variance explained, by space (the paper's Figure 3)", figure, note
    )


def distances(outcome: Outcome, space: Space) -> Figure:
    groups, random = outcome.groups(space), np.random.default_rng(statistics.SEED)
    means = sorted(anova.means(groups), key=lambda row: row["mean"])
    height = 0.8 + 0.45 * len(groups)
    with plots.panels([f"{space.model}, {space.measure}"], height) as (figure, (panel,)):
        figure.set_figwidth(plots.WIDTH * 0.8)
        for y, row in enumerate(means):
            some = random.permutation(groups[row["condition"]])[:_MOST_POINTS]
            heights = y + random.uniform(-0.28, 0.28, len(some))
            panel.plot(some, heights, "o", ms=3.2, mew=0, alpha=0.35, color=plots.colour(0))
            panel.hlines(y, row["low"], row["high"], color=plots.colour(1), linewidth=2.5, zorder=3)
            panel.plot(row["mean"], y, "D", color=plots.colour(1), mec="white", ms=7, zorder=4)
        plots.label_rows(
            panel, [f"{row['condition']} ({row['pairs']:,})" for row in means], "distance"
        )
    unit = "target" if outcome.by_target else "pair"
    note = (
        f"One point a {unit}, up to {_MOST_POINTS} a row. Diamonds are means, with 95% intervals."
    )
    note += " This is the space with the highest η²." * (len(outcome.distances) > 1)
    return Figure("distances", "Distances by condition", figure, note)
