"""DataFrames and Parquet files, which are read as the CSV that they would be saved as."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from thematicfit.errors import InputError
from thematicfit.progress import Advance

if TYPE_CHECKING:
    import pandas as pd

BATCH_ROWS = 100_000


def save_frame(frame: "pd.DataFrame | pl.DataFrame | pl.LazyFrame", path: Path) -> None:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        frame.lazy().sink_parquet(path)
        return
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()  # after a groupby, the words are in the index
    # An `object` column may mix types, which Parquet cannot hold.
    mixed = {name: "string" for name, dtype in frame.dtypes.items() if dtype == "object"}
    try:
        frame.astype(mixed).rename(columns=str).to_parquet(path, index=False)
    except ValueError as error:
        remedy = "Pass one column each for head, relation, dependent and count."
        raise InputError("the DataFrame", None, str(error), remedy) from error


def read_parquet(source: str, path: Path, advance: Advance = lambda _: None) -> Iterator[bytes]:
    """A header line and then a line a row."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path) as file:
            names = [field.name for field in file.schema_arrow if not field.type.num_fields]
            unnamed = all(name.removeprefix("column_").isdigit() for name in names)
            yield b"\n" if unnamed else _as_csv(pl.DataFrame([names], orient="row"))
            for batch in file.iter_batches(BATCH_ROWS, columns=names):
                yield _as_csv(pl.DataFrame(batch))
                advance(path.stat().st_size * batch.num_rows / file.metadata.num_rows)
    except (pa.ArrowException, OSError, pl.exceptions.PolarsError) as error:
        cause = f"this is not a whole Parquet file of words and numbers ({error})"
        raise InputError(source, None, cause, "Copy or write it again.") from error


def _as_csv(rows: pl.DataFrame) -> bytes:
    text = io.BytesIO()
    one_line = pl.all().cast(pl.String).str.replace_many(dict.fromkeys("\n\r\t", " "))
    rows.select(one_line).write_csv(text, include_header=False)
    return text.getvalue()
