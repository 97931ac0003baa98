"""The items of a priming experiment: a target with a direct, a mediated and an unrelated prime."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from thematicfit.errors import InputError, ThematicFitError
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.progress import log
from thematicfit.tables.cells import is_number
from thematicfit.tables.fields import Fields, name_key
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import TableSource

CONDITIONS = ("direct", "mediated", "unrelated")
FIELDS = Fields(
    {
        "target": ("target_word", "targets"),
        "direct": ("direct_prime", "related", "related_prime", "prime", "prime_word"),
        "mediated": ("mediated_prime", "indirect", "indirect_prime"),
        "unrelated": ("unrelated_prime", "control", "unrelated_control"),
        "condition": ("prime_type", "prime_condition", "relatedness"),
        "effect": ("priming_effect", "priming"),
    },
    [["target"], CONDITIONS],
    "target,direct,mediated",
)
_CONDITION_OF = {key: field for field in CONDITIONS for key in FIELDS.keys[field]}
_ITEM = ["target", "occurrence"]


def read_primes(
    sources: Sequence[TableSource], options: FileOptions
) -> tuple[list[Sheet], pd.DataFrame, pd.DataFrame]:
    """The sheets, the items, and for the same rows any measured priming effects.

    Files are joined by target. An item has the columns target and CONDITIONS, empty for none.
    """
    sheets, parts, measured = [], [], []
    for source in sources:
        sheet = Sheet(source, FIELDS, options)
        positions = sheet.layout.choose(sheet.candidates())
        primes = _primes(sheet, positions)
        sheet.announce(positions)
        sheets.append(sheet)
        parts.append(primes[~primes["repeat"]])
        direct = primes[primes["condition"] == "direct"]
        measured.append(direct[["target", "prime"]].join(_effects(sheet, positions)))

    primes = pd.concat(parts, ignore_index=True)
    primes["occurrence"] = primes.groupby(["target", "condition"]).cumcount()
    items = primes.pivot(index=_ITEM, columns="condition", values="prime")
    items = items.reindex(columns=list(CONDITIONS)).astype(str).fillna("").reset_index()
    if (items["direct"] == "").all():
        fix = "Add the file that has them, or name their column: --columns direct=NAME."
        raise InputError(sheets[0].source, None, "there are no direct primes", fix)
    items = items[["target", *CONDITIONS]].rename_axis(columns=None).drop_duplicates()
    items = items.sort_values(list(items.columns), ignore_index=True)
    effects = pd.concat(measured).groupby(["target", "prime"]).mean()
    effects = effects.reindex(pd.MultiIndex.from_frame(items[["target", "direct"]]))
    return sheets, items, effects.reset_index(drop=True)


def chains(items: pd.DataFrame) -> "pd.Series[str]":
    """For each item a prime of its direct prime: waist primes hip, and hip primes bone."""
    primes = items.loc[items["direct"] != "", ["target", "direct"]]
    steps = primes.reset_index().merge(primes.set_axis(["direct", "far"], axis=1), on="direct")
    ends = pd.MultiIndex.from_frame(steps[["target", "far"]])
    steps = steps[~ends.isin(_related_pairs(items, ["direct"]))]
    return steps.groupby("index")["far"].min().reindex(items.index, fill_value="")


def draw_unrelated(items: pd.DataFrame, everything: pd.DataFrame, seed: int) -> "pd.Series[str]":
    """The unrelated primes, each gap filled with another item's direct prime.

    No draw is a word that `everything` relates to the target.
    """
    random, pool = np.random.default_rng(seed), items["direct"].to_numpy()
    gaps = items[items["unrelated"] == ""]
    # A shuffle, so that the unrelated primes are as frequent as the direct ones.
    drawn = pd.Series(random.permutation(pool)[: len(gaps)], gaps.index, dtype=str)
    related = _related_pairs(everything, ["direct", "mediated"])
    for item, target in zip(gaps.index, gaps["target"], strict=True):
        if (target, drawn[item]) in related:
            others = (word for word in random.permutation(pool) if (target, word) not in related)
            if (other := next(others, None)) is None:
                raise ThematicFitError(
                    f"No other item has a prime that is unrelated to {target!r}. "
                    "Add more items, or a column of unrelated primes."
                )
            drawn[item] = other
    return items["unrelated"].mask(items["unrelated"] == "", drawn)


def _primes(sheet: Sheet, positions: dict[str, int]) -> pd.DataFrame:
    """One row a prime, from a table with a column for each condition or a row for each."""
    fields = [field for field in ("target", *CONDITIONS) if field in positions]
    rows = pd.DataFrame({field: sheet.words(positions[field]) for field in fields})
    for field in {"mediated", "unrelated"}.intersection(fields):  # which an item may lack
        rows.loc[sheet.gaps(positions[field]), field] = ""
    sheet.refuse_empty(rows["target"], "target")
    if "effect" in positions:  # a row of totals has an effect, but no prime
        measured = rows.loc[sheet.values(positions["effect"]).index]
        unprimed = (measured[fields[1:]] == "").all(axis="columns")
        sheet.refuse(measured["target"], unprimed, "{} has no prime", "Complete or remove the row.")
    if fields == ["target", "direct"] and "condition" not in positions:
        _refuse_unnamed_conditions(sheet, positions)
    if by_row := "condition" in positions and fields == ["target", "direct"]:
        written = sheet.column(positions["condition"])
        rows["condition"] = written.map(name_key).map(_CONDITION_OF)
        fix = f"The conditions are: {', '.join(CONDITIONS)}."
        sheet.refuse(written, rows["condition"].isna(), "unknown condition {}", fix)
    # Repeats stay out of the items, but their measurements are averaged.
    rows["repeat"] = rows.duplicated()
    if repeats := int(rows["repeat"].sum()):
        log.warning("%s: %d repeated rows count once.", sheet.source, repeats)
    if by_row:
        return rows.rename(columns={"direct": "prime"})
    return rows.melt(
        ["target", "repeat"], var_name="condition", value_name="prime", ignore_index=False
    )


def _refuse_unnamed_conditions(sheet: Sheet, positions: dict[str, int]) -> None:
    """With a column of conditions under another name, every prime would count as direct."""
    for at, name in enumerate(() if sheet.layout.is_settled("condition") else sheet.header):
        conditions = sheet.column(at).map(name_key).map(_CONDITION_OF)
        if at not in positions.values() and conditions.nunique() > 1:
            cause = f"the primes may all be direct, or have their conditions in the column {name!r}"
            fix = f"Give --columns condition=- for the first, or --columns condition={name}."
            raise InputError(sheet.source, None, cause, fix)


def _effects(sheet: Sheet, positions: dict[str, int]) -> pd.DataFrame:
    """The column named as the effect, or else every numeric one with `priming` in its name."""
    header = sheet.header or ["effect"] * sheet.cells.shape[1]
    places = [
        place
        for place, name in enumerate(header)
        if "priming" in name.lower() and any(map(is_number, sheet.column(place)))
    ]
    columns = {
        header[place].strip(): sheet.numbers(place, "priming effect")
        for place in ([positions["effect"]] if "effect" in positions else places)
    }
    return pd.DataFrame(columns, index=sheet.cells.index)


def _related_pairs(items: pd.DataFrame, conditions: list[str]) -> set[tuple[str, str]]:
    """Each target with itself and its primes, in both orders."""
    pairs = {
        pair
        for column in ("target", *conditions)
        for pair in zip(items["target"].tolist(), items[column].tolist(), strict=True)
    }
    return pairs | {(b, a) for a, b in pairs}
