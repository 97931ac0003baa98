"""The columns of an experiment's files that hold neither words nor conditions."""

import pandas as pd

from thematicfit.evaluation.experiments.primes import CONDITIONS
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.tables.writer import unused_name

_FIRST, _SECOND = ("target", "word1"), (*CONDITIONS, "word2")


def with_own_columns(table: pd.DataFrame, sheet: Sheet) -> pd.DataFrame:
    """`table`, whose words are `a` and `b`, with the sheet's other columns on the right.

    A column that differs among the rows of one pair, as a participant's does, is left out. One that
    is the same for all of a word's pairs also holds for the primes that were drawn for it.
    """
    positions = sheet.layout.choose(sheet.candidates())
    taken = {at for field, at in positions.items() if field != "effect"}
    (first,) = (sheet.words(positions[field]) for field in _FIRST if field in positions)
    seconds = [sheet.words(positions[field]) for field in _SECOND if field in positions]
    words = pd.concat(pd.DataFrame({"a": first, "b": second}) for second in seconds)
    table = table.copy()
    for at, name in enumerate(sheet.header):
        if at in taken or not name.strip():
            continue
        for keys in (["a"], ["a", "b"]):
            values = words[keys].assign(value=sheet.cells[at]).drop_duplicates()
            if not values.duplicated(keys).any():
                found = table[keys].merge(values, how="left")["value"]
                table[unused_name(name.strip(), table.columns)] = found.to_numpy()
                break
    return table
