"""The triples that a build works on, in memory."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import polars as pl

from thematicfit.corpus.corpus import NUMBERED_TRIPLES, Corpus
from thematicfit.model.blocks import Array

# Nouns that are listed together are alike, which is not to say that they share a scene.
COORDINATION = ("conj", "coord")


@dataclass(frozen=True)
class Triples:
    words: pl.DataFrame  # label and frequency, by id
    relations: tuple[str, ...]
    holds_scores: bool
    head: Array
    relation: Array
    dependent: Array
    count: Array

    @classmethod
    def of(cls, corpus: Corpus) -> "Triples":
        frame = corpus.triples()
        columns = (frame[name].to_numpy() for name in NUMBERED_TRIPLES)
        return cls(corpus.words, corpus.relations, corpus.holds_scores, *columns)

    def in_relations(self, names: Collection[str]) -> Array:
        """Which triples have one of these relations."""
        mask: Array = np.array([name in names for name in self.relations], bool)[self.relation]
        return mask

    def has_pos(self, pos: str) -> Array:
        """Which words, by id, have this part of speech."""
        return self.words["label"].str.ends_with(f"-{pos}").to_numpy()


def one_sighting(counts: Array) -> float:
    """What one sighting counts.

    That is 1 for plain counts, more where rare triples were cut, and some other amount for
    relative frequencies or ready scores.
    """
    return float(np.quantile(counts, 0.1, method="lower"))
