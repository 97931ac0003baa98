"""The stage that ranks the features of words and of prototypes."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from thematicfit import defaults
from thematicfit.model.blocks import Array, blocks, ranges, row_steps, run_offsets, stable_order
from thematicfit.model.matrices import row_sums
from thematicfit.model.prototypes import Prototypes
from thematicfit.model.ranking import rank_rows
from thematicfit.model.spool import regrouped
from thematicfit.model.stages.core import CORE, ModelData
from thematicfit.model.stages.stage import Rows, Stage
from thematicfit.model.threads import on_threads
from thematicfit.progress import progress

STORED_N = defaults.N
_BY_FEATURE = pl.Schema({"feature": pl.Int32, "word": pl.Int32, "weight": pl.Float32})


def _word_features(model: ModelData) -> Rows:
    settings = model.recipe.setting_relations
    with progress("Ranking word features", len(settings) * len(model.vector_ids)) as advance:
        for setting_id, setting in enumerate(settings):
            for words, vectors in _vectors(model, setting):
                lengths, features, weights = rank_rows(vectors, vectors.shape[1])
                rows = blocks("word", words, lengths, features=features, weights=weights)
                yield rows.with_columns(setting=setting_id)
                advance(len(words))


def _feature_words(model: ModelData) -> Rows:
    def by_word() -> Rows:
        for words, vectors in _vectors(model, "all"):
            cells = [vectors.indices, np.repeat(words, np.diff(vectors.indptr)), vectors.data]
            yield pl.DataFrame(cells, _BY_FEATURE, orient="col")

    with progress("Listing each feature's words"):
        for cells in regrouped(_BY_FEATURE, by_word(), model.space.features.height):
            order = stable_order(cells["feature"].to_numpy())
            feature, word, weight = (column.to_numpy()[order] for column in cells)
            offsets = run_offsets(feature)
            ids = feature[offsets[:-1]]
            yield blocks("feature", ids, np.diff(offsets), words=word, weights=weight)


def _word_totals(model: ModelData) -> Rows:
    for setting_id, setting in enumerate(model.recipe.setting_relations):
        totals = np.zeros((3, model.words.height))
        for words, vectors in _vectors(model, setting):
            totals[:, words] = np.diff(vectors.indptr), row_sums(vectors), row_sums(vectors, 2)
        rows = pl.DataFrame(totals, ["n_features", "total", "squares"], orient="col")
        yield rows.with_row_index("word").with_columns(setting=setting_id)


def _prototype_features(model: ModelData) -> Rows:
    if not model.slots.height:
        return
    recipe = model.recipe
    role, is_filled = model.slots["role"].to_numpy(), model.slots["n_ranked"].to_numpy() > 0

    def slots_in(setting: str) -> Array:
        stored = [
            setting in (recipe.default_setting(r), *recipe.store_settings) for r in recipe.roles
        ]
        return np.flatnonzero(np.array(stored)[role] & is_filled)

    slots = {setting: slots_in(setting) for setting in recipe.setting_relations}
    with progress("Ranking prototypes", len(recipe.k) * sum(map(len, slots.values()))) as advance:
        for setting_id, (setting, some) in enumerate(slots.items()):
            for k in recipe.k if len(some) else ():
                for rows in _ranked_prototypes(model, some, k, setting):
                    yield rows.with_columns(setting=setting_id, k=k)
                    advance(rows["slot"].n_unique())


def _ranked_prototypes(model: ModelData, slots: Array, k: int, setting: str) -> Rows:
    members = _members(model, slots, k)
    is_member = np.bincount(members.indices, minlength=model.words.height) > 0
    parts = (vectors[is_member[words]] for words, vectors in _vectors(model, setting))
    prototypes = Prototypes(vstack(list(parts), format="csr"))
    members = members[:, is_member]

    def step(some: slice) -> pl.DataFrame:
        lengths, features, weights = prototypes.top(members[some], STORED_N)
        return blocks("slot", slots[some], lengths, features=features, weights=weights)

    return on_threads(step, row_steps(STORED_N * np.arange(len(slots) + 1)))


def _members(model: ModelData, slots: Array, k: int) -> csr_array:
    """These slots by words, with 1 for each slot's first k ranked fillers."""
    n_seen = model.slots["n_seen"].to_numpy()
    sizes = np.minimum(model.slots["n_ranked"].to_numpy()[slots], k)
    fillers = model.fillers.column("filler")[ranges((np.cumsum(n_seen) - n_seen)[slots], sizes)]
    rows = (np.ones(len(fillers)), fillers, np.append(0, np.cumsum(sizes)))
    return csr_array(rows, shape=(len(slots), model.words.height))


def _vectors(model: ModelData, setting: str) -> Iterator[tuple[Array, csr_array]]:
    """Step by step, some words' ids and their weights for one setting's features."""
    if setting != "all":
        relations = model.recipe.setting_relations[setting]
        takes_part = model.space.features["relation"].is_in(relations).to_numpy()
    for rows, vectors in model.space.vectors():
        if setting != "all":
            vectors.data *= takes_part[vectors.indices]
            vectors.eliminate_zeros()
        yield model.vector_ids[rows], vectors


# It has no digest: the vectors decide every rank, and which prototypes are stored decides no score.
RANKINGS = Stage[ModelData](
    "rankings",
    1,
    (CORE,),
    lambda _sources, model: model,
    {
        "word_features": _word_features,
        "feature_words": _feature_words,
        "word_totals": _word_totals,
        "prototype_features": _prototype_features,
    },
)
