"""Cuts large counts down to the starter counts that ship with the package."""

from pathlib import Path

import click
import polars as pl

from fitting.data import read_counts
from thematicfit.jobs.demo import FREQUENCIES, STARTER

MIN_COUNT = 2
MIN_WORD_TOTAL = 40


@click.command()
@click.argument("counts", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("tokens", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(counts: Path, tokens: Path) -> None:
    """COUNTS holds tables of head, relation, dependent and count. TOKENS has word and count."""
    triples = pl.concat(map(read_counts, sorted(counts.iterdir())))
    ends = triples.unpivot(["head", "dependent"], index="count", value_name="word")
    totals = ends.group_by("word").agg(pl.sum("count"))
    words = totals.filter(pl.col("count") >= MIN_WORD_TOTAL)["word"].implode()
    kept = triples.filter(
        pl.col("count") >= MIN_COUNT, pl.col("head").is_in(words), pl.col("dependent").is_in(words)
    )
    kept.sort("head", "relation", "dependent").write_parquet(
        STARTER, compression_level=19, statistics=False, row_group_size=kept.height
    )
    frequencies = read_counts(tokens).filter(pl.col("word").is_in(words))
    frequencies.write_parquet(FREQUENCIES, compression_level=19, statistics=False)
    click.echo(f"{kept.height:,} triples in {STARTER.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
