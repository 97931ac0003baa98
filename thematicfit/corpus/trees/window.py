"""Counting the words that stand near each other, the baseline for dependency paths."""

import numpy as np
import polars as pl

from thematicfit.corpus.counts.spelling import PLAIN_RELATION
from thematicfit.corpus.labels import categorical
from thematicfit.corpus.trees.tree import Pos, Trees, among

MAX_WINDOW = 50


def extract_window(trees: Trees, width: int) -> pl.DataFrame:
    """TRIPLES, a row for each word and each other word of its sentence up to `width` away.

    Every token but punctuation takes up a place in the window.
    """
    word, labels = trees.words
    tokens = np.flatnonzero(word >= 0)
    place = np.cumsum(~among(trees.pos, Pos.PUNCT), dtype=np.int64)[tokens]
    # Sentences are moved apart, so that no window reaches into the next.
    place += trees.sentence[tokens].astype(np.int64) * width
    lefts, rights = [], []
    for gap in range(1, width + 1):
        near = np.flatnonzero(place[gap:] - place[:-gap] <= width)
        lefts.append(tokens[near])
        rights.append(tokens[near + gap])
    target, other = np.concatenate(lefts + rights), np.concatenate(rights + lefts)
    relation = categorical(pl.Series([PLAIN_RELATION]))
    return pl.DataFrame(
        {
            "head": labels.gather(word[target]),
            "relation": relation.new_from_index(0, len(target)),
            "dependent": labels.gather(word[other]),
            "count": trees.weight[target],
        }
    )
