"""Human judgments of verb-role-filler items: ratings, or pairs of a better and a worse filler."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from thematicfit.errors import InputError
from thematicfit.evaluation.files.items import SIMILARITY, FileOptions, ItemTable, read_items
from thematicfit.evaluation.files.numbers import NO_RATING, numbers_of
from thematicfit.progress import log

ITEM = ["verb", "role", "filler"]
# PropBank's third argument: in Padó's set, the person who is told, asked or cautioned.
ADDRESSEE = ("a2", "arg2")


@dataclass(frozen=True)
class RatingSet:
    """Rated items. Pairs are consecutive items: the better filler rated 1, then the worse, 0."""

    name: str
    source: str
    checksum: str  # SHA-256 of the file that it came from
    paired: bool
    items: pd.DataFrame  # verb, role, filler, rating
    context: pd.DataFrame  # for the same rows, one column for each other role that is filled
    # For each system of curated prototypes, the one that each item is scored against.
    curated: Mapping[str, list[str]] = field(default_factory=dict)

    @cached_property
    def of_word_pairs(self) -> bool:
        """Whether it rates how similar two words are, and not how well one fits a role."""
        return bool((self.items["role"] == SIMILARITY).all())

    @cached_property
    def given(self) -> pd.DataFrame:
        """The context that scores can use: the roles that every item has a filler for."""
        return self.context.loc[:, (self.context != "").all()]

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same items and ratings, however the file was saved."""
        rows = self.items.join(self.context.sort_index(axis=1)).to_csv(lineterminator="\n")
        return hashlib.sha256(f"{self.paired}\n{rows}".encode()).hexdigest()[:16]


def read_ratings(
    source: Path | pd.DataFrame, name: str, roles: Mapping[str, str], options: FileOptions
) -> RatingSet:
    """Read a ratings file. `roles` maps each accepted lower-case spelling to its role."""
    extra = {a: roles["patient"] for a in ADDRESSEE if "patient" in roles and a not in roles}
    known = {**roles, **extra, SIMILARITY: SIMILARITY}
    table = read_items(source, known, options)
    sheet, paired = table.sheet, "congruent" in table.positions
    items = table.items.assign(role=table.roles(known)).join(table.context)
    if addressees := int(table.items["role"].str.lower().isin(list(extra)).sum()):
        log.warning("%s: %d items with role A2 or ARG2 count as patient.", name, addressees)

    items = _pairs(table, items) if paired else _rated(table, items, name)
    for part in ITEM:
        sheet.refuse(items[part], items[part] == "", f"no {part}", "Complete or remove the row.")
    words = [*ITEM, *table.context.columns]
    items[words] = items[words].apply(lambda column: column.str.lower().str.normalize("NFC"))
    if not paired:
        items = _average_participants(items, words, name)
    items = items.reset_index(drop=True)
    context = items[list(table.context.columns)]
    return RatingSet(name, sheet.source, sheet.checksum, paired, items[[*ITEM, "rating"]], context)


def _pairs(table: ItemTable, items: pd.DataFrame) -> pd.DataFrame:
    if "incongruent" not in table.positions:
        cause = "there are congruent fillers but no incongruent ones"
        raise InputError(table.sheet.source, None, cause, "Name them: --columns incongruent=NAME.")
    worse = items.assign(filler=table.sheet.column(table.positions["incongruent"]), rating=0.0)
    return pd.concat([items.assign(rating=1.0), worse]).sort_index(kind="stable")


def _rated(table: ItemTable, items: pd.DataFrame, name: str) -> pd.DataFrame:
    if "rating" not in table.positions:
        fix = "Name it, as in --columns rating=NAME, or list all: --columns verb,filler,rating."
        raise InputError(table.sheet.source, None, "no column is clearly the rating", fix)
    written = table.sheet.column(table.positions["rating"])
    unrated = written.str.lower().isin(NO_RATING)
    if unrated.all():
        raise InputError(table.sheet.source, None, "no row has a rating", "Fill in the ratings.")
    if unrated.any():
        count, line = unrated.sum(), unrated.idxmax()
        log.warning("%s: left out %d rows without a rating, from line %d.", name, count, line)
    return items[~unrated].assign(rating=numbers_of(table.sheet, written[~unrated]))


def _average_participants(items: pd.DataFrame, words: list[str], name: str) -> pd.DataFrame:
    by_item = items.groupby(words, sort=False)["rating"]
    if (by_item.size() > 1).mean() <= 0.5:
        return items
    log.warning(
        "%s: most items repeat, so its %d rows were averaged into %d items.",
        *(name, len(items), by_item.ngroups),
    )
    # Rounded, so that equal means tie whatever the order of the participants.
    return by_item.mean().round(10).reset_index()
