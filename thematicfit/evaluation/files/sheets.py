"""A user's table, from a text file, a workbook or a data frame, as cells of text."""

import csv
import hashlib
import io
import json
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pandas as pd

from thematicfit.corpus.layout import MAX_TITLE_LINES, SPACES, find_layout, split_line
from thematicfit.errors import InputError

MAX_BYTES = 100_000_000
MAX_CELLS = 50_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
STDIN = Path("-")
_SPLIT = "Split the file, or load it into a table and call fit_many in SQL."


@dataclass(frozen=True)
class Sheet:
    """The rows under any title and header, as written and without the empty ones."""

    source: str
    checksum: str  # SHA-256 of the file
    header: tuple[str, ...] | None
    cells: pd.DataFrame  # columns are numbered from 0; the index holds line numbers

    def column(self, position: int) -> "pd.Series[str]":
        return self.cells[position].str.strip()

    def refuse(
        self, values: "pd.Series[str]", bad: "pd.Series[bool]", cause: str, fix: str
    ) -> None:
        """Stop at the first bad row, if there is one. `{}` in the cause stands for its value."""
        if bad.any():
            line, value = int(values[bad].index[0]), values[bad].iloc[0]
            raise InputError(self.source, line, cause.format(repr(value[:60])), fix)


def read_sheet(
    source: Path | pd.DataFrame,
    accepted: Mapping[str, Sequence[str]],
    required: Collection[str],
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
) -> Sheet:
    """Read a table. Its header is the first row that names the required columns, if any does."""
    if isinstance(source, pd.DataFrame):
        name = "the data frame"
        named = not isinstance(source.columns, pd.RangeIndex)
        text = source.to_csv(sep="\t", index=False, header=named)
        data = text.encode()
    else:
        name = "standard input" if source == STDIN else str(source)
        data = _read_bytes(source, name)
        if source.suffix.lower() in WORKBOOKS:
            text = _workbook_text(data, name, sheet)
        else:
            text = _decode(data, name, encoding)
        if source.suffix.lower() == ".json":
            text = _json_text(text, name)

    lines = io.StringIO(text.replace("\ufeff", ""), newline="").readlines()
    start = [line.rstrip("\r\n") for line in lines[: 2 * MAX_TITLE_LINES]]
    layout = find_layout(name, start, accepted, required)
    separator = layout.separator if layout else _commonest_separator(start)
    first = layout.header_line if layout else _first_row(start, separator)
    rows = _split(name, lines, first, separator)
    header = tuple(rows.pop(min(rows))) if layout else None
    if header:  # files joined with `cat` repeat it
        rows = {line: row for line, row in rows.items() if tuple(row) != header}
    cells = _rectangle(name, rows, header)
    return Sheet(name, hashlib.sha256(data).hexdigest(), header, cells)


def _read_bytes(path: Path, name: str) -> bytes:
    try:
        if path == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
        raise InputError(name, None, cause, "Give the path of a file.") from error
    if len(data) > MAX_BYTES:
        raise InputError(name, None, f"it is larger than {MAX_BYTES // 10**6} MB", _SPLIT)
    return data


def _decode(data: bytes, name: str, encoding: str) -> str:
    fix = "Name its encoding, for example --encoding cp1252 or --encoding utf-16."
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise InputError(name, None, f"there is no encoding {encoding!r}", fix) from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(name, line, f"this is not {encoding} text", fix) from error
    if "\0" in text:
        raise InputError(name, text.count("\n", 0, text.index("\0")) + 1, "a NUL byte", fix)
    return text


