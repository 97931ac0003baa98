"""Exports for other tools: matrices and count tables."""

import csv

import numpy as np
import pandas as pd
import psycopg
import pytest
from scipy.sparse import load_npz

from tests.samples import small_counts
from thematicfit import ThematicFitError, UsageError
from thematicfit.store import bulk, catalogue
from thematicfit.store.corpora import read_corpus

COLUMNS = ["head", "relation", "dependent", "count"]


@pytest.fixture(autouse=True)
def many_batches(monkeypatch):
    monkeypatch.setattr(bulk, "BYTES_A_BATCH", 3000)


def cells(values, rows, columns):
    values = values.tocoo()
    triplets = zip(values.row, values.col, values.data, strict=True)
    return {(rows[i], columns[j]): value for i, j, value in triplets}


def fingerprints(store):
    return store.corpora().set_index("name")["fingerprint"]


@pytest.mark.parametrize("setting", ["all", "so", "prep"])
def test_a_models_matrices_hold_its_weights(source, source_url, tmp_path, setting):
    with psycopg.connect(source_url) as connection:
        stored = connection.execute(
            "SELECT word || '-' || pos, feature, weight::float8 FROM thematicfit.word_features"
            " WHERE setting = %s",
            [setting],
        )
        expected = {(word, feature): np.float32(weight) for word, feature, weight in stored}
    assert len(expected) > 100
    assert cells(*source.model().matrix(setting=setting)) == expected

    source.export("model", "small", tmp_path / "m.npz", setting=setting)
    with np.load(tmp_path / "m.npz", allow_pickle=False) as labels:
        rows, columns = labels["rows"].tolist(), labels["columns"].tolist()
    assert cells(load_npz(tmp_path / "m.npz"), rows, columns) == expected

    source.export("model", "small", tmp_path / "m", format="dissect", setting=setting)
    lines = map(str.split, (tmp_path / "m.sm").read_text().splitlines())
    assert {(row, column): np.float32(value) for row, column, value in lines} == expected
    assert (tmp_path / "m.rows").read_text().split() == rows
    assert (tmp_path / "m.cols").read_text().split() == columns


def test_an_unknown_setting(source):
    with pytest.raises(UsageError, match=r"Choose from: .*prep"):
        source.model().matrix(setting="none")


def test_a_corpus_matrix_holds_its_counts(source, tmp_path):
    source.export("corpus", "small", tmp_path / "c.npz")
    with np.load(tmp_path / "c.npz") as labels:
        found = cells(load_npz(tmp_path / "c.npz"), labels["rows"], labels["columns"])
    assert found == {(d, f"{r}-1:{h}"): n for h, r, d, n in small_counts().to_numpy()}


@pytest.mark.parametrize("name", ["c.tsv", "c.CSV", "c.csv.gz", "c.tsv.xz", "c.parquet", "c.sm"])
def test_counts_load_back(source, store, tmp_path, name, caplog):
    source.export("corpus", "small", tmp_path / name)
    assert "unchanged" not in caplog.text
    store.load("small", tmp_path / name)
    assert fingerprints(store)["small"] == fingerprints(source)["small"]


@pytest.mark.parametrize(
    ("packed", "magic"),
    [("GZ", b"\x1f\x8b"), ("bz2", b"BZh"), ("xz", b"\xfd7zXZ"), ("zst", b"\x28\xb5\x2f\xfd")],
)
def test_a_table_is_compressed_as_its_name_says(source, store, tmp_path, packed, magic):
    path = tmp_path / f"c.tsv.{packed}"
    source.export("corpus", "small", path)
    assert path.read_bytes().startswith(magic)
    store.load("small", path)
    assert fingerprints(store)["small"] == fingerprints(source)["small"]


@pytest.mark.parametrize("name", ["c.tsv", "c.csv"])
def test_odd_words_load_back(store, tmp_path, name):
    words = ["=1+1", "-ish", "@home", 'a "b", c', "hot dog", "猫", "#1", "it's;%"]
    rows = [("eat-v", "obj", f"{word}-n", 1.234) for word in words] + [("+-v", "=r", "a-n", 2.5)]
    pd.DataFrame(rows, columns=COLUMNS).to_parquet(tmp_path / "in.parquet")
    store.load("odd", tmp_path / "in.parquet")
    store.export("corpus", "odd", tmp_path / name)
    with (tmp_path / name).open() as file:
        table = list(csv.reader(file, delimiter="," if name == "c.csv" else "\t"))
    assert len(table) == len(rows) + 1
    assert not [cell for row in table for cell in row if cell.lstrip()[0] in "=+-@"]
    store.load("back", tmp_path / name)
    assert fingerprints(store)["back"] == fingerprints(store)["odd"]


def test_dissect_has_no_spaces_in_labels(store, tmp_path):
    rows = [("eat-v", "obj", "hot dog-n", 2), ("eat-v", "obj", "hot_dog-n", 3)]
    store.load("one", pd.DataFrame(rows[:1], columns=COLUMNS))
    store.export("corpus", "one", tmp_path / "one.sm")
    assert (tmp_path / "one.sm").read_text() == "hot_dog-n obj-1:eat-v 2\n"
    store.load("two", pd.DataFrame(rows, columns=COLUMNS))
    with pytest.raises(ThematicFitError, match="two labels would become 'hot_dog-n'"):
        store.export("corpus", "two", tmp_path / "two.sm")


def test_what_a_table_cannot_carry_is_said(store, tmp_path, caplog):
    (tmp_path / "dm.txt").write_text("dog-n\tsbj_tr\teat-v\t12.5\n")
    (tmp_path / "trees.conllu").write_text(
        "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\teat\teat\tVERB\t_\t_\t0\troot\t_\t_\n"
        "3\tbones\tbone\tNOUN\t_\t_\t2\tobj\t_\t_\n"
    )
    for name, loss in (("dm.txt", "association scores"), ("trees.conllu", "token frequencies")):
        store.load(name, tmp_path / name)
        store.export("corpus", name, tmp_path / f"{name}.tsv")
        assert loss in caplog.text
    with pytest.raises(ThematicFitError, match="count"):
        store.load("back", tmp_path / "dm.txt.tsv")


def test_batches_are_in_order_and_split_no_head(source):
    with source.database.reading() as connection:
        batches = list(read_corpus(connection, catalogue.get_corpus(connection, "small")).batches())
    heads = [head for batch in batches for head in batch["head"].unique(maintain_order=True)]
    assert len(batches) > 2 and heads == sorted(set(heads))
    assert sum(batch.height for batch in batches) == len(small_counts())
