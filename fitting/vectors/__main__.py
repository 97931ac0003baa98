"""python -m fitting.vectors DATA --cache embeddings.npz

It needs PyTorch and sentence-transformers, which the product does not.
"""

from pathlib import Path

import click
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from fitting.data import data_argument, read_counts
from fitting.vectors import sources
from fitting.vectors.algebra import centred, joined, predicted, rotated, sparse_svd
from fitting.vectors.sources import ROLES
from fitting.vectors.training import trained
from thematicfit.model.blocks import Array
from thematicfit.model.matrices import shortened, unit_length
from thematicfit.model.norms.codes import DIMENSIONS
from thematicfit.model.norms.lists import KINDS, SLOT, named_fillers, packaged_lists
from thematicfit.model.norms.vectors import VECTORS_FILE, Vectors

SIMILAR_VERBS = 20


@click.command()
@data_argument
@click.option(
    "--cache",
    required=True,
    type=click.Path(path_type=Path),
    help="A .npz file that keeps the text encoder's output between runs.",
)
def main(data: Path, cache: Path) -> None:
    """Write the packaged vectors. DATA holds corpus/counts/ and corpus/words.tsv.xz."""
    lists = packaged_lists()
    frequencies = dict(read_counts(data / "corpus" / "words.tsv.xz").iter_rows())
    files = sorted((data / "corpus" / "counts").iterdir())
    triples = pl.concat(read_counts(file).filter(pl.col("count") > 1) for file in files)
    nouns, verbs = (sources.choose_words(lists, frequencies, pos) for pos in "nv")
    (noun_text, noun_contexts), (verb_text, verb_contexts) = (
        (
            sources.embeddings([lead + w.replace("_", " ") for w in words["lemma"]], cache),
            sources.context_vectors(triples, words["counted_as"]),
        )
        for words, lead in ((nouns, ""), (verbs, "to "))
    )
    listed, named, counts = (
        sources.by_slot(rows, verbs["lemma"], nouns["lemma"])
        for rows in (
            lists.listed.with_columns(value=pl.col("rating") - 3),
            named_fillers(lists).rename({"worth": "value"}),
            sources.slot_counts(triples),
        )
    )
    good = (listed.maximum(0) / listed.max()).maximum(named).tocsr()
    own_kinds = nouns.join(
        lists.nouns, left_on="lemma", right_on="noun", how="left", maintain_order="left"
    )
    kinds = unit_length(sources.kind_weights(own_kinds["kinds"], [1, 0.7, 0.5, 0.5]))
    slots = verbs.select(verb="lemma").join(
        pl.DataFrame({"role": ROLES}), how="cross", maintain_order="left_right"
    )
    allowed = slots.join(lists.slots, on=SLOT, how="left", maintain_order="left")["kinds"]

    general = [0.6 * noun_text, 0.55 * noun_contexts]
    plain = joined([*general, 0.55 * _by_shared_slots(good), 0.12 * kinds], DIMENSIONS)
    fillers = unit_length(listed.maximum(0) @ plain)
    agents, patients = (centred(fillers[role :: len(ROLES)]) for role in (0, 1))
    verb_blocks = [0.6 * verb_text, 0.55 * verb_contexts, 0.3 * agents, 0.45 * patients]
    verb_vectors = joined(verb_blocks, DIMENSIONS)

    commonness = 0.02 * np.log1p(nouns["frequency"].to_numpy()) - 0.15
    inputs = np.column_stack([joined([*general, 0.25 * kinds], 512), commonness.astype(np.float32)])
    slot_kinds = sources.kind_weights(allowed, [1] * len(KINDS))
    learned = trained(inputs, listed, _attested(counts, named, listed), slot_kinds, kinds)
    by_verbs = _by_own_verbs(good, verb_vectors, np.hstack([noun_text, noun_contexts]))
    noun_vectors = joined([0.8 * learned, plain, 0.6 * by_verbs], DIMENSIONS)

    has_lists = verbs["lemma"].is_in(lists.slots["verb"].implode()).to_numpy()
    verbs = verbs.with_columns(**_similar_verbs(verb_vectors, has_lists))
    words = pl.concat([verbs, nouns], how="diagonal").drop("counted_as")
    Vectors(words, rotated(np.vstack([verb_vectors, noun_vectors]))).save(VECTORS_FILE)


def _by_shared_slots(good: csr_array) -> Array:
    """Nouns are alike if the norms give them the same slots, and more so for narrow slots."""
    rarity = np.log(good.shape[1] / (np.diff(good.indptr) + 1))
    return sparse_svd(csr_array((good * rarity[:, None]).T), 192)


def _by_own_verbs(good: csr_array, verb_vectors: Array, general: Array) -> Array:
    """Nouns are alike if similar verbs take them. For nouns in few lists, that is predicted."""
    sums = [good[role :: len(ROLES)].T @ verb_vectors for role in range(4)]
    own = np.hstack([shortened(s)[:, :128] for s in sums])
    return unit_length(own + 0.5 * predicted(general, own, good.sum(axis=0) > 1))


def _attested(counts: csr_array, named: csr_array, listed: csr_array) -> csr_array:
    """Weights for a slot's unlisted fillers that a noun's entry or the corpus vouches for."""
    cells = (counts / 2).tocoo()
    expected = cells.sum(axis=1)[cells.row] * cells.sum(axis=0)[cells.col] / cells.sum()
    lift = np.log((cells.data + 1) / (expected + 1))
    weights: Array = 0.3 * lift * (lift > 0.4)
    both = csr_array((weights, (cells.row, cells.col)), shape=counts.shape) + 2 * named
    unlisted: csr_array = both - both * listed.astype(bool)
    unlisted.eliminate_zeros()
    return unlisted


def _similar_verbs(vectors: Array, has_lists: Array) -> dict[str, pl.Series]:
    cosines = np.where(has_lists, vectors @ vectors.T, -1)
    np.fill_diagonal(cosines, -1)
    nearest = np.argsort(-cosines, axis=1)[:, :SIMILAR_VERBS]
    return {
        "alike": pl.Series(nearest.astype(np.int16)),
        "cosines": pl.Series(np.take_along_axis(cosines, nearest, axis=1).round(2)),
    }


if __name__ == "__main__":
    main()
