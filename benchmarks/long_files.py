"""Time and memory of `plausibility --file` on long files: python -m benchmarks.long_files."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import polars as pl

import thematicfit
from benchmarks.timing import COMMAND, process, report
from thematicfit.store.queries import fetch

_SEEN = """
SELECT verb, role, filler, count::float8 FROM thematicfit.filler_rankings WHERE model = :model
"""


def measure(scratch: Path, sizes: tuple[int, ...]) -> None:
    """On the default model. The memory is the command's own, without the server's."""
    with thematicfit.connect() as store, store.database.reading() as connection:
        columns, rows = fetch(connection, _SEEN, model=store.model().name)
    seen = pl.DataFrame(rows, schema=columns, orient="row").sort(columns)
    for n_rows in sizes:
        items = draw_items(seen, n_rows)
        items.with_row_index("id").write_csv(path := scratch / "long.csv")
        seconds, memory = process(*COMMAND, "plausibility", "--file", path, "--format", "csv")
        figures = f"{seconds:9.1f} s   {memory / 1e9:.2f} GB, {items.n_unique():,} distinct items"
        report(f"plausibility --file, {n_rows:,} rows", figures)
        path.unlink()


def draw_items(seen: pl.DataFrame, n_rows: int) -> pl.DataFrame:
    """As often as the corpus has them, and in no order, like the rows of a parsed text."""
    shares = seen["count"].to_numpy() / seen["count"].sum()
    return seen.drop("count")[np.random.default_rng(0).choice(seen.height, n_rows, p=shares)]


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(1))
def main(sizes: tuple[int, ...]) -> None:
    """SIZES are numbers of rows. Default: one million and ten million."""
    with TemporaryDirectory() as folder:
        measure(Path(folder), sizes or (1_000_000, 10_000_000))


if __name__ == "__main__":
    main()
