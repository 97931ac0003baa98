"""A generated corpus with Zipf's frequencies, in which each verb's role prefers its own nouns."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from thematicfit.model.blocks import steps

RELATIONS = {"sbj": 0.22, "obj": 0.36, "with": 0.12, "in": 0.19, "on": 0.07, "at": 0.04}
_TOPICS = 200
_TOPICAL = 0.3  # the share of a slot's nouns that are of its topic
# Zipf and Mandelbrot's law, with the steep tail that lemmas have: the frequency of a rank is in
# proportion to (rank + _SHIFT * words) ** -_EXPONENT.
_EXPONENT, _SHIFT = 1.7, 1 / 300
_SAMPLED_VERBS = 400


def write_counts(folder: Path, n_triples: int, seed: int = 0) -> list[Path]:
    """One count table a relation, with about 1% more distinct triples than asked for.

    The vocabulary grows with the root of the size, as in text.
    """
    random = np.random.default_rng(seed)
    n_nouns, n_verbs = int(25 * n_triples**0.5), int(6 * n_triples**0.5)
    verbs = np.arange(n_verbs)
    shares = (verbs + _SHIFT * n_verbs) ** -_EXPONENT
    shares /= shares.sum()
    heads, dependents = _labels("v{}-v", n_verbs), _labels("n{}-n", n_nouns + _TOPICS)

    def counted(some: np.ndarray, draws: float, offset: int) -> Iterator[tuple[np.ndarray, ...]]:
        """Verbs, nouns and counts: the part of so many draws that falls to some verbs."""
        sizes = random.poisson(draws * shares[some])
        for start, stop in pairwise(steps(sizes)):
            verb = np.repeat(some[start:stop], sizes[start:stop])
            noun = _ranks(random, n_nouns, len(verb))
            at = np.flatnonzero(random.random(len(verb), np.float32) < _TOPICAL)
            noun[at] += (verb[at] * 7 + offset) % _TOPICS - noun[at] % _TOPICS
            pairs, counts = np.unique(verb << 32 | noun, return_counts=True)
            yield pairs >> 32, pairs & (2**32 - 1), counts

    def draws_for(wanted: float, offset: int) -> float:
        """How many draws give so many distinct triples, as found on every few verbs."""
        every, draws = 2 * (n_verbs // _SAMPLED_VERBS // 2) + 1, 2 * wanted
        for _ in range(5):
            sample = counted(verbs[every // 2 :: every], draws, offset)
            draws *= (wanted / max(every * sum(len(part[0]) for part in sample), 1)) ** 1.4
        return draws

    folder.mkdir(parents=True, exist_ok=True)
    files = [folder / f"{relation}.tsv" for relation in RELATIONS]
    for offset, (file, (relation, share)) in enumerate(zip(files, RELATIONS.items(), strict=True)):
        draws = draws_for(1.01 * share * n_triples, offset)
        with file.open("wb") as out:
            for verb, noun, count in counted(verbs, draws, offset):
                row = {"head": heads[verb], "relation": relation, "dependent": dependents[noun]}
                rows = pl.DataFrame(row | {"count": count})
                rows.write_csv(out, separator="\t", include_header=not out.tell())
    return files


def _labels(pattern: str, n_words: int) -> pl.Series:
    return pl.select(pl.format(pattern, pl.int_range(n_words))).to_series()


def _ranks(random: np.random.Generator, n_words: int, draws: int) -> np.ndarray:
    """Drawn by inverting the integral of the law."""
    shift = _SHIFT * n_words
    first, last = shift ** (1 - _EXPONENT), (n_words + shift) ** (1 - _EXPONENT)
    ranks = random.uniform(last, first, draws) ** (1 / (1 - _EXPONENT)) - shift
    return ranks.astype(np.int64)
