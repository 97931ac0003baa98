"""A finished set of stimuli."""

from itertools import combinations
from typing import ClassVar, NamedTuple

import numpy as np
import pandas as pd

from thematicfit.tables.writer import unused_name

_COMPARED = ["plausibility", "log_frequency", "length"]


class Details(NamedTuple):
    chosen: pd.DataFrame  # a row a noun, with its item, its `cell` and the values of _COMPARED
    items: "pd.Series[int]"  # of each row of the stimuli
    unserved: pd.DataFrame
    seed: int


class Stimuli(pd.DataFrame):
    """A row a noun, and the way to the set's balance and lists."""

    _metadata: ClassVar[list[str]] = ["_details"]
    _details: Details

    @property
    def unserved(self) -> pd.DataFrame:
        """The verbs that got no nouns, each with the reason."""
        return self._details.unserved

    @property
    def balance(self) -> pd.DataFrame:
        """Each condition's means and standard deviations."""
        cells = self._details.chosen.groupby("cell", sort=False)[_COMPARED]
        spread = cells.std().add_suffix("_sd")
        table = cells.mean().join(spread)[[c for name in _COMPARED for c in (name, f"{name}_sd")]]
        table.insert(0, "nouns", cells.size())
        return table.rename_axis("condition").reset_index()

    @property
    def differences(self) -> pd.DataFrame:
        """Cohen's d between each two conditions."""
        balance, rows = self.balance.set_index("condition"), []
        means, deviations = balance[_COMPARED], balance[[f"{name}_sd" for name in _COMPARED]]
        for a, b in combinations(balance.index, 2):
            pooled = np.sqrt((deviations.loc[[a, b]].to_numpy() ** 2).mean(axis=0))
            gap = (means.loc[a] - means.loc[b]).to_numpy()
            with np.errstate(divide="ignore", invalid="ignore"):
                rows.append([a, b, *np.where(gap == 0, 0, gap / pooled)])
        return pd.DataFrame(rows, columns=["condition", "versus", *_COMPARED])

    def lists(self) -> pd.DataFrame:
        """A Latin square: each list has every item once, and the conditions equally often."""
        condition, names = pd.factorize(self["condition"])
        item, numbers = pd.factorize(self._details.items.loc[self.index])
        random = np.random.default_rng(self._details.seed)
        number = (condition - item) % len(names)
        places = random.permuted(np.tile(np.arange(len(numbers)), (len(names), 1)), axis=1)
        added = {"list": number + 1, "trial": places[number, item] + 1, "item": numbers[item]}
        front = pd.DataFrame({unused_name(name, self.columns): x for name, x in added.items()})
        rows = pd.concat([front, pd.DataFrame(self).reset_index(drop=True)], axis=1)
        return rows.sort_values(list(front.columns[:2]), kind="stable", ignore_index=True)
