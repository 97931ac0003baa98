"""Passes over a corpus. Each gives the same result, to the last bit, however batches are cut."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl

from thematicfit.corpus.corpus import NUMBERED_TRIPLES, Corpus, ReadCorpus
from thematicfit.model.blocks import Array, row_steps, run_offsets
from thematicfit.model.spool import Spool

# Nouns that are listed together are alike, which is not to say that they share a scene.
COORDINATION = ("conj", "coord")


class Triples(NamedTuple):
    """A batch: all triples of some heads."""

    head: Array
    relation: Array
    dependent: Array
    counts: Array


class Totals(NamedTuple):
    """The summed counts of each word as a head, each relation, and each word as a dependent."""

    head: Array
    relation: Array
    dependent: Array


def spooled(corpus: Corpus) -> ReadCorpus:
    """A copy on disk. It is quicker to read than the database, and can be read during a COPY."""
    spool = Spool(NUMBERED_TRIPLES, chain.from_iterable(map(_in_steps, corpus.batches())))

    def read(relations: Collection[str] | None) -> Corpus:
        wanted = in_relations(corpus, corpus.relations if relations is None else relations)

        def some() -> Iterator[pl.DataFrame]:
            for batch in spool if wanted.any() else ():
                if wanted.all():
                    yield batch
                elif (kept := wanted.take(batch["relation"].to_numpy())).any():
                    yield batch.filter(pl.Series(kept))

        return replace(corpus, batches=some)

    return read


def _in_steps(batch: pl.DataFrame) -> Iterator[pl.DataFrame]:
    heads = run_offsets(batch["head"].to_numpy())
    return (batch[heads[some.start] : heads[some.stop]] for some in row_steps(heads))


def batches(corpus: Corpus) -> Iterator[Triples]:
    return (Triples(*(column.to_numpy() for column in batch)) for batch in corpus.batches())


def totals(corpus: Corpus) -> Totals:
    n_words = corpus.words.height
    sums = Totals(np.zeros(n_words), np.zeros(len(corpus.relations)), np.zeros(n_words))
    for *parts, counts in batches(corpus):
        for by_id, ids in zip(sums, parts, strict=True):
            # One count at a time. A sum of the batches' sums would round by where they end.
            np.add.at(by_id, ids, counts)
    return sums


def in_relations(corpus: Corpus, names: Collection[str]) -> Array:
    """Which relations, by id, are among these."""
    return np.array([name in names for name in corpus.relations], bool)


def has_pos(corpus: Corpus, pos: str) -> Array:
    """Which words, by id, have this part of speech."""
    return corpus.words["label"].str.ends_with(f"-{pos}").to_numpy()


def one_sighting(counts: Array) -> float:
    """What one sighting counts.

    That is 1 for plain counts, more where rare triples were cut, and some other amount for
    relative frequencies or ready scores.
    """
    return float(np.quantile(counts, 0.1, method="lower"))
