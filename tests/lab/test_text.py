"""Names and words stay text, and passwords stay secret."""

import csv
import io
import logging
import socket
import traceback

import pandas as pd
import pytest
from psycopg.conninfo import make_conninfo

import thematicfit
from tests.conftest import run_cli
from tests.lab.support import relations
from tests.samples import small_counts
from thematicfit import ThematicFitError, UsageError

NAME = 'it\'s "x"; drop table models -- 100% %s :name {0} \\ $$ Ж寿司'
WORDS = {
    "pizza": "o'neil\";--",
    "bread": "100%_%s",
    "apple": ":x\\$$",
    "soup": "寿司",
    "cake": "=1+1",
}
SECRET = "s3cret-pa55word"


@pytest.fixture
def odd(lab):
    """A corpus, model and prototype called NAME: `small`, with five nouns renamed."""
    renamed = {f"{plain}-n": f"{word}-n" for plain, word in WORDS.items()}
    with lab.connect("maintainer") as store:
        store.load(NAME, small_counts().replace({"dependent": renamed}))
        store.build(NAME, use=True)
        store.create_prototype(NAME, WORDS.values(), NAME)
        yield store


def test_odd_names_and_words_stay_text(lab, odd, tmp_path):
    small, model = odd.model("small"), odd.model(NAME)
    for plain, word in WORDS.items():
        # Cosine, because renaming reorders the ties among ranks.
        expected = small.fit("eat", "patient", plain, measure="cosine")
        assert model.fit("eat", "patient", word, measure="cosine") == pytest.approx(expected)
        assert model.fit(NAME, "curated", word) > 0
    assert model.resolve("100%").lemma is None
    saved = "SELECT fillers FROM thematicfit.curated_prototypes WHERE note = %s"
    assert lab.ask("reader", saved, NAME) == [(list(WORDS.values()),)]

    odd.export("model", NAME, tmp_path / "odd.tfit")
    odd.drop("model", NAME)
    odd.drop("corpus", NAME)
    odd.drop_prototype(NAME)
    assert odd.import_file(tmp_path / "odd.tfit") == NAME
    assert set(odd.models()["name"]) == {"small", NAME}
    for wrong in ("%", "\udcff", "a\x00b"):
        with pytest.raises(UsageError):
            odd.model(wrong)


def test_no_table_holds_a_formula(lab, odd, tmp_path):
    odd.create_prototype("=1+1", ["=1+1"], "=1+1")
    odd.build("=1+1", corpus=NAME)
    items = tmp_path / "items.csv"
    fillers = ["=1+1", "knife", "wine", "rice"]
    pd.DataFrame(
        {"verb": "eat", "role": "patient", "filler": fillers, "rating": [7, 1, 2, 6]}
    ).to_csv(items, index=False)
    commands = [
        "list",
        "score eat patient =1+1",
        f"score --file {items}",
        "fillers eat patient --top 0",
        "suggest eat patient --top 0",
        "prototype list",
        f"evaluate {items} --table scores",
        "runs 2 --scores",
    ]
    tables = {c: run_cli(lab.url(), *c.split(), "--format", "csv").stdout for c in commands}
    odd.export("corpus", NAME, tmp_path / "counts.csv")
    tables["export"] = (tmp_path / "counts.csv").read_text()
    for command, table in tables.items():
        cells = [cell for row in csv.reader(io.StringIO(table)) for cell in row if "=1+1" in cell]
        assert cells, command
        assert not [cell for cell in cells if cell.lstrip().startswith("=")], command


def test_no_password_reaches_output_logs_or_tables(lab, server, files, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.INFO, "sqlalchemy")
    url = make_conninfo(lab.url(), password=SECRET)
    shown = [
        run_cli(url, *command.split()).output
        for command in (
            f"load new {files / 'other.tsv'}",
            "build new",
            f"evaluate {files / 'ratings.csv'} --report {tmp_path / 'report.html'}",
            "score eat nonsense pizza",
            "score --help",
            "db url",
            "db upgrade --sql",
        )
    ]
    with thematicfit.connect(url) as store:
        shown += [repr(store.database.engine), store.database.describe(), repr(store.model("new"))]
    tables = relations(lab.url(), "thematicfit_store", "r")
    shown += [str(lab.ask("owner", f"SELECT * FROM {table}")) for table in tables]
    shown += [caplog.text, server.log_file.read_text(), (tmp_path / "report.html").read_text()]
    assert SECRET not in "".join(shown)


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://ann:{secret}@127.0.0.1:{port}/x",
        "postgresql+psycopg://ann@127.0.0.1:{port}/x?password={secret}",
        "host=127.0.0.1 port={port} password={secret}",
        "host=127.0.0.1 port={port} password=two {secret}",
        "postgresql://ann:a@{secret}@127.0.0.1:{port}/x",
        "postgresql://ann:1/{secret}@127.0.0.1:{port}/x",
        "postgresql://ann:%{secret}@127.0.0.1:{port}/x",
        "postgresql://ann:{secret}@127.0.0.1:{port}/x?sslmode=nonsense",
        "ann:{secret}@127.0.0.1:{port}/x",
    ],
)
def test_no_password_reaches_a_failure_to_connect(form):
    with socket.socket() as deaf:  # holds a port, and refuses every connection to it
        deaf.bind(("127.0.0.1", 0))
        url = form.format(secret=SECRET, port=deaf.getsockname()[1])
        with pytest.raises(ThematicFitError, match=r"cannot be reached|not valid") as caught:
            thematicfit.connect(url).models()
    assert SECRET not in "".join(traceback.format_exception(caught.value))