def _workbook_text(data: bytes, name: str, sheet: str | None) -> str:
    import fastexcel

    try:
        book = fastexcel.read_excel(data)
        if sheet is not None and sheet not in book.sheet_names:
            fix = f"Its sheets are: {', '.join(book.sheet_names)}."
            raise InputError(name, None, f"there is no sheet {sheet!r}", fix)
        loaded = (
            book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
            for title in (book.sheet_names if sheet is None else [sheet])
        )
        filled = [page for page in loaded if page.height]
    except fastexcel.FastExcelError as error:
        fix = "Save it again as xlsx or CSV."
        raise InputError(name, None, "this is no readable workbook", fix) from error
    if len(filled) > 1:
        fix = f"Choose one with --sheet: {', '.join(page.name for page in filled)}."
        raise InputError(name, None, "the workbook has several sheets", fix)
    return filled[0].to_polars().write_csv(separator="\t", include_header=False) if filled else ""


def _json_text(text: str, name: str) -> str:
    """A list of rows, each a list or an object. Messages then count rows, not lines."""
    fix = 'Give a list of rows, such as [["cup", "mug", 8.5]], or a list of objects.'
    try:
        rows = json.loads(text.removeprefix("\ufeff"), parse_float=str, parse_int=str)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(name, getattr(error, "lineno", None), "this is not JSON", fix) from error
    kinds = set(map(type, rows)) if isinstance(rows, list) else set()
    if kinds == {dict}:
        header = list(dict.fromkeys(key for row in rows for key in row))
        if len(header) * len(rows) > MAX_CELLS:
            raise InputError(name, None, f"it has more than {MAX_CELLS:,} cells", _SPLIT)
        rows = [header, *([row.get(key) for key in header] for row in rows)]
    elif kinds != {list}:
        raise InputError(name, None, "this JSON is no table", fix)
    table = io.StringIO()
    csv.writer(table, delimiter="\t").writerows(rows)
    # JSON can escape what no text holds, such as a NUL.
    return _decode(table.getvalue().encode(errors="replace"), name, "utf-8")


def _commonest_separator(lines: Sequence[str]) -> str:
    filled = [line.strip() for line in lines if line.strip()]
    # The comma comes last, because it may be a decimal comma.
    usual = (mark for mark in "\t;|," if 2 * sum(mark in line for line in filled) >= len(filled))
    return next(usual, SPACES)


def _first_row(lines: Sequence[str], separator: str) -> int:
    """Without a header, a title shows itself by being a comment or filling a single cell."""
    for position, line in enumerate(lines):
        if sum(map(bool, split_line(line, separator))) > 1 and not line.startswith("#"):
            return position
    return 0


def _split(name: str, lines: list[str], first: int, separator: str) -> dict[int, list[str]]:
    """The rows that hold something, by the line on which they start."""
    spaced = separator == SPACES
    lines = [line.replace("\t", " ").strip() for line in lines[first:]] if spaced else lines[first:]
    # Most programs that write tabs never quote, so there a lone quotation mark is just text.
    for quoted in (True, False) if separator == "\t" else (True,):
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        reader = csv.reader(
            lines, delimiter=separator, quoting=quoting, skipinitialspace=spaced, strict=True
        )
        rows, line = {}, first + 1
        try:
            for row in reader:
                if "".join(row).strip():
                    rows[line] = row
                line = first + reader.line_num + 1
        except csv.Error:
            continue
        return rows
    cause = f"a quotation mark is not closed, or a cell has over {csv.field_size_limit():,} letters"
    raise InputError(name, line, cause, "Close or remove the quotation mark.")


def _rectangle(name: str, rows: dict[int, list[str]], header: Sequence[str] | None) -> pd.DataFrame:
    if not rows:
        raise InputError(name, None, "there are no items", "Give a table with one item a row.")
    width = len(header or next(iter(rows.values())))
    if width * len(rows) > MAX_CELLS:
        raise InputError(name, None, f"it has more than {MAX_CELLS:,} cells", _SPLIT)
    for line, row in rows.items():
        if len(row) != width:
            if "".join(row[width:]).strip():
                cause = f"{len(row)} cells where the first row has {width}"
                raise InputError(name, line, cause, "Quote any cell that holds the separator.")
            rows[line] = row[:width] + [""] * (width - len(row))
    return pd.DataFrame(list(rows.values()), index=list(rows), dtype=str)
