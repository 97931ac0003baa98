"""The two experiments of Padó & Lapata (2003): from items to distances by condition."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.evaluation.experiments import anova, primes
from thematicfit.evaluation.experiments.distances import Space, Spaces, Vocabulary
from thematicfit.evaluation.experiments.relations import read_relations, reuses_a_word
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.evaluation.statistics import MIN_GROUPS, Floats
from thematicfit.progress import log
from thematicfit.tables.options import FileOptions

MIN_ITEMS = 2  # in a condition, for it to have a variance
MAX_RELATIONS = 50  # Tukey's test takes the square of their number


@dataclass(frozen=True)
class Design:
    """The choices that make items of the files."""

    reading: FileOptions
    min_frequency: float
    seed: int
    chains: bool
    distinct_words: bool
    rename: Mapping[str, str]
    only: Sequence[str]


@dataclass(frozen=True)
class Outcome:
    sheets: Sequence[Sheet]
    pairs: pd.DataFrame  # item, condition, a, b; every space is measured on all of them
    distances: dict[Space, Floats]
    left_out: dict[str, int]  # items, by reason
    unusable: pd.DataFrame  # see Vocabulary
    effects: pd.DataFrame = field(default_factory=pd.DataFrame)  # measured priming, by item
    drawn: int = 0  # unrelated primes
    by_target: bool = False  # every target is in every condition

    @property
    def units(self) -> str:
        """What the tests count and the resamples draw."""
        return "targets" if self.by_target else "pairs"

    @property
    def n_items(self) -> int:
        return self.pairs["item"].nunique()

    def only(self, space: Space) -> "Outcome":
        return replace(self, distances={space: self.distances[space]})

    def observations(self, space: Space) -> "pd.Series[float]":
        """Distances by condition and pair, or by condition and target, whose items are averaged."""
        units = self.pairs["a" if self.by_target else "item"]
        return pd.Series(self.distances[space]).groupby([self.pairs["condition"], units]).mean()

    def groups(self, space: Space) -> anova.Groups:
        conditions = self.observations(space).groupby("condition")
        return {str(name): np.asarray(values, np.float64) for name, values in conditions}

    @cached_property
    def draws(self) -> dict[Space, Floats | None]:
        def resampled(seen: "pd.Series[float]") -> Floats | None:
            conditions, units = (seen.index.get_level_values(i).factorize()[0] for i in (0, 1))
            return anova.resampled_eta_squared(np.asarray(seen, np.float64), conditions, units)

        return {space: resampled(self.observations(space)) for space in self.distances}

    @property
    def n_sharing(self) -> int:
        """How many pairs have a word that another pair has too."""
        words = pd.concat([self.pairs["a"], self.pairs["b"][self.pairs["a"] != self.pairs["b"]]])
        return len(set(words.index[words.duplicated(keep=False)]))


def priming(spaces: Spaces, sources: Sequence[Path | pd.DataFrame], design: Design) -> Outcome:
    """Experiment 1: the distance from each target to each of its primes."""
    if design.rename or design.only or design.distinct_words:
        raise UsageError("--rename, --only and --distinct-words are for `experiment relations`.")
    sheets, everything, effects = primes.read_primes(sources, design.reading)
    everything["mediated"] = _mediated(everything, design.chains)
    has_mediated = (everything["mediated"] != "").any()
    conditions = [name for name in primes.CONDITIONS if has_mediated or name != "mediated"]

    sieve = _Sieve(everything[["target", *conditions]])
    for condition in conditions[:-1]:
        sieve.drop(sieve.items[condition] == "", f"no {condition} prime")
    unusable, classes = sieve.drop_unusable(spaces, ["target", *conditions], design.min_frequency)
    of_target = sieve.items["target"].map(classes)
    is_alone = ~of_target.duplicated(keep=False) & (sieve.items["unrelated"] == "")
    sieve.drop(is_alone, "no other item of their word class to draw a prime from")
    enough = sieve.items["target"].nunique() >= MIN_ITEMS
    sieve.require(enough, f"An ANOVA needs {MIN_ITEMS} targets")
    # Drawn last, so that no item is lost to a rare control.
    by_class = sieve.items.groupby(of_target)
    unrelated = [primes.draw_unrelated(alike, everything, design.seed) for _, alike in by_class]
    items = sieve.items.assign(unrelated=pd.concat(unrelated))
    if drawn := int((sieve.items["unrelated"] == "").sum()):
        log.info("Drew %d unrelated primes from the other items, with seed %d.", drawn, design.seed)

    numbered = items.rename(columns={"target": "a"}).assign(item=range(1, len(items) + 1))
    pairs = numbered.melt(["item", "a"], var_name="condition", value_name="b")
    distances = spaces.distances(pairs["a"].tolist(), pairs["b"].tolist())
    effects = effects.loc[items.index]
    return Outcome(
        sheets, pairs, distances, sieve.left_out, unusable, effects, drawn, by_target=True
    )


def relations(spaces: Spaces, sources: Sequence[Path | pd.DataFrame], design: Design) -> Outcome:
    """Experiment 2: the distance within word pairs, by their lexical relation."""
    if design.chains:
        raise UsageError("--chains is for `experiment priming`.")
    sheets, items = read_relations(sources, design.reading, design.rename, design.only)
    if (count := items["relation"].nunique()) > MAX_RELATIONS:
        raise ThematicFitError(
            f"There are {count:,} relations, and at most {MAX_RELATIONS} can be compared. Choose "
            "some with --only, or name the right column: --columns relation=NAME."
        )
    sieve = _Sieve(items)
    sieve.drop(items["relation"] == "", "no relation")
    unusable, _ = sieve.drop_unusable(spaces, ["word1", "word2"], design.min_frequency)
    if design.distinct_words:
        sieve.drop(reuses_a_word(sieve.items, design.seed), "a word of another pair")
    sizes = sieve.items.groupby("relation")["relation"].transform("size")
    sieve.drop(sizes < MIN_ITEMS, "no other pair of their relation")
    enough = sieve.items["relation"].nunique() > 1
    sieve.require(enough, f"An ANOVA needs two relations with {MIN_ITEMS} pairs each")

    pairs = sieve.items.set_axis(["a", "b", "condition"], axis=1).reset_index(drop=True)
    distances = spaces.distances(pairs["a"].tolist(), pairs["b"].tolist())
    pairs["item"] = pairs.index + 1
    return Outcome(sheets, pairs, distances, sieve.left_out, unusable)


def caveats(outcome: Outcome) -> Iterator[str]:
    """What must stand beside an experiment's figures."""
    if any(draws is None for draws in outcome.draws.values()):
        untested = ", and the spaces are not compared" * (len(outcome.distances) > 1)
        least = f"at least {MIN_GROUPS} {outcome.units}"
        yield f"η² has no interval{untested}: resampling needs {least}."
    if not outcome.by_target and outcome.n_sharing:
        yield (
            f"{outcome.n_sharing:,} of the {outcome.n_items:,} pairs share a word with another, "
            "but the tests treat them as independent. --distinct-words keeps each word in one pair."
        )


