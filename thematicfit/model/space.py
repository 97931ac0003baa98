"""Cells to word vectors: weighted, cut and numbered."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from thematicfit.errors import ThematicFitError
from thematicfit.model.association import WEIGHTINGS
from thematicfit.model.blocks import Array
from thematicfit.model.cells import Cells
from thematicfit.model.recipe import Recipe


@dataclass(frozen=True)
class Space:
    words: pl.DataFrame  # label and frequency of each word that has a vector, in byte order
    features: pl.DataFrame  # as in Cells, in byte order
    weights: csr_array  # words by features, rounded to float32
    words_seen: int  # these three are from before the cut
    features_seen: int
    cells_seen: int


def weigh(cells: Cells, words: pl.DataFrame, recipe: Recipe) -> Space:
    """Totals are taken before anything is cut, so that a cut never changes a weight."""
    word_totals = np.bincount(cells.word, cells.count, words.height)
    feature_totals = np.bincount(cells.feature, cells.count, cells.features.height)
    kept = (cells.word_seen >= recipe.min_count)[cells.word] & _basis(cells, recipe)[cells.feature]
    word, feature = cells.word[kept], cells.feature[kept]
    weight = WEIGHTINGS[str(recipe.weighting)](
        cells.count[kept], word_totals[word], feature_totals[feature], float(word_totals.sum())
    ).astype(np.float32)
    positive = weight > 0
    if not positive.any():
        raise _too_small(recipe, cells.word_seen, any_frequent=bool(kept.any()))

    kept_words, word = _renumber(words, word[positive])
    kept_features, feature = _renumber(cells.features, feature[positive])
    shape = (kept_words.height, kept_features.height)
    return Space(
        kept_words,
        kept_features,
        csr_array((weight[positive], (word, feature)), shape=shape),
        words_seen=int(np.count_nonzero(word_totals)),
        features_seen=int(np.count_nonzero(feature_totals)),
        cells_seen=len(cells.count),
    )


def _basis(cells: Cells, recipe: Recipe) -> Array:
    """Which features are seen often enough and, of those, are among the most frequent."""
    kept: Array = (cells.feature_seen >= recipe.min_count) & (cells.feature_seen > 0)
    if recipe.dimensions:
        ranked = (
            cells.features.with_row_index()
            .with_columns(frequency=cells.feature_frequency)
            .filter(kept)
            .sort("frequency", "label", descending=[True, False])
        )
        kept[ranked["index"].to_numpy()[recipe.dimensions :]] = False
    return kept


def _renumber(labelled: pl.DataFrame, ids: Array) -> tuple[pl.DataFrame, Array]:
    """Keep the rows that `ids` name, in byte order of their labels, and number `ids` to match."""
    used = np.bincount(ids, minlength=labelled.height) > 0
    kept = labelled.with_row_index("old").filter(used).sort("label")
    new = np.zeros(labelled.height, np.int32)
    new[kept["old"].to_numpy()] = np.arange(kept.height)
    return kept.drop("old"), new[ids]


def _too_small(recipe: Recipe, word_totals: Array, *, any_frequent: bool) -> ThematicFitError:
    if any_frequent:
        return ThematicFitError(
            f"The corpus is too small: with --min-count {recipe.min_count:g} no word is seen with "
            "any feature more often than chance. Load more text, or lower --min-count."
        )
    return ThematicFitError(
        f"The corpus is too small for --min-count {recipe.min_count:g}: no word keeps a feature "
        f"(the most frequent word is seen {word_totals.max():,g} times). "
        "Try --min-count 1, or load more text."
    )
