"""The triples that a build works on, in memory."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import polars as pl

from thematicfit.corpus.corpus import NUMBERED_TRIPLES, Corpus
from thematicfit.model.blocks import Array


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
        frame = pl.concat([pl.DataFrame(schema=NUMBERED_TRIPLES), *corpus.batches()])
        columns = (frame[name].to_numpy() for name in NUMBERED_TRIPLES)
        return cls(corpus.words, corpus.relations, corpus.holds_scores, *columns)

    def in_relations(self, names: Collection[str]) -> Array:
        """Which triples have one of these relations."""
        mask: Array = np.array([name in names for name in self.relations], bool)[self.relation]
        return mask

    def has_pos(self, pos: str) -> Array:
        """Which words, by id, have this part of speech."""
        return self.words["label"].str.ends_with(f"-{pos}").to_numpy()
