"""A build gives the same model however its work is cut up."""

import errno
import io
import os
import subprocess
import sys
import tempfile

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.trees.notation import conll
from tests.samples import small_counts
from tests.spaces import plain
from thematicfit import ThematicFitError
from thematicfit.corpus.corpus import NUMBERED_TRIPLES, Corpus
from thematicfit.jobs import build
from thematicfit.model import blocks, threads
from thematicfit.model.spool import regrouped
from thematicfit.model.stages.noun_vectors.contexts import read_contexts
from thematicfit.store import bulk, catalogue

# Sizes that make each stage take several steps.
SMALL_STEPS = {
    "companions._ROWS_A_FRAME": 3,
    "events._ROWS_A_FRAME": 999,
    "norms.knowledge._WORDS_A_STEP": 1,
    "norms.rows._ROWS_A_FRAME": 999,
    "norms.terms._NOUNS_A_STEP": 7777,
    "norms.terms._VERBS_A_STEP": 333,
    "noun_vectors.contexts._CELLS_BETWEEN_PRUNINGS": 50,
    "plausibility.stage._ROWS_A_FRAME": 7,
    "prepositions._ROWS_A_FRAME": 3,
    "sketches._LISTS_A_STEP": 50,
}


def fractional_counts():
    """Sums of these round by their order. Some have three terms, by relation or by spelling."""
    counts = small_counts()
    places = counts[counts["relation"] == "in"]
    more = [
        places.assign(relation="on"),
        places.assign(relation="at"),
        places.assign(relation="conj", head=places["dependent"].to_numpy()[::-1]),
        counts[counts["head"] == "eat-v"].assign(head="optimise-v"),
        counts[counts["head"] == "cut-v"].assign(head="optimize-v"),
    ]
    counts = pd.concat([counts, *more]).drop_duplicates(["head", "relation", "dependent"])
    return counts.assign(
        count=counts["count"] * np.random.default_rng(0).uniform(1, 2, len(counts))
    )


@pytest.fixture
def built(store, monkeypatch):
    """built(**options) gives a build's fingerprint and tables, and stores no model."""
    made = {}

    def keep(_connection, _name, stages, _provenance):
        made["fingerprint"] = stages.fingerprint()
        for table, frames in stages.take_tables():
            made[table] = list(frames)
        raise InterruptedError

    def run(**options):
        with pytest.raises(InterruptedError):
            store.build("any", **options)
        return made.pop("fingerprint"), {table: made.pop(table) for table in list(made)}

    monkeypatch.setattr(build, "_store", keep)
    return run


@pytest.mark.parametrize(
    "options",
    [
        {"corpus": "counts", "norms": False},
        {"corpus": "counts", "norms": True},
        {"corpus": "paths", "path_value": "oblength", "min_count": 2},
        {"corpus": "paths", "basis": "relation", "min_count": 2},
    ],
    ids=["counts", "norms", "path values", "path basis"],
)
def test_tiny_batches_on_many_threads_give_the_model_of_one_batch(
    store, built, monkeypatch, tmp_path, options
):
    if options["corpus"] == "paths":
        (tmp_path / "random.conllu").write_text(conll(*plain.random_sentences(0, 100)))
        store.load("paths", tmp_path / "random.conllu", paths=True)
    else:
        store.load("counts", fractional_counts())
    monkeypatch.setattr(threads, "_THREADS", 1)
    fingerprint, whole = built(**options)

    monkeypatch.setattr(threads, "_THREADS", 5)
    monkeypatch.setattr(bulk, "BYTES_A_BATCH", 1000)
    monkeypatch.setattr(blocks, "CELLS_A_STEP", 600 if options.get("norms") else 60)
    for name, size in SMALL_STEPS.items():
        monkeypatch.setattr(f"thematicfit.model.stages.{name}", size)
    again, in_pieces = built(**options)

    assert again == fingerprint
    assert len(in_pieces["word_features"]) > len(whole["word_features"])
    assert in_pieces.keys() == whole.keys()
    for table, frames in whole.items():
        if frames or in_pieces[table]:
            assert pl.concat(in_pieces[table]).equals(pl.concat(frames)), table


@pytest.mark.parametrize("options", [[], ["--no-norms"]], ids=["norms", "counts"])
def test_the_number_of_polars_threads_changes_nothing_stored(store, url, options):
    """Polars sizes its pool once, so each build is a process of its own."""
    store.load("counts", fractional_counts())
    for n in ("1", "5"):
        command = [sys.executable, "-m", "thematicfit", "build", n, "--corpus", "counts", *options]
        environment = os.environ | {"THEMATICFIT_DB": url, "POLARS_MAX_THREADS": n}
        subprocess.run(command, env=environment, check=True)

    with store.database.reading() as connection:
        models = [catalogue.get_model(connection, name) for name in ("1", "5")]
        assert models[0].fingerprint == models[1].fingerprint
        for table in catalogue.parts(connection, "model"):
            one, five = (bulk.read_whole(connection, table, model_id=m.id) for m in models)
            assert one.drop("model_id").equals(five.drop("model_id")), table


@given(st.lists(st.lists(st.integers(0, 9))), st.integers(1, 12), st.integers(1, 10))
def test_regrouping_is_a_stable_sort_that_splits_no_id(frames, cells_a_step, most_ids):
    schema, numbers = pl.Schema({"id": pl.Int32, "place": pl.Int64}), iter(range(10**6))
    frames = [[(i, next(numbers)) for i in ids] for ids in frames]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "CELLS_A_STEP", cells_a_step)
        given_frames = (pl.DataFrame(rows, schema, orient="row") for rows in frames)
        batches = list(regrouped(schema, given_frames, 10, most_ids))
    found = [row for batch in batches for row in sorted(batch.rows(), key=lambda row: row[0])]
    assert found == sorted(row for rows in frames for row in rows)
    assert sum(batch["id"].n_unique() for batch in batches) == len({i for i, _ in found})
    assert all(batch["id"].max() - batch["id"].min() < most_ids for batch in batches)


def test_a_full_disk_names_the_remedy_and_stores_nothing(store, monkeypatch):
    class Full(io.BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    store.load("small", small_counts())
    monkeypatch.setattr(tempfile, "TemporaryFile", Full)
    with pytest.raises(ThematicFitError, match=r"No space left on device.*TMPDIR"):
        store.build("small")
    assert len(store.models()) == 0


def test_the_links_between_nouns_do_not_depend_on_the_batches():
    """Two nouns can meet in several relations and both ways, so a link is a sum of many terms."""
    random, labels = np.random.default_rng(0), pl.Series([f"noun{i}-n" for i in range(9)])
    head, relation, dependent = np.indices((9, 3, 9)).reshape(3, -1)
    columns = [head, relation, dependent, random.uniform(1, 9, len(head))]
    triples = pl.DataFrame(columns, NUMBERED_TRIPLES, orient="col")
    words = pl.DataFrame({"label": labels, "frequency": 9.0})

    def links(batches):
        corpus = Corpus(words, ("in", "of", "with"), lambda: iter(batches))
        return read_contexts(corpus, labels, 1).links.toarray()

    assert np.array_equal(links(triples.partition_by("head")), links([triples]))
