"""Counts as spreadsheets in any country write them: `1234.5`, `1,234.5`, `1.234,5`, `1 234,5`."""

import re

import polars as pl

MAX_COUNT = 1e15  # whole numbers up to here are exact, and sums stay finite
GAP = "[ \u00a0\u202f'’]"
# One mark before exactly three digits may be either a decimal mark or a thousands mark.
EITHER = r"^[1-9][0-9]{0,2}[.,][0-9]{3}$"


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(rf"[-+]?[.,]?[0-9]([0-9.,]|{GAP})*([eE][-+]?[0-9]+)?", cell))


def decimal_mark(cells: pl.Series, separator: str) -> str | None:
    """A file's decimal mark, if its first numbers settle it."""
    # Where the decimal mark is a comma, spreadsheets separate cells by semicolons or tabs.
    if separator not in ("\t", ";") and not cells.str.contains(",", literal=True).any():
        return "."
    return _proven_mark(cells)


def _proven_mark(cells: pl.Series) -> str | None:
    cells = cells.str.strip_chars()
    marked = cells.filter(cells.str.contains_any([".", ","]))
    if marked.is_empty():
        return None
    point, comma = (_parse(marked, mark).is_not_null() for mark in ".,")
    only_point, only_comma = (point & ~comma).any(), (comma & ~point).any()
    if only_point or only_comma:
        return None if only_point and only_comma else "." if only_point else ","
    # Thousands marks would be in every large number and in no small one.
    plain = cells.cast(pl.UInt64, strict=False).drop_nulls()
    if plain.is_empty() or (plain >= 1000).any():
        return "." if marked.str.contains(".", literal=True).all() else None
    return None


def parse_numbers(cells: pl.Series, mark: str | None) -> pl.Series:
    """Null where a cell is no number, or could be two. `mark` is what the file showed so far."""
    whole = cells.cast(pl.Int64, strict=False)
    if not whole.has_nulls():
        return whole.cast(pl.Float64)
    if mark == "." and not (plain := cells.cast(pl.Float64, strict=False)).has_nulls():
        return plain
    cells = cells.str.strip_chars()
    if mark := mark or _proven_mark(cells):
        return _parse(cells, mark)
    either = _parse(cells, ".").fill_null(_parse(cells, ","))
    return either.set(cells.str.contains(EITHER), None)


def _parse(cells: pl.Series, mark: str) -> pl.Series:
    group = f"(?:{GAP}|{re.escape('.' if mark == ',' else ',')})"
    grouped = rf"^[1-9][0-9]{{0,2}}({group}[0-9]{{3}})+({re.escape(mark)}[0-9]*)?$"
    cell = pl.first()
    text = pl.when(cell.str.contains(grouped)).then(cell.str.replace_all(group, "")).otherwise(cell)
    if mark == ",":
        text = text.str.replace_many([",", "."], [".", ","])
    return cells.to_frame().select(text.cast(pl.Float64, strict=False)).to_series()
