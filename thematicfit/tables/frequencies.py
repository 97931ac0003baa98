"""Lists of word frequencies, such as SUBTLEX."""

from math import isclose

import polars as pl

from thematicfit.errors import InputError
from thematicfit.progress import log
from thematicfit.tables.fields import Fields
from thematicfit.tables.numbers import decimal_mark, explain_unread, parse_numbers
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import TableSource, read_table

# No names of logarithms, such as Zipf or Lg10WF, which would be taken for counts.
FIELDS = Fields(
    {
        "word": ("lemma", "spelling", "noun", "form"),
        "frequency": ("count", "freq", "freqcount", "f", "n", "tokens", "occurrences"),
        "pos": ("tag", "upos", "part of speech"),
    },
    [["word"], ["frequency"]],
    "word,frequency",
)
_HOW = "Name the columns word and frequency in the first row."


def read_frequencies(source: TableSource) -> tuple[str, str, pl.DataFrame]:
    """The list's name, its checksum, and its word, pos (null if it has none) and frequency."""
    table = read_table(source, FIELDS, FileOptions())
    layout, lines = table.layout, list(table.rows)
    first = table.rows[lines[0]]
    if not layout.header and len(first) == 2:
        positions = {"word": 0, "frequency": 1}
    elif lacking := FIELDS.lacking(layout.candidates):
        cause = f"no column for the {lacking[0]} in {', '.join(layout.header or first)[:100]!r}"
        raise InputError(layout.source, layout.first_line or None, cause, _HOW)
    elif doubled := [field for field, places in layout.candidates.items() if places[1:]]:
        names = " or ".join(repr(layout.header[at]) for at in layout.candidates[doubled[0]])
        raise InputError(
            layout.source, layout.header_line, f"the {doubled[0]} could be {names}", _HOW
        )
    else:
        positions = layout.choose(layout.candidates)
    log.info("%s: %s", layout.source, layout.describe(positions))

    cells = {
        field: pl.Series([*map(str.strip, table.columns[at])], dtype=pl.String)
        for field, at in positions.items()
    }
    written = cells["frequency"]
    numbers = parse_numbers(written, decimal_mark(written, table.typed))
    for at in (numbers.is_finite() & (numbers >= 0)).fill_null(False).not_().arg_true().head(1):
        cause = explain_unread("frequency", written[at])[0]
        if (numbers[at] or 0) < 0:
            cause = "the frequency is negative"
        remedy = "Write counts or rates, not logarithms, and without thousands marks."
        raise InputError(layout.source, lines[at], cause, remedy)
    rows = pl.DataFrame({"pos": None, **cells, "frequency": numbers})
    if "total" in cells["word"][-1].lower() and isclose(numbers[-1], numbers[:-1].sum()):
        rows = rows[:-1]  # a spreadsheet's sum, and not the noun
    return layout.source, table.checksum, rows.cast({"pos": pl.String})
