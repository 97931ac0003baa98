"""A line as cells, and what a cell looks like."""

import csv
import re
from collections.abc import Sequence

SPACES = " "  # as a separator: any run of spaces and tabs
SEPARATORS = ("\t", ";", "|", ",", SPACES)  # the comma late, since it may be a decimal mark
MISSING = ("", "na", "n/a", "#n/a", "#div/0!", "nan", "null", "none", "-", ".")
# As R, Excel, pandas and SQL write a gap. Unlike MISSING, it spares the words "none" and "null".
NO_WORD = frozenset(("NA", "N/A", "#N/A", "NaN", "NULL"))
COMMENT = r"^#+(\s|$)"  # unlike a hashtag
# Lines that only frame a table: Excel's hint at the separator, and Markdown's code fence.
FRAMING = re.compile(r'"?sep=.?"?|```\w*')
THOUSANDS_GAP = "[ \u00a0\u202f'’]"
_NUMBER = re.compile(rf"[-+−]?[.,]?[0-9]([0-9.,]|{THOUSANDS_GAP})*([eE][-+]?[0-9]+)?")


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line, trimmed and unquoted."""
    if separator == SPACES:
        line = line.replace("\t", " ").strip()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # a cell too long to be part of a header
        return [line]
    return [cell.strip() for cell in cells]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def holds_numbers(column: Sequence[str]) -> bool:
    """Whether at least half of the cells that have a value are numbers."""
    values = [cell for cell in column if cell.lower() not in MISSING]
    return 2 * sum(map(is_number, values)) >= len(values) > 0


def could_number_rows(column: Sequence[str]) -> bool:
    """Whether it holds three or more consecutive whole numbers, each once, in any order."""
    if len(column) < 3 or not all(cell.isdecimal() and len(cell) < 16 for cell in column):
        return False
    numbers = sorted(map(int, column))
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))
