"""A model in memory: word vectors, and the fillers of each slot."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from thematicfit.corpus.labels import LEMMA_AND_POS
from thematicfit.model.blocks import Array, run_offsets
from thematicfit.model.cells import context_cells, dependency_cells
from thematicfit.model.fillers import FILLERS, frequent_verbs, rank_fillers
from thematicfit.model.recipe import Recipe
from thematicfit.model.space import Space, weigh
from thematicfit.model.triples import Triples


@dataclass(frozen=True)
class ModelData:
    recipe: Recipe
    space: Space  # its rows are the words that have a vector; `vector_ids` gives their ids
    words: pl.DataFrame  # id, label, lemma, pos, frequency
    vector_ids: Array
    slots: pl.DataFrame  # id, verb, role, n_seen, n_ranked
    fillers: pl.DataFrame  # verb, role, filler, count, plmi; by slot, best first
    # What a later stage adds: rows by table name, and a text that identifies them.
    extra_tables: Mapping[str, Iterable[pl.DataFrame]] = field(default_factory=dict)
    extra_fingerprint: str = ""

    def fingerprint(self) -> str:
        """A hash of all that decides a score. Which prototypes are stored ahead decides none."""
        recipe = self.recipe
        defaults = [recipe.default_setting(role) for role in recipe.roles]
        choices = [recipe.language, recipe.roles, recipe.setting_relations, defaults]
        labels = [self.words["label"].to_list(), self.space.features["label"].to_list()]
        digest = hashlib.sha256(json.dumps([choices, labels]).encode())
        weights = self.space.weights
        for integers in (self.vector_ids, weights.indptr, weights.indices):
            digest.update(integers.astype("<i8").data)
        digest.update(weights.data.data)
        for column in (self.words["frequency"], *self.fillers):
            digest.update(column.to_numpy().data)
        digest.update(self.extra_fingerprint.encode())
        return digest.hexdigest()[:16]


def compute(vectors_from: Triples, fillers_from: Triples, recipe: Recipe) -> ModelData:
    """A recipe without roles gives a model without slots."""
    cells = context_cells if recipe.basis else dependency_cells
    space = weigh(cells(vectors_from, recipe), vectors_from.words, recipe)
    if not recipe.roles:
        words, fillers = _numbered(space.words), FILLERS.to_frame()
    else:
        is_verb = frequent_verbs(fillers_from, recipe)
        words = _numbered(pl.concat([space.words, fillers_from.words.filter(is_verb)]))
        ids = _ids(fillers_from.words, words)
        # Only verbs join the words without a vector, so every noun of the model has one.
        nouns = np.where(fillers_from.has_pos("n"), ids, -1)
        fillers = rank_fillers(fillers_from, recipe, np.where(is_verb, ids, -1), nouns)
    return ModelData(recipe, space, words, _ids(space.words, words), _slots(fillers), fillers)


def _numbered(words: pl.DataFrame) -> pl.DataFrame:
    return (
        words.unique("label", keep="first")
        .sort("label")
        .with_columns(id=pl.int_range(pl.len(), dtype=pl.Int32), **LEMMA_AND_POS)
    )


def _ids(labelled: pl.DataFrame, words: pl.DataFrame) -> Array:
    """The model's id for each label, or -1."""
    matched = labelled.select("label").join(words, on="label", how="left", maintain_order="left")
    return matched["id"].fill_null(-1).to_numpy()


def _slots(fillers: pl.DataFrame) -> pl.DataFrame:
    offsets = run_offsets(fillers["verb"].to_numpy(), fillers["role"].to_numpy())
    ranked_before = np.append(0, np.cumsum(fillers["plmi"].to_numpy() > 0))
    return (
        fillers[offsets[:-1]]
        .select("verb", "role")
        .with_columns(n_seen=np.diff(offsets), n_ranked=np.diff(ranked_before[offsets]))
        .with_row_index("id")
    )
