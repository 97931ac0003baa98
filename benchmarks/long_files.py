"""Time and memory of `score --file` and `judge --file` on long files."""

from pathlib import Path

import numpy as np
import polars as pl

import thematicfit
from benchmarks.timing import COMMAND, process, report
from benchmarks.workload import LONG_TABLES
from thematicfit.store.queries import fetch

_SEEN = """
SELECT verb, role, filler, count::float8 FROM thematicfit.filler_rankings WHERE model = :model
"""


def measure(scratch: Path) -> None:
    """On the default model. The memory is the command's own, without the server's."""
    with thematicfit.connect() as store, store.database.reading() as connection:
        columns, rows = fetch(connection, _SEEN, model=store.model().name)
    seen = pl.DataFrame(rows, schema=columns, orient="row").sort(columns)
    for n_rows in LONG_TABLES:
        items = draw_items(seen, n_rows)
        items.with_row_index("id").write_csv(path := scratch / "long.csv")
        report(f"{n_rows:,} rows", f"{items.n_unique():9,} distinct items")
        for command in ("score", "judge"):
            timed = process(*COMMAND, command, "--file", path, "--format", "csv")
            report(f"  {command} --file", timed.cost())
        path.unlink()


def draw_items(seen: pl.DataFrame, n_rows: int) -> pl.DataFrame:
    """As often as the corpus has them, and in no order, like the rows of a parsed text."""
    shares = seen["count"].to_numpy() / seen["count"].sum()
    return seen.drop("count")[np.random.default_rng(0).choice(seen.height, n_rows, p=shares)]
