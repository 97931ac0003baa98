"""From a model and its corpus to the rows of the plausibility tables."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from thematicfit.corpus.corpus import ReadCorpus
from thematicfit.model.blocks import Array, lists
from thematicfit.model.model import ModelData
from thematicfit.model.plausibility.company import company
from thematicfit.model.plausibility.contexts import CONTEXTS_A_NOUN, Contexts, read_contexts
from thematicfit.model.plausibility.matrices import mapped, strongest, unit_length
from thematicfit.model.plausibility.resemblance import embed, neighbours, unit_rows
from thematicfit.model.plausibility.weights import role_weights
from thematicfit.model.triples import one_sighting
from thematicfit.progress import progress

_ROWS_A_FRAME = 2000


def with_plausibility(model: ModelData, read_corpus: ReadCorpus) -> ModelData:
    """The model with its plausibility tables. In their matrices, nouns are numbered apart."""
    nouns = model.words.filter(pl.col("pos") == "n")
    ids = nouns["id"].to_numpy()
    column = np.zeros(model.words.height, np.int32)
    column[ids] = np.arange(len(ids))
    filler = column[model.fillers["filler"].to_numpy()]
    unit = one_sighting(model.fillers["count"].to_numpy())
    counts = _counts(model, filler, len(ids), unit)
    shares = counts.sum(axis=0, dtype=np.float64) / counts.sum(dtype=np.float64)

    with progress("Reading nouns' contexts"):
        corpus = read_corpus(None)
        contexts = read_contexts(corpus, nouns["label"], unit)
    with progress("Finding similar nouns"):
        vectors = embed(_covering_all_nouns(contexts, model, ids), shares)
        alike = neighbours(vectors, shares)
        centroids = unit_length(mapped(counts, np.sqrt) @ vectors)
        scenes = company(_verb_plmi(model, filler, len(ids)), contexts.links)

    weights = role_weights(model.recipe).with_columns(unit=unit, of_scores=corpus.holds_scores)
    noun_rows = pl.DataFrame(
        {
            "word": ids,
            "share": shares,
            "neighbours_share": alike @ shares,
            "unlinked": scenes.unlinked,
            "vector": _dense(vectors),
            **_sparse(alike, ids, "neighbours", "likenesses"),
            **_sparse(scenes.links, ids, "links", "strengths"),
        }
    )
    slot_rows = _slots(model, counts).with_columns(
        centroid=_dense(centroids), **_sparse(counts, ids, "fillers", "counts")
    )
    verb_rows = pl.DataFrame(_sparse(scenes.typical, ids, "nouns", "weights"))
    verb_rows = verb_rows.with_row_index("verb").filter(pl.col("nouns").list.len() > 0)
    tables = {
        "plausibility_weights": [weights],
        "plausibility_nouns": _stored("nouns", noun_rows),
        "plausibility_slots": _stored("slots", slot_rows),
        "plausibility_verbs": [verb_rows],
    }
    return replace(
        model,
        extra_tables={**model.extra_tables, **tables},
        extra_fingerprint=model.extra_fingerprint + weights.write_json() + contexts.digest,
    )


def _counts(model: ModelData, filler: Array, n_nouns: int, unit: float) -> csr_array:
    """Slots by nouns, in sightings."""
    sightings = (model.fillers["count"].to_numpy() / unit).astype(np.float32)
    offsets = np.append(0, np.cumsum(model.slots["n_seen"].to_numpy())).astype(np.int32)
    return csr_array((sightings, filler, offsets), shape=(model.slots.height, n_nouns), copy=True)


def _verb_plmi(model: ModelData, filler: Array, n_nouns: int) -> csr_array:
    """Words by nouns: the positive PLMI of each verb's fillers, summed over its roles."""
    verb, plmi = (model.fillers[name].to_numpy() for name in ("verb", "plmi"))
    typical = plmi > 0
    shape = (model.words.height, n_nouns)
    return csr_array((plmi[typical], (verb[typical], filler[typical])), shape=shape)


def _covering_all_nouns(contexts: Contexts, model: ModelData, ids: Array) -> csr_array:
    """With --fillers-from, some nouns may be known by the model's own vectors alone."""
    if np.diff(contexts.weights.indptr).all():
        return contexts.weights
    own = strongest(model.space.weights[np.searchsorted(model.vector_ids, ids)], CONTEXTS_A_NOUN)
    both: csr_array = hstack([unit_rows(contexts.weights), unit_rows(own)], format="csr")
    return both


def _slots(model: ModelData, counts: csr_array) -> pl.DataFrame:
    total = pl.col("total")
    by_chance = total.sum().over("verb") * total.sum().over("role") / total.sum()
    return model.slots.with_columns(
        slot=pl.col("id"), total=counts.sum(axis=1, dtype=np.float64)
    ).with_columns(role_use=((total + 1) / (by_chance + 1)).log())


def _dense(rows: Array) -> pl.Series:
    return lists(rows.ravel(), np.arange(len(rows) + 1) * rows.shape[1])


def _sparse(rows: csr_array, ids: Array, keys: str, values: str) -> dict[str, pl.Series]:
    """Each row's nouns in order of id, so that SQL can bisect them, and its values."""
    rows = rows.sorted_indices()
    return {keys: lists(ids[rows.indices], rows.indptr), values: lists(rows.data, rows.indptr)}


def _stored(what: str, rows: pl.DataFrame) -> Iterator[pl.DataFrame]:
    with progress(f"Storing evidence on {what}"):
        yield from rows.iter_slices(_ROWS_A_FRAME)
