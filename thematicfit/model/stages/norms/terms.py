"""The unweighted terms of a rating that a build can work out ahead."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from thematicfit.model.blocks import Array, steps
from thematicfit.model.matrices import divided, mapped, shortened, unit_length
from thematicfit.model.norms.lists import KINDS
from thematicfit.model.norms.vectors import packaged_vectors
from thematicfit.model.stages.norms.knowledge import Knowledge, liked

_PENALTY = 1.0  # of the ridge regression
_SHARPNESS = 6  # how much more the most similar verbs count
_HALF_TRUSTED = 10  # sightings in a slot
_BEST_LIKED = 3.8
_NOUNS_A_STEP = 20_000
_VERBS_A_STEP = 400


def slot_vectors(known: Knowledge) -> Iterator[tuple[slice, dict[str, Array]]]:
    """Range after range of slots. Each is a term once it is multiplied with a noun's vector."""
    n_roles, vectors = len(known.roles), known.vectors
    regressed, breadth, similar = _regressed(known), _breadth(known), _similar_verbs(known)
    lenders = np.unique(similar.indices)
    their_slots = (lenders[:, None] * n_roles + np.arange(n_roles)).ravel()
    lent = (regressed[their_slots] @ vectors).reshape(len(lenders), n_roles * vectors.shape[1])
    similar = similar[:, lenders]
    for start, stop in pairwise(steps(np.diff(known.counts.indptr[::n_roles]), _VERBS_A_STEP)):
        slots = slice(start * n_roles, stop * n_roles)
        lists, counts = regressed[slots] @ vectors, known.counts[slots]
        scenes = (liked(known.ratings[slots]) @ vectors).reshape(stop - start, n_roles, -1)
        totals = counts.sum(axis=1)[:, None]
        centroids = unit_length(mapped(counts, np.sqrt) @ vectors)
        terms = {
            # Where nearly anything can have the role, as with `need`, the lists are only examples.
            "like_listed": lists * (1 - 0.4 * breadth[slots, None] ** 4),
            "similar_verbs": (similar[start:stop] @ lent).reshape(lists.shape),
            "scene": np.repeat(unit_length(scenes.sum(axis=1)), n_roles, axis=0),
            "like_seen": centroids * (totals / (totals + _HALF_TRUSTED)),
        }
        yield slots, terms


def slot_numbers(known: Knowledge) -> dict[str, Array]:
    slots = known.slots
    return {
        "has_lists": (slots["standing"] == "listed").to_numpy(),
        "breadth": _breadth(known),
        "verb_frequency": _commonness(known)[slots["verb"]],
    }


def noun_numbers(known: Knowledge) -> dict[str, Array]:
    """Words by roles."""
    n_roles, unlikely = len(known.roles), mapped(known.ratings, lambda ratings: ratings < 3)
    times = np.column_stack([unlikely[role::n_roles].sum(axis=0) for role in range(n_roles)])
    return {
        "often_unlikely": np.log1p(times) / 3,
        "noun_frequency": np.repeat(_commonness(known)[:, None], n_roles, axis=1),
    }


def own_verbs(known: Knowledge, role: int) -> tuple[Array, Array]:
    """The nouns that the norms give this role, and for each the sum of those verbs' vectors."""
    n_roles = len(known.roles)
    worths = (liked(known.ratings[role::n_roles]) / _BEST_LIKED).maximum(known.named[role::n_roles])
    nouns = np.flatnonzero(worths.sum(axis=0))
    sums = csr_array(worths)[:, nouns].T @ known.vectors[known.slots["verb"][::n_roles]]
    return nouns, shortened(sums)


def _breadth(known: Knowledge) -> Array:
    n_kinds = known.slots["kinds"].list.len().fill_null(0)
    return (n_kinds / len(KINDS)).cast(pl.Float32).to_numpy()


def _commonness(known: Knowledge) -> Array:
    """About 0 for an ordinary word, and taken to be so for a word that only the corpus has."""
    commonness = pl.col("general").log1p() / 5 - 1.5
    is_packaged = pl.col("packaged").is_not_null()
    return known.vocabulary.words.select(commonness * is_packaged).to_series().to_numpy()


def _regressed(known: Knowledge) -> csr_array:
    """Each listed noun's share in the vector that best predicts its slot's ratings."""
    ratings = known.ratings
    shares = np.zeros_like(ratings.data)
    lengths = np.diff(ratings.indptr)
    for length in np.unique(lengths[lengths > 0]):
        starts = ratings.indptr[:-1][lengths == length]
        for some in np.array_split(starts, 1 + len(starts) * length // _NOUNS_A_STEP):
            cells = some[:, None] + np.arange(length)
            nouns = known.vectors[ratings.indices[cells]]
            cosines = nouns @ nouns.mT + _PENALTY * np.eye(length, dtype=np.float32)
            shares[cells] = np.linalg.solve(cosines, ratings.data[cells][..., None] - 3)[..., 0]
    return csr_array((shares, ratings.indices, ratings.indptr), shape=ratings.shape)


def _similar_verbs(known: Knowledge) -> csr_array:
    """Verbs by verbs: weights that sum to 1, or to 0 for a verb without a vector."""
    verbs = known.vocabulary.words.filter(pl.col("pos") == "v").with_row_index("place")
    places = verbs.select("packaged", "place")
    pairs = (
        packaged_vectors()
        .words.with_row_index("packaged")
        .join(places, on="packaged")
        .select("place", pl.col("alike").arr.to_list(), pl.col("cosines").arr.to_list())
        .explode("alike", "cosines")
        .join(places, left_on=pl.col("alike").cast(pl.UInt32), right_on="packaged")
    )
    ends = (pairs["place"].to_numpy(), pairs["place_right"].to_numpy())
    weights = np.exp(_SHARPNESS * pairs["cosines"].to_numpy())
    matrix = csr_array((weights, ends), shape=(verbs.height, verbs.height))
    return divided(matrix, matrix.sum(axis=1))
