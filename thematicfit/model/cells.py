"""Triples to the cells of a word-by-feature table, as Santus et al. (2017) lay it out."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from thematicfit.model.blocks import Array
from thematicfit.model.recipe import Recipe
from thematicfit.model.triples import Triples


@dataclass(frozen=True)
class Cells:
    """Each (word, feature) once, before anything is weighted or cut."""

    word: Array  # ids of the corpus
    feature: Array  # rows of `features`
    count: Array
    features: pl.DataFrame  # label and relation, in any order


def dependency_cells(triples: Triples, recipe: Recipe) -> Cells:
    """A dependent gets `relation-1:head`; a two-way relation's head, `relation:dependent`."""
    words, features, counts, labels = [], [], [], []
    n_features = 0
    for relation in recipe.setting_relations["all"]:
        rows = np.flatnonzero(triples.in_relations([relation]))
        head, dependent = triples.head[rows], triples.dependent[rows]
        directions = [(f"{relation}-1:", dependent, head)]
        if relation in recipe.two_way_relations:
            directions.append((f"{relation}:", head, dependent))
        for prefix, word, other in directions:
            used = np.bincount(other, minlength=triples.words.height) > 0
            words.append(word)
            features.append((np.cumsum(used, dtype=np.int32) - 1 + n_features)[other])
            counts.append(triples.count[rows])
            labels.append(
                triples.words.filter(used).select(
                    label=pl.lit(prefix) + pl.col("label"), relation=pl.lit(relation)
                )
            )
            n_features += int(used.sum())
    return Cells(
        np.concatenate(words), np.concatenate(features), np.concatenate(counts), pl.concat(labels)
    )