def reasons(left_out: Mapping[str, int]) -> str:
    return "; ".join(f"{count:,} with {reason}" for reason, count in left_out.items()) or "none"


def _mediated(items: pd.DataFrame, from_chains: bool) -> "pd.Series[str]":
    if (items["mediated"] != "").any():
        if from_chains:
            raise UsageError("The files have mediated primes. Leave out --chains.")
        return items["mediated"]
    chained = primes.chains(items)
    count = int((chained != "").sum())
    if from_chains and not count:
        raise ThematicFitError(
            "--chains found none: no direct prime is a target with another prime."
        )
    if count and not from_chains:
        log.info(
            "There are no mediated primes. --chains would make %d from the direct ones.", count
        )
    return chained if from_chains else items["mediated"]


class _Sieve:
    """Items, and a count of those taken out for each reason."""

    def __init__(self, items: pd.DataFrame) -> None:
        self.items = items
        self.left_out: dict[str, int] = {}

    def drop(self, rows: "pd.Series[bool]", reason: str) -> None:
        if rows.any():
            self.items, self.left_out[reason] = self.items[~rows], int(rows.sum())

    def drop_unusable(self, spaces: Spaces, columns: list[str], fewest: float) -> Vocabulary:
        """The word in the first column is the one that the others are compared with."""
        vocabulary = spaces.look_up(set(self.items[columns].to_numpy().flat) - {""}, fewest)
        unusable = vocabulary.unusable
        rare = unusable["status"] == "rare"
        for words, reason in (
            (unusable["word"][~rare], "a word that has no vector"),
            (unusable["word"][rare], f"a word rarer than {fewest:g}"),
        ):
            self.drop(self.items[columns].isin(set(words)).any(axis=1), reason)
        classes = self.items[columns].map(vocabulary.classes.get)
        differs = classes.notna() & classes.ne(classes[columns[0]], axis="index")
        self.drop(differs.any(axis=1), "words of different classes, which can share no feature")
        return vocabulary

    def require(self, enough: bool, need: str) -> None:
        if not enough:
            raise ThematicFitError(
                f"{need}, but {len(self.items):,} items are left. Left out: "
                f"{reasons(self.left_out)}. Add items, or lower --min-frequency."
            )
