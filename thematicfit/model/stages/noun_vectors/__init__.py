"""The stage that gives each noun a short dense vector, from all relations of the corpus."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack, vstack

from thematicfit.model.blocks import Array
from thematicfit.model.matrices import strongest
from thematicfit.model.spool import Spool
from thematicfit.model.stages.core import CORE, ModelData
from thematicfit.model.stages.noun_vectors.contexts import CONTEXTS_A_NOUN, Contexts, read_contexts
from thematicfit.model.stages.noun_vectors.resemblance import embed, unit_rows
from thematicfit.model.stages.stage import Sources, Stage
from thematicfit.model.triples import one_sighting
from thematicfit.progress import progress

_COUNTS = pl.Schema({"filler": pl.Int32, "count": pl.Float64})


@dataclass(frozen=True)
class NounVectors:
    """A row for each of the model's nouns, in order of id."""

    ids: Array
    shares: Array  # of all fillers of the slots of the feature roles
    unit: float  # the count of one sighting
    of_scores: bool  # the corpus holds ready scores, not counts
    contexts: Contexts
    vectors: Array


def _embed_nouns(sources: Sources, model: ModelData) -> NounVectors | None:
    # Norms bring vectors of their own.
    if sources.recipe.norms or not sources.recipe.plausibility:
        return None
    fillers = Spool(_COUNTS, (rows.filter(model.in_feature_roles) for rows in model.fillers))
    if not fillers.height:
        return None
    nouns = model.words.filter(pl.col("pos") == "n")
    ids, unit = nouns["id"].to_numpy(), one_sighting(fillers.column("count"))
    totals = np.zeros(model.words.height)
    for filler, counts in fillers:
        sightings = (counts.to_numpy() / unit).astype(np.float32)
        np.add.at(totals, filler.to_numpy(), sightings.astype(np.float64))
    shares = totals[ids] / totals.sum()
    with progress("Reading nouns' contexts"):
        corpus = sources.read_fillers(None)
        contexts = read_contexts(corpus, nouns["label"], unit)
    with progress("Making nouns' vectors"):
        vectors = embed(_covering_all_nouns(contexts, model, ids), shares)
    return NounVectors(ids, shares, unit, corpus.holds_scores, contexts, vectors)


def _covering_all_nouns(contexts: Contexts, model: ModelData, ids: Array) -> csr_array:
    """With --fillers-from, some nouns may be known by the model's own vectors alone."""
    if np.diff(contexts.weights.indptr).all():
        return contexts.weights
    parts = [strongest(vectors, CONTEXTS_A_NOUN) for _, vectors in model.space.vectors()]
    own = vstack(parts, format="csr")[np.searchsorted(model.vector_ids, ids)]
    both: csr_array = hstack([unit_rows(contexts.weights), unit_rows(own)], format="csr")
    return both


NOUN_VECTORS = Stage[NounVectors](
    "noun vectors", 1, (CORE,), _embed_nouns, digest=lambda nouns: nouns.contexts.digest
)
