"""Human judgments of verb-role-filler items: ratings, labels, or pairs of fillers."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from thematicfit.errors import InputError
from thematicfit.evaluation.files.columns import SENTENCE, SIMILARITY
from thematicfit.evaluation.files.items import ItemTable, read_items
from thematicfit.evaluation.files.other_columns import compared_scores, own_columns
from thematicfit.evaluation.files.pairs import in_pairs
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.evaluation.people import People, agreement
from thematicfit.progress import log
from thematicfit.tables.cells import holds_numbers
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import TableSource

ITEM = ["verb", "role", "filler"]
# PropBank's third argument: in Padó's set, the person who is told, asked or cautioned.
ADDRESSEE = ("a2", "arg2")
# Pairs of labels that need no --positive: the one for a good fit, then the other.
LABELS = [
    pair.split("/")
    for pair in (
        *("p/n", "t/at", "t/f", "y/n", "yes/no", "true/false", "good/bad", "high/low", "pos/neg"),
        *("positive/negative", "typical/atypical", "plausible/implausible", "possible/impossible"),
        "congruent/incongruent",
    )
]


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
    # Only a file has the rest. For the same rows: the scores of --compare, and its other columns.
    compared: pd.DataFrame = field(default_factory=pd.DataFrame)
    own: pd.DataFrame = field(default_factory=pd.DataFrame)
    people: People | None = None  # if it has a row a judgment
    notes: Sequence[str] = ()  # on how it was read, for a report

    def rows(self, places: NDArray[np.intp]) -> "RatingSet":
        """Some of its items."""
        items, context, compared, own = (
            frame.reindex(places).reset_index(drop=True)
            for frame in (self.items, self.context, self.compared, self.own)
        )
        return replace(self, items=items, context=context, compared=compared, own=own, people=None)

    @cached_property
    def of_word_pairs(self) -> bool:
        """Whether it rates how similar two words are, and not how well one fits a role."""
        return bool((self.items["role"] == SIMILARITY).all())

    @cached_property
    def of_sentences(self) -> bool:
        return bool((self.items["role"] == SENTENCE).all())

    @cached_property
    def labelled(self) -> bool:
        """Whether each item is only labelled as a good fit, 1, or a bad one, 0."""
        return not self.paired and set(self.items["rating"]) == {0, 1}

    @cached_property
    def given(self) -> pd.DataFrame:
        """The context that scores can use: the roles that every item has a filler for."""
        return self.context.loc[:, (self.context != "").all()]

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same items and ratings, however the file was saved."""
        rows = self.items.join(self.context.sort_index(axis=1)).to_csv(lineterminator="\n")
        return hashlib.sha256(f"{self.paired}\n{rows}".encode()).hexdigest()[:16]

    def as_pairs(self, groups: "pd.Series[str] | None" = None) -> "RatingSet":
        """Its minimal pairs. `groups` says which items belong together."""
        if self.paired:
            return self
        if groups is None and self.of_sentences:
            cause = "nothing shows which sentences are a pair"
            raise InputError(self.source, None, cause, "Name that column: --columns pair=NAME.")
        roles, items = list(self.context.columns), self.items.join(self.context)
        found = in_pairs(items if groups is None else items.assign(pair=groups), roles, self.source)
        if unpaired := len(items) - found.index.nunique():
            log.warning("%s: %d of its %d items are in no pair.", self.name, unpaired, len(items))
        pairs = found[[*ITEM, "rating"]].reset_index(drop=True)
        return replace(self.rows(found.index.to_numpy()), paired=True, items=pairs)


def read_ratings(
    source: TableSource,
    name: str,
    roles: Mapping[str, str],
    options: FileOptions,
    slot: tuple[str, str] | None = None,
) -> RatingSet:
    """Read a ratings file. `roles` and `slot` are as for `read_items`."""
    extra = {a: roles["patient"] for a in ADDRESSEE if "patient" in roles and a not in roles}
    known = {**roles, **extra, SIMILARITY: SIMILARITY}
    table = read_items(source, known, options, rated=True, slot=slot)
    sheet, paired = table.sheet, "congruent" in table.positions
    of_sentences = table.of_sentences
    role = SENTENCE if of_sentences else table.roles(known)
    items = table.items.assign(role=role).join(table.context)
    notes = []
    if addressees := int(table.items["role"].str.lower().isin(list(extra)).sum()):
        notes.append(f"{addressees} items with role A2 or ARG2 count as patient.")
        log.warning("%s: %s", name, notes[-1])

    items = _pairs(table, items) if paired else _rated(table, items, name)
    words = [*ITEM, *table.context.columns]
    if of_sentences:  # their capitals mark names
        sheet.refuse_empty(items["filler"], SENTENCE)
    else:
        for part in ITEM:
            sheet.refuse_empty(items[part], part)
        items[words] = items[words].apply(lambda column: column.str.lower().str.normalize("NFC"))
    if has_groups := not paired and _is_grouped(table, items["rating"], options):
        items["pair"] = sheet.column(table.positions["pair"])
        sheet.refuse_empty(items["pair"], "pair")
        words.append("pair")
    lines, rows = items.index, items.reset_index(drop=True)
    found = RatingSet(
        *(name, sheet.source, sheet.checksum, paired),
        items=rows[[*ITEM, "rating"]],
        context=rows[list(table.context.columns)],
        compared=compared_scores(table, lines),
        own=own_columns(table, lines),
        notes=notes,
    )
    at = table.positions.get("participant")
    if not paired and _has_a_row_a_judgment(rows, words, name, at is not None):
        judgments = pd.DataFrame(
            {"item": rows.groupby(words, sort=False).ngroup(), "rating": rows["rating"]}
        )
        if at is not None:
            judgments["participant"] = sheet.column(at)[lines].to_numpy()
        found, rows = _averaged(found, judgments), rows.drop_duplicates(words)
    return found.as_pairs(rows["pair"].reset_index(drop=True)) if has_groups else found


