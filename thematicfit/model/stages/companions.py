"""Which nouns keep company with which: what one role's filler says about another's."""

import hashlib
from itertools import chain

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from thematicfit.corpus.corpus import NUMBERED_TRIPLES, ReadCorpus
from thematicfit.model.blocks import Array, lists
from thematicfit.model.ranking import rank_rows
from thematicfit.model.stages.core import CORE, ModelData
from thematicfit.model.stages.stage import Sources, Stage
from thematicfit.model.triples import COORDINATION, in_relations, one_sighting
from thematicfit.progress import progress

# From the subject to the object of one verb.
SAME_EVENT = "verb"
# These join no two nouns, and are nearly half of a corpus to read.
_NEVER_LINKS = ("sbj", "obj", "amod")
# Sightings added to the seen and the expected count. SQL reads it from the table.
SMOOTHING = 0.1
MOST_CLOSEST = 200
_ROWS_A_FRAME = 500


def _link_nouns(sources: Sources, model: ModelData) -> pl.DataFrame | None:
    if not model.slots.height:
        return None
    with progress("Linking nouns"):
        links, events = read_links(sources.read_fillers, model.words)
        if not links.nnz:
            return None
        lengths, nouns = closest(events if events.nnz else links)
    rows = pl.DataFrame(
        {
            "reach": reach(links),
            "closest": lists(nouns, np.append(0, np.cumsum(lengths))),
            "linked": lists(links.indices, links.indptr),
            "counts": lists(links.data, links.indptr),
        }
    )
    return rows.with_row_index("word").with_columns(smoothing=SMOOTHING).filter(pl.col("reach") > 0)


def _digest(rows: pl.DataFrame) -> str:
    digest = hashlib.sha256(rows["word"].to_numpy().data)
    for name in ("closest", "linked", "counts"):
        digest.update(rows[name].list.len().to_numpy().data)
        digest.update(rows[name].explode().drop_nulls().cast(pl.Float64).to_numpy().data)
    return digest.hexdigest()


def read_links(read_corpus: ReadCorpus, words: pl.DataFrame) -> tuple[csr_array, csr_array]:
    """Sightings of each pair of nouns, in all and in one event. The lower id is the row."""
    corpus = read_corpus(set(read_corpus(()).relations) - {*COORDINATION, *_NEVER_LINKS})
    nouns = words.filter(pl.col("pos") == "n")
    ids = corpus.words["label"].replace_strict(nouns["label"], nouns["id"], default=-1)
    id_of = ids.cast(pl.Int32).to_numpy()
    is_event = in_relations(corpus, [SAME_EVENT])

    def between_nouns(batch: pl.DataFrame) -> pl.DataFrame:
        a, b = (id_of[batch[end].to_numpy()] for end in ("head", "dependent"))
        pairs = batch.select(
            "count",
            low=np.minimum(a, b),
            high=np.maximum(a, b),
            in_event=is_event[batch["relation"].to_numpy()],
        )
        return pairs.filter(pl.Series((a >= 0) & (b >= 0) & (a != b)), pl.col("count") > 0)

    def summed(pairs: pl.DataFrame) -> csr_array:
        count, low, high = (pairs[name].to_numpy() for name in ("count", "low", "high"))
        return csr_array((count, (low, high)), shape=(words.height, words.height))

    batches = chain([pl.DataFrame(schema=NUMBERED_TRIPLES)], corpus.batches())
    pairs = pl.concat(map(between_nouns, batches))
    links, events = summed(pairs), summed(pairs.filter("in_event"))
    unit = one_sighting(links.data) if links.nnz else 1
    for matrix in (links, events):
        matrix.data = (matrix.data / unit).astype(np.float32)
    return links, events


def reach(pairs: csr_array) -> Array:
    """Two nouns' expected count is the product of theirs."""
    exact = pairs.astype(np.float64)
    totals = exact.sum(axis=0) + exact.sum(axis=1)
    reaches: Array = totals / np.sqrt(totals.sum())
    return reaches


def closest(pairs: csr_array) -> tuple[Array, Array]:
    """For each noun, those seen with it most above chance: how many, and their ids end to end.

    SQL's `lift` gives the same ratio for one pair. It could not rank a noun's pairs without reading
    every other noun's row, and the counts within events are not stored.
    """
    reaches, cells = reach(pairs), pairs.tocoo()
    lift = (cells.data + SMOOTHING) / (reaches[cells.row] * reaches[cells.col] + SMOOTHING)
    kept = lift > 1
    lifts = csr_array((lift[kept], (cells.row[kept], cells.col[kept])), shape=pairs.shape)
    lengths, nouns, _ = rank_rows((lifts + lifts.T).tocsr(), MOST_CLOSEST)
    return lengths, nouns


COMPANIONS = Stage[pl.DataFrame](
    "companions",
    1,
    (CORE,),
    _link_nouns,
    {"companions": lambda rows: rows.iter_slices(_ROWS_A_FRAME)},
    _digest,
)
