"""Cells to word vectors: weighted, cut and numbered."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csc_array, csr_array, get_index_dtype

from thematicfit.errors import ThematicFitError
from thematicfit.model.association import WEIGHTINGS
from thematicfit.model.blocks import Array, row_steps
from thematicfit.model.cells import Cells
from thematicfit.model.recipe import Recipe
from thematicfit.model.spool import Spool, regrouped
from thematicfit.model.threads import on_threads

_CELLS = pl.Schema({"word": pl.Int32, "feature": pl.Int32, "weight": pl.Float32})
_WEIGHTS = pl.Schema({"feature": pl.Int32, "weight": pl.Float32})


@dataclass(frozen=True)
class Space:
    words: pl.DataFrame  # label and frequency of each word that has a vector, in byte order
    features: pl.DataFrame  # as in Cells, in byte order
    offsets: Array  # where each word's weights start
    by_word: Spool  # _WEIGHTS
    words_seen: int  # these three are from before the cut
    features_seen: int
    cells_seen: int

    @property
    def n_weights(self) -> int:
        return self.by_word.height

    def vectors(self) -> Iterator[tuple[slice, csr_array]]:
        """Step by step, a range of words and their weights by feature, as the caller's own."""
        return ((rows, self._read(rows)) for rows in row_steps(self.offsets))

    def _read(self, rows: slice) -> csr_array:
        offsets = self.offsets[rows.start : rows.stop + 1]
        cells = self.by_word.arrays([(offsets[0], offsets[-1])])
        offsets = (offsets - offsets[0]).astype(get_index_dtype(maxval=len(cells["weight"])))
        shape = (len(offsets) - 1, self.features.height)
        return csr_array((cells["weight"], cells["feature"], offsets), shape=shape)


def weigh(cells: Cells, words: pl.DataFrame, recipe: Recipe) -> Space:
    """Totals are taken before anything is cut, so that a cut never changes a weight."""
    is_frequent, in_basis = cells.word_seen >= recipe.min_count, _basis(cells, recipe)
    weighting, total = WEIGHTINGS[str(recipe.weighting)], float(cells.word_totals.sum())
    n_seen = n_frequent = 0
    sizes, is_used = np.zeros(words.height, np.int64), np.zeros(cells.features.height, bool)

    def positive() -> Iterator[pl.DataFrame]:
        nonlocal n_seen, n_frequent
        for word, feature, count in cells.batches():
            kept = is_frequent[word] & in_basis[feature]
            n_seen, n_frequent = n_seen + len(kept), n_frequent + int(kept.sum())
            rows = {"word": word[kept], "feature": feature[kept]}
            margins = cells.word_totals[rows["word"]], cells.feature_totals[rows["feature"]]
            weight = weighting(count[kept], *margins, total).astype(np.float32)
            weighted = pl.DataFrame(rows | {"weight": weight}).filter(pl.Series(weight > 0))
            np.add.at(sizes, weighted["word"].to_numpy(), 1)
            is_used[weighted["feature"].to_numpy()] = True
            yield weighted

    batches = regrouped(_CELLS, positive(), words.height)
    if not sizes.any():
        raise _too_small(recipe, cells.word_seen, any_frequent=n_frequent > 0)
    features, feature_ids = _in_byte_order(cells.features, is_used)

    def in_order(batch: pl.DataFrame) -> pl.DataFrame:
        word, feature, weight = (column.to_numpy() for column in batch)
        rows = csc_array((weight, (word - word.min(), feature_ids[feature]))).tocsr()
        return pl.DataFrame({"feature": rows.indices, "weight": rows.data})

    return Space(
        words.filter(sizes > 0),
        features,
        np.append(0, np.cumsum(sizes[sizes > 0])),
        Spool(_WEIGHTS, on_threads(in_order, batches)),
        words_seen=int(np.count_nonzero(cells.word_totals)),
        features_seen=int(np.count_nonzero(cells.feature_totals)),
        cells_seen=n_seen,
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


def _in_byte_order(features: pl.DataFrame, is_used: Array) -> tuple[pl.DataFrame, Array]:
    """The used features by label, and the place among them of each of the given ones."""
    kept = features.with_row_index("old").filter(is_used).sort("label")
    places = np.zeros(features.height, np.int32)
    places[kept["old"].to_numpy()] = np.arange(kept.height)
    return kept.drop("old"), places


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
