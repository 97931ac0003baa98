"""A corpus into its tables and back, in batches."""

import hashlib
from collections.abc import Collection, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any

import polars as pl
import pyarrow as pa
from sqlalchemy import Connection, text

from thematicfit.corpus.corpus import FORMS, NUMBERED_TRIPLES, Corpus
from thematicfit.corpus.labels import LABEL, LEMMA_AND_POS
from thematicfit.model.blocks import run_offsets
from thematicfit.progress import Advance
from thematicfit.store import bulk, catalogue
from thematicfit.store.catalogue import STORE, Entry

_ROWS_A_COPY = 10_000  # few enough that encoding reuses its memory


def write_corpus(
    connection: Connection,
    name: str,
    corpus: Corpus,
    *,
    recipe: dict[str, Any],
    options: dict[str, Any],
    inputs: list[dict[str, Any]],
    advance: Advance,
) -> Entry:
    """Store a corpus, in place of any other of that name."""
    catalogue.remove(connection, "corpus", name)
    entry = {
        "name": name,
        "holds_scores": corpus.holds_scores,
        "n_words": corpus.words.height,
        "recipe": recipe,
        "options": options,
        "inputs": inputs,
    }
    unknown_yet = {"fingerprint": "", "n_triples": 0, "total": 0}
    corpus_id = bulk.add_entry(connection, "corpus", entry | unknown_yet)

    words = corpus.words.with_row_index("id").with_columns(**LEMMA_AND_POS)
    relations = pl.Series("label", corpus.relations, pl.String).to_frame().with_row_index("id")
    summary = _Summary(corpus)

    def rows() -> Iterator[pl.DataFrame]:
        for batch in corpus.batches():
            summary.add(batch)
            yield _rows(batch)
            advance(batch.height)

    with ThreadPoolExecutor(1) as helper:
        ready = _one_ahead(rows(), helper)  # prepared while the server is busy
        bulk.copy(connection, "corpus_words", [words], corpus_id=corpus_id)
        bulk.copy(connection, "corpus_relations", [relations], corpus_id=corpus_id)
        bulk.copy(connection, "corpus_forms", [corpus.forms()], corpus_id=corpus_id)
        triples = (part for frame in ready for part in frame.iter_slices(_ROWS_A_COPY))
        bulk.copy(connection, "triples", triples, corpus_id=corpus_id)
    return connection.execute(
        text(
            f"UPDATE {STORE}.corpora SET fingerprint = :fingerprint, n_triples = :n_triples,"
            " total = :total WHERE id = :id RETURNING *"
        ),
        {"id": corpus_id, **summary.result()},
    ).one()


def read_corpus(
    connection: Connection, entry: Entry, relations: Collection[str] | None = None
) -> Corpus:
    """A stored corpus, or its triples of some relations. Use it while the connection is open."""
    words = bulk.read_whole(connection, "corpus_words", corpus_id=entry.id)
    known = tuple(bulk.read_whole(connection, "corpus_relations", corpus_id=entry.id)["label"])
    wanted = [i for i, label in enumerate(known) if relations is None or label in relations]

    def batches() -> Iterator[pl.DataFrame]:
        rows = bulk.read(connection, "triples", unsplit="head", corpus_id=entry.id, relation=wanted)
        return map(_triples, rows)

    def forms() -> pl.DataFrame:
        return bulk.read_whole(connection, "corpus_forms", corpus_id=entry.id).select(FORMS.names())

    words = words.select(label=LABEL, frequency="frequency")
    return Corpus(words, known, batches, entry.holds_scores, forms)


class _Summary:
    """The size and the fingerprint of a corpus, however it is cut into batches."""

    def __init__(self, corpus: Corpus) -> None:
        names = [*corpus.words["label"].to_list(), *corpus.relations, str(corpus.holds_scores)]
        self._whole = hashlib.sha256("\n".join(names).encode())
        self._whole.update(corpus.words["frequency"].to_numpy().tobytes())
        self._whole.update(corpus.forms().write_csv(include_header=False).encode())
        self._columns = {name: hashlib.sha256() for name in NUMBERED_TRIPLES}
        self._n_triples, self._total = 0, 0.0

    def add(self, batch: pl.DataFrame) -> None:
        for name, digest in self._columns.items():
            digest.update(batch[name].to_numpy().data)
        self._n_triples += batch.height
        self._total += float(batch["count"].sum())

    def result(self) -> dict[str, Any]:
        digests = b"".join(digest.digest() for digest in (self._whole, *self._columns.values()))
        fingerprint = hashlib.sha256(digests).hexdigest()[:16]
        return {"fingerprint": fingerprint, "n_triples": self._n_triples, "total": self._total}


def _one_ahead(frames: Iterator[pl.DataFrame], helper: Executor) -> Iterator[pl.DataFrame]:
    """The same frames. `helper` starts on the first at once, and on the next as one is taken."""

    def fetch() -> Future[pl.DataFrame | None]:
        return helper.submit(lambda: next(frames, None))

    def taken(coming: Future[pl.DataFrame | None]) -> Iterator[pl.DataFrame]:
        while (frame := coming.result()) is not None:
            coming = fetch()
            yield frame

    return taken(fetch())


def _rows(triples: pl.DataFrame) -> pl.DataFrame:
    offsets = run_offsets(triples["head"].to_numpy(), triples["relation"].to_numpy())
    # Given NumPy's arrays, Arrow would import pandas.
    lists = partial(pa.LargeListArray.from_arrays, pl.Series(offsets).to_arrow())
    return triples[offsets[:-1]].with_columns(
        dependents=pl.Series(lists(triples["dependent"].to_arrow())),
        counts=pl.Series(lists(triples["count"].to_arrow())),
    )


def _triples(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select("head", "relation", dependent="dependents", count="counts").explode(
        "dependent", "count"
    )
