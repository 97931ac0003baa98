"""The corpus, the model and the items that the benchmarks share."""

from pathlib import Path

import polars as pl
import psycopg

from benchmarks.timing import load_and_build, report
from thematicfit.jobs.demo import STARTER

LONG_TABLES = (1_000_000, 10_000_000)  # rows
ONE_CORE = "SET max_parallel_workers_per_gather = 0; SET max_parallel_workers = 0"
# A batch function on the items of a table.
BATCH = """
SELECT {columns}
FROM (SELECT array_agg(verb) AS v, array_agg(role) AS r, array_agg(filler) AS f FROM {table}) batch,
     thematicfit.{call}
"""


def fit_many(table: str, measure: str = "wo") -> str:
    call = f"fit_many(v, r, f, measure => '{measure}')"
    return BATCH.format(columns="verb, role, filler, score", table=table, call=call)


def starter_counts(folder: Path) -> list[Path]:
    """The counts of the demo, as a table for each relation."""
    folder.mkdir()
    for (relation,), rows in pl.read_parquet(STARTER).group_by("relation"):
        rows.write_csv(folder / f"{relation}.tsv", separator="\t")
    return sorted(folder.iterdir())


def prepare(connection: psycopg.Connection, files: list[Path]) -> None:
    """Build the default model `bench`, and draw the tables of items.sql."""
    for step, timed in zip(("load", "build"), load_and_build("bench", files), strict=True):
        report(f"thematicfit {step}", timed.cost())
    connection.execute((Path(__file__).parent / "items.sql").read_text())
