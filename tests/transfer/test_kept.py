"""Archives that earlier versions wrote. If one fails, mend the code, not the file."""

import json

import psycopg
import pytest

from tests.transfer.make_kept import KEPT, score
from thematicfit.store.transfer.archive import FORMAT_VERSION

FOLDERS = [KEPT / f"format-{version}" for version in range(1, FORMAT_VERSION + 1)]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_kept_model_gives_the_same_scores(folder, store, url):
    expected = json.loads((folder / "expected.json").read_text())
    store.import_file(folder / "model.tfit")
    assert store.model("kept").fingerprint == expected["fingerprint"]
    assert expected["answers"]
    with psycopg.connect(url) as connection:
        for answer in expected["answers"]:
            found = score(connection, answer["question"])
            assert found == {
                item: [value and pytest.approx(value, rel=1e-12), status]
                for item, (value, status) in answer["scores"].items()
            }, answer["question"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_kept_corpus_has_the_same_triples(folder, store, sql):
    store.import_file(folder / "corpus.tfit")
    assert sql("SELECT count(*), sum(count) FROM thematicfit.triples") == sql(
        "SELECT n_triples, total FROM thematicfit.corpora"
    )
    assert store.build("kept").fit("eat", "patient", "pizza") > 0
