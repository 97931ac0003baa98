"""A generated corpus with Zipf's frequencies, in which each verb's role prefers its own nouns."""

from pathlib import Path

import numpy as np
import polars as pl

RELATIONS = {"sbj": 0.22, "obj": 0.36, "with": 0.12, "in": 0.19, "on": 0.07, "at": 0.04}
_TOPICS = 200
_DRAWS_A_STEP = 5_000_000


def write_counts(folder: Path, n_triples: int, seed: int = 0) -> list[Path]:
    """One count table a relation. The vocabulary grows with the root of the size, as in text."""
    random = np.random.default_rng(seed)
    n_nouns, n_verbs = int(25 * n_triples**0.5), int(6 * n_triples**0.5)
    folder.mkdir(parents=True, exist_ok=True)
    files = []
    for offset, (relation, share) in enumerate(RELATIONS.items()):
        wanted = max(round(share * n_triples), 1)
        counts = pl.DataFrame(schema={"verb": pl.Int64, "noun": pl.Int64, "count": pl.UInt32})
        while counts.height < wanted:
            draws = min(max(wanted - counts.height, wanted // 20 + 1), _DRAWS_A_STEP)
            verb, noun = _zipf(random, n_verbs, draws), _zipf(random, n_nouns, draws)
            topical = noun - noun % _TOPICS + (verb * 7 + offset) % _TOPICS
            noun = np.where(random.random(draws) < 0.3, topical, noun)
            drawn = pl.DataFrame({"verb": verb, "noun": noun, "count": np.ones(draws, np.uint32)})
            counts = pl.concat([counts, drawn]).group_by("verb", "noun").sum()
        files.append(folder / f"{relation}.tsv")
        counts.sort("verb", "noun").select(
            head=pl.format("v{}-v", "verb"),
            relation=pl.lit(relation),
            dependent=pl.format("n{}-n", "noun"),
            count="count",
        ).write_csv(files[-1], separator="\t")
    return files


def _zipf(random: np.random.Generator, n_words: int, draws: int) -> np.ndarray:
    """Zipf and Mandelbrot's law, with the steep tail that lemmas have."""
    bounds = np.cumsum((np.arange(n_words) + n_words / 300) ** -1.7)
    return np.searchsorted(bounds, random.random(draws) * bounds[-1])
