"""The contexts most characteristic of each noun, gathered in one pass over a corpus."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from thematicfit.corpus.corpus import NUMBERED_TRIPLES, Corpus
from thematicfit.model.blocks import Array, stable_order
from thematicfit.model.matrices import among_strongest, strongest
from thematicfit.model.triples import COORDINATION, in_relations

CONTEXTS_A_NOUN = 500
LINKS_A_NOUN = 200
# A word's frequency overstates that of any one context in which it takes part.
_LENIENCY = 4
_CELLS_BETWEEN_PRUNINGS = 8_000_000


@dataclass(frozen=True)
class Contexts:
    """A context is a relation, a direction and the word at the other end."""

    weights: csr_array  # nouns by contexts
    links: csr_array  # nouns by nouns: the same weights, whatever the relation and direction
    digest: str  # of what was read, and not of weights whose last bits vary between machines


def read_contexts(corpus: Corpus, nouns: pl.Series, unit: float) -> Contexts:
    """`nouns` are labels, in the order of the rows. `unit` is the count of one sighting."""
    rows = pl.int_range(len(nouns), dtype=pl.Int32, eager=True)
    row_of = corpus.words["label"].replace_strict(nouns, rows, default=-1).to_numpy()
    frequency = np.maximum(corpus.words["frequency"].to_numpy(), unit)
    inverse = np.sqrt(_LENIENCY * frequency.sum()) / frequency
    cells = pl.DataFrame()
    digests = [hashlib.sha256() for _ in NUMBERED_TRIPLES]
    limit = _CELLS_BETWEEN_PRUNINGS
    for batch in corpus.batches():
        for digest, column in zip(digests, batch, strict=True):
            digest.update(column.to_numpy().data)
        for part in _weighted(batch, inverse, row_of, unit):
            cells = cells.vstack(part)
        if cells.height > limit:
            cells = _pruned(cells)
            limit = cells.height + _CELLS_BETWEEN_PRUNINGS
    noun, context, weight = (column.to_numpy() for column in _pruned(cells))

    used, columns = np.unique(context, return_inverse=True)
    weights = csr_array((weight, (noun, columns.astype(np.int32))), shape=(len(nouns), len(used)))

    kind, other = np.divmod(used, len(row_of))
    linking = ~in_relations(corpus, COORDINATION)
    partner = np.where(linking[kind // 2], row_of[other], -1)[columns]
    linked = np.flatnonzero((partner >= 0) & (partner != noun))
    # One direction after the other, or the batches would decide the order of a link's sum.
    linked = linked[stable_order((kind % 2)[columns[linked]])]
    links = csr_array((weight[linked], (noun[linked], partner[linked])), shape=(len(nouns),) * 2)
    read = [frequency.tobytes(), linking.tobytes(), *(digest.digest() for digest in digests)]
    digest = hashlib.sha256(b"".join([row_of.tobytes(), *read]))
    return Contexts(weights, strongest(links, LINKS_A_NOUN), digest.hexdigest())


def _weighted(
    batch: pl.DataFrame, inverse: Array, row_of: Array, unit: float
) -> Iterator[pl.DataFrame]:
    """PMI from the words' frequencies, which are known before any triple is, times log count."""
    head, relation, dependent, count = (column.to_numpy() for column in batch)
    ratio = (count * inverse[head] * inverse[dependent]).astype(np.float32)
    weight = np.log(ratio) * np.log1p((count / unit).astype(np.float32))
    for direction, (word, other) in enumerate([(dependent, head), (head, dependent)]):
        noun = row_of[word]
        context = (2 * relation.astype(np.int64) + direction) * len(row_of) + other
        cells = pl.DataFrame({"noun": noun, "context": context, "weight": weight})
        yield cells.filter(pl.Series((noun >= 0) & (weight > 0)))


def _pruned(cells: pl.DataFrame) -> pl.DataFrame:
    kept = among_strongest(cells["noun"].to_numpy(), cells["weight"].to_numpy(), CONTEXTS_A_NOUN)
    return cells.filter(pl.Series(kept))
