"""The verbs that stimuli are wanted for, from a list or a table."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pandas as pd

from thematicfit.errors import InputError, UsageError
from thematicfit.progress import log
from thematicfit.query.options import as_words
from thematicfit.tables.cells import MISSING
from thematicfit.tables.fields import Fields
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import TableSource, read_table

MOST_VERBS = 2_000
FIELDS = Fields(
    {"verb": ("verbs", "lemma", "predicate", "word"), "role": (), "agent": ("subject",)},
    [["verb"]],
    "verb,role,agent",
)

Verbs: TypeAlias = "Iterable[str] | TableSource"


class Items(NamedTuple):
    """Both have a row an item, numbered from 1."""

    asked: pd.DataFrame  # verb, role and agent, as typed or empty
    own: pd.DataFrame  # a table's other columns


def read_items(verbs: Verbs, options: FileOptions) -> Items:
    if isinstance(verbs, Path) or hasattr(verbs, "columns"):
        asked, own = _from_table(verbs, options)  # type: ignore[arg-type]
    else:
        asked = pd.DataFrame({"verb": as_words(verbs)}, dtype=str)
        own = asked[[]]
    if not 0 < len(asked) <= MOST_VERBS:
        raise UsageError(f"Give from 1 to {MOST_VERBS:,} verbs, not {len(asked):,}.")
    numbers = pd.RangeIndex(1, len(asked) + 1)
    asked = asked.reindex(columns=list(FIELDS.names), fill_value="").map(str.strip)
    for optional in ("role", "agent"):
        asked.loc[asked[optional].str.lower().isin(MISSING), optional] = ""
    return Items(asked.set_axis(numbers), own.set_axis(numbers))


def _from_table(source: TableSource, options: FileOptions) -> Items:
    table = read_table(source, FIELDS, options, separators="\t;,")  # a verb may hold a space
    layout, cells = table.layout, pd.DataFrame(list(table.rows.values()), dtype=str)
    filled = [at for at in range(cells.shape[1]) if "".join(cells[at]).strip()]
    if layout.candidates or layout.named or len(filled) > 1:
        layout.check(layout.header or cells.iloc[0].tolist())
    positions = layout.choose(layout.candidates) or {"verb": filled[0]}
    log.info("%s: %s", layout.source, layout.describe(positions))
    for line, row in table.rows.items():
        if not row[positions["verb"]].strip():
            raise InputError(layout.source, line, "no verb", "Complete or remove the row.")

    others = [at for at in filled if at not in positions.values()]
    names = [(layout.header and layout.header[at].strip()) or f"column_{at + 1}" for at in others]
    asked = cells[list(positions.values())].set_axis(list(positions), axis=1)
    return Items(asked, cells[others].set_axis(names, axis=1))
