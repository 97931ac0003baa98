"""Tables whose cells have types: Parquet, data frames, workbooks and JSON.

Rows are numbered from 0. Row 0 holds the names of the columns if the format keeps them apart from
the data, and is empty otherwise. So the line in a message is the user's own row, counted from 1.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Any, BinaryIO, Literal, TypeAlias

from thematicfit.errors import InputError
from thematicfit.progress import Advance
from thematicfit.tables.options import FileOptions
from thematicfit.tables.text import BLOCK_BYTES, decode, read_blocks, read_whole, split_lines

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

Frame: TypeAlias = "pd.DataFrame | pl.DataFrame | pl.LazyFrame"
TypedFormat = Literal["parquet", "workbook", "json"]

ENDINGS: dict[str, TypedFormat] = {
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
}
# How a file starts, for standard input and whatever else has no ending.
SIGNATURES: dict[bytes, TypedFormat] = {
    rb"PAR1\x15": "parquet",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "workbook",
    rb'\s*(\[\s*[\[{]|\{\s*")': "json",
}
BATCH_ROWS = 100_000
MAX_CELLS = 50_000_000
_BREAKS = dict.fromkeys("\n\r\t", " ")
_JSON_ROWS = 'Give a list of rows, or a row a line. A row is an object, or a list: ["cup", "mug"].'


def typed_format(ending: str, start: bytes) -> TypedFormat | None:
    """None for a text file."""
    if ending:
        return ENDINGS.get(ending)
    return next((name for mark, name in SIGNATURES.items() if re.match(mark, start)), None)


def save_frame(frame: Frame, target: Path | BinaryIO) -> None:
    """A data frame is read as the Parquet file that it saves as."""
    import polars as pl

    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        frame.lazy().sink_parquet(target)
        return
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()  # after a groupby, the words are in the index
    # An `object` column may mix types, which Parquet cannot hold.
    mixed = {name: "string" for name, dtype in frame.dtypes.items() if dtype == "object"}
    try:
        frame.astype(mixed).rename(columns=str).to_parquet(target, index=False)
    except (ValueError, NotImplementedError) as error:
        remedy = "Pass columns of words and numbers, each with a name of its own."
        raise InputError("the DataFrame", None, str(error), remedy) from error


def read_rows(
    source: str, format: TypedFormat, blocks: Iterable[bytes], options: FileOptions, min_width: int
) -> Iterator[list[str]]:
    """Every row as text. A workbook's sheets of under `min_width` columns are only notes."""
    rows: Iterable[Sequence[Any]]
    if format == "json":
        rows = _json_rows(source, _json_values(source, decode(source, blocks, options.encoding)))
    elif format == "workbook":
        data = read_whole(source, blocks, "Save it as CSV.")
        rows = _workbook_rows(source, data, options.sheet, min_width)
    else:
        rows = _parquet_rows(source, blocks)
    return ([cell if type(cell) is str else _as_text(cell) for cell in row] for row in rows)


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    """A row a line: line breaks and tabs within cells become spaces."""
    text, breaks = io.StringIO(), str.maketrans(_BREAKS)
    lines = ([c if c.isprintable() else c.translate(breaks) for c in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue()


def stream_csv(
    source: str, format: TypedFormat, path: Path, options: FileOptions, advance: Advance
) -> Iterator[bytes]:
    """The file as `as_csv` writes it. Corpora store checksums of these bytes: never change them."""
    if format != "parquet":
        rows = read_rows(source, format, read_blocks(source, path, advance), options, min_width=2)
        while batch := as_csv(islice(rows, BATCH_ROWS)):
            yield batch.encode()
        return
    import polars as pl

    one_line = pl.all().cast(pl.String).str.replace_many(_BREAKS)
    for frame in _parquet_batches(source, path, lambda share: advance(share * path.stat().st_size)):
        try:
            yield frame.select(one_line).write_csv(include_header=False).encode()
        except pl.exceptions.PolarsError as error:
            cause = f"a column holds neither words nor numbers ({error})"
            raise InputError(source, None, cause, "Leave it out.") from error


def _as_text(cell: Any) -> str:
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return "" if cell is None else str(cell)


def _parquet_rows(source: str, blocks: Iterable[bytes]) -> Iterator[Sequence[Any]]:
    with TemporaryFile() as copy:  # Parquet is read from its end, which a pipe does not allow
        copy.writelines(blocks)
        for batch in _parquet_batches(source, copy, nested=True):
            yield from batch.iter_rows()


def _parquet_batches(
    source: str, file: Path | IO[bytes], advance: Advance = lambda _: None, nested: bool = False
) -> "Iterator[pl.DataFrame]":
    """First the names, as a row. `advance` is told each batch's share of the file."""
    import polars as pl
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        # By default all of a row group is held, which may be all of the file.
        with pq.ParquetFile(file, buffer_size=BLOCK_BYTES, pre_buffer=False) as table:
            names = [f.name for f in table.schema_arrow if nested or not f.type.num_fields]
            unnamed = all(name.removeprefix("column_").isdigit() for name in names)
            yield pl.DataFrame([[None] if unnamed else names], orient="row")
            for batch in table.iter_batches(BATCH_ROWS, columns=names):
                # As a Python float, the 32-bit 6.8 would be 6.800000190734863.
                yield pl.DataFrame(batch).cast({pl.Float32: pl.String})
                advance(batch.num_rows / table.metadata.num_rows)
    except (pa.ArrowException, OSError, pl.exceptions.PolarsError) as error:
        cause = f"this is not a whole Parquet file of words and numbers ({error})"
        raise InputError(source, None, cause, "Copy or write it again.") from error


def _workbook_rows(
    source: str, data: bytes, name: str | None, min_width: int
) -> Iterator[list[Any]]:
    from python_calamine import CalamineError, CalamineWorkbook, CellError

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if name is not None and name not in book.sheet_names:
            remedy = f"Its sheets are: {', '.join(book.sheet_names)}."
            raise InputError(source, None, f"there is no sheet {name!r}", remedy)
        names = book.sheet_names if name is None else [name]
        sheets = [book.get_sheet_by_name(title, load_merged_cells=False) for title in names]
    except CalamineError as error:
        remedy = "Save it again as xlsx or CSV."
        raise InputError(source, None, "this is no readable workbook", remedy) from error
    filled = [sheet for sheet in sheets if sheet.height]
    filled = [sheet for sheet in filled if sheet.width >= min_width] or filled
    if len(filled) > 1:
        remedy = f"Choose one with --sheet: {', '.join(sheet.name for sheet in filled)}."
        raise InputError(source, None, "the workbook has several sheets", remedy)

    def as_shown(cell: Any) -> Any:
        if isinstance(cell, float):  # as all of a workbook's numbers are, whole ones too
            return repr(cell).removesuffix(".0")
        return cell.value if isinstance(cell, CellError) else cell

    yield []
    for sheet in filled:
        yield from (list(map(as_shown, row)) for row in sheet.iter_rows(preserve_errors=True))


def _json_values(source: str, texts: Iterator[str]) -> Iterator[Any]:
    """The members of one list, which is held in memory, or else a value a line."""
    start = next(texts)
    texts = chain([start], texts)
    if re.match(r"\s*(\[\s*[\[{]|[\[{] *\n)", start):
        whole = read_whole(source, map(str.encode, texts), "Save it as JSON Lines.")
        parsed = _parse_json(source, 1, whole.decode())
        yield from parsed if isinstance(parsed, list) else [parsed]
        return
    for line, text in enumerate(split_lines(source, texts, _JSON_ROWS), 1):
        yield _parse_json(source, line, text.rstrip("\n"))


def _parse_json(source: str, line: int, text: str) -> Any:
    try:
        parsed = json.loads(text) if text.strip() else None
        if "\\u" in text:  # an escape can spell half a character, which no text holds
            json.dumps(parsed, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise InputError(source, line, "this is not JSON", _JSON_ROWS) from error
    return parsed


def _json_rows(source: str, values: Iterator[Any]) -> Iterator[Sequence[Any]]:
    """The keys of the first objects name the columns."""
    start = list(islice(values, BATCH_ROWS))
    keys = dict.fromkeys(key for row in start if isinstance(row, dict) for key in row)
    if len(keys) * len(start) > MAX_CELLS:
        raise InputError(source, None, f"its objects have {len(keys):,} different keys", _JSON_ROWS)
    yield list(keys)
    for line, row in enumerate(chain(start, values), 1):
        cells = [*map(row.get, keys)] if isinstance(row, dict) else [] if row is None else row
        if isinstance(row, dict) and not row.keys() <= keys.keys():
            cause = f"the key {min(row.keys() - keys)!r} is in none of the first rows"
            raise InputError(source, line, cause, "Give the first row every key.")
        if not isinstance(cells, list) or (cells and {*map(type, cells)} <= {list, dict}):
            raise InputError(source, line, "this JSON is no row of a table", _JSON_ROWS)
        yield cells