def _is_grouped(table: ItemTable, ratings: "pd.Series[float]", options: FileOptions) -> bool:
    """Without --pairs, a column of pairs counts only beside labels, and if its values repeat."""
    if "pair" not in table.positions:
        return False
    repeats = not table.sheet.column(table.positions["pair"]).is_unique
    return options.pairs or (repeats and set(ratings) == {0, 1})


def _pairs(table: ItemTable, items: pd.DataFrame) -> pd.DataFrame:
    if "incongruent" not in table.positions:
        cause = "there are congruent fillers but no incongruent ones"
        raise InputError(table.sheet.source, None, cause, "Name them: --columns incongruent=NAME.")
    worse = items.assign(filler=table.sheet.column(table.positions["incongruent"]), rating=0.0)
    return pd.concat([items.assign(rating=1.0), worse]).sort_index(kind="stable")


def _rated(table: ItemTable, items: pd.DataFrame, name: str) -> pd.DataFrame:
    sheet, at = table.sheet, table.positions.get("rating")
    if at is None:
        cause = "no ratings were found (row numbers and our own scores are not taken for them)"
        fix = "Name the column, as in --columns rating=NAME, or list all: verb,filler,role,rating."
        raise InputError(sheet.source, None, cause, fix)
    written = sheet.values(at)
    if written.empty:
        raise InputError(sheet.source, None, "no row has a rating", "Fill in the ratings.")
    if len(unrated := items.index.difference(written.index)):
        log.warning(
            "%s: left out %d rows without a rating, from line %d.", name, len(unrated), unrated[0]
        )
    distinct = written.drop_duplicates().str.lower().unique().tolist()
    are_labels = len(distinct) == 2 and not holds_numbers(distinct)
    if are_labels or (len(distinct) == 2 and sheet.layout.options.positive):
        ratings = (written.str.lower() == _positive_label(sheet, distinct)).astype(float)
    else:
        ratings = sheet.numbers(at, "rating")
    return items.loc[written.index].assign(rating=ratings)


def _positive_label(sheet: Sheet, labels: list[str]) -> str:
    usual = next((pair[0] for pair in LABELS if set(pair) == set(labels)), None)
    given = (sheet.layout.options.positive or "").strip().lower()
    positive = given or usual
    if positive not in labels:
        cause = f"either {labels[0]!r} or {labels[1]!r} could be the label for a good fit"
        fix = f"Say which, as in --positive {labels[0]}."
        raise InputError(sheet.source, None, cause, fix)
    log.info("%s: the label %r counts as a good fit.", sheet.source, positive)
    return positive


def _has_a_row_a_judgment(
    rows: pd.DataFrame, words: list[str], name: str, has_participants: bool
) -> bool:
    repeats = rows.duplicated(words, keep=False)
    if not repeats.any():
        return False
    if not has_participants and repeats.mean() <= 0.5:
        log.info("%s: %d rows share their item with another, and stay apart.", name, repeats.sum())
        return False
    reason = "there is a column of participants" if has_participants else "most rows repeat an item"
    log.warning(
        "%s: %s, so its %d rows were averaged into %d items.",
        *(name, reason, len(rows), (~rows.duplicated(words)).sum()),
    )
    return True


def _averaged(rows: RatingSet, judgments: pd.DataFrame) -> RatingSet:
    item = judgments["item"].to_numpy()
    items = rows.rows(np.unique(item, return_index=True)[1])
    # Rounded, so that equal means tie whatever the order of the participants.
    means = judgments.groupby(item)["rating"].mean().round(10)
    is_about_items = (rows.own.groupby(item).nunique() <= 1).all().to_numpy(bool)
    return replace(
        items,
        items=items.items.assign(rating=means),
        compared=rows.compared.groupby(item).mean().round(10),
        own=items.own.loc[:, is_about_items],
        people=agreement(judgments),
        notes=[*rows.notes, f"{len(item):,} judgments were averaged into {len(means):,} items."],
    )
