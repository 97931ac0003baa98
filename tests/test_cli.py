"""The query commands: what goes to stdout and stderr, and the exit codes."""

import csv
import io
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from thematicfit.cli.main import main


def rows(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_score_prints_results_and_says_where_they_come_from(small, cli):
    result = cli("score", "eat", "patient", "pizza", "piza", "--k", 3, "--format", "json")
    item = {"verb": "eat", "role": "patient"}
    assert rows(result) == [
        item | {"filler": "pizza", "wo": small.fit("eat", "obj", "pizza", k=3), "status": "ok"},
        item | {"filler": "piza", "wo": None, "status": "unknown_filler"},
    ]
    assert f"model small ({small.fingerprint})" in result.stderr
    assert "Did you mean: pizza" in result.stderr


@pytest.mark.parametrize(("output_format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_a_formula_stays_text_in_a_spreadsheet(small, cli, output_format, separator):
    result = cli("score", "eat", "obj", "=1+1", "a,\tb", "soup", "--format", output_format)
    table = list(csv.DictReader(io.StringIO(result.stdout), delimiter=separator))
    assert [row["filler"] for row in table] == ["'=1+1", "a,\tb", "soup"]
    assert float(table[2]["wo"]) == small.fit("eat", "obj", "soup")


def test_the_slot_commands_print_what_python_returns(small, cli, tmp_path):
    (among := tmp_path / "nouns.txt").write_bytes(b"\xef\xbb\xbfPens\r\n\r\nsoup\r\n")
    for arguments, frame in [
        (["explain", "eat", "obj", "soup"], small.explain("eat", "obj", "soup")),
        (["fillers", "ate", "obj", "--top", 3], small.fillers("eat", "patient", 3)),
        (["prototype", "show", "eat", "obj", "--top", 4], small.prototype("eat", "obj", n=4)),
        (["suggest", "eat", "obj", "--worst"], small.suggest("eat", "obj", worst=True)),
        (
            ["suggest", "eat", "obj", "--among", among],
            small.suggest("eat", "obj", among=["pen", "soup"]),
        ),
    ]:
        assert len(frame) > 1
        assert rows(cli(*arguments, "--format", "json")) == frame.to_dict("records")


def test_mistakes_get_a_message_and_an_exit_code(small, cli):
    for arguments, code, message in [
        (["score", "eat", "victim", "soup"], 2, "Choose from: agent, patient"),
        (["score", "eat", "soup"], 2, "VERB ROLE FILLER"),
        (["score", "eat", "obj", "soup", "--k", 0], 2, "--k"),
        (["score", "eat", "obj", "soup", "--model", "big"], 2, "Choose from: small"),
        (["score", "eat", "obj", "so\udcffup"], 2, "not valid utf-8"),
        (["explain", "eat", "obj", "suop"], 1, "Did you mean: soup"),
        (["suggest", "drnik", "obj"], 1, "Did you mean: drink"),
        (["fillers", "sleep", "obj"], 1, "no_prototype"),
        (["build", "nothing"], 2, "Unknown corpus 'nothing'. Choose from: small"),
        (["build", "small"], 1, "--replace"),
        (["use", "big"], 2, "Choose from: small"),
        (["drop", "small"], 2, "Both a model and a corpus"),
        (["drop", "big"], 2, "The database holds: small"),
        (["scroe"], 2, "No such command"),
    ]:
        result = cli(*arguments)
        assert (result.exit_code, result.stdout) == (code, ""), arguments
        assert message in result.stderr


def test_build_summarises_and_list_use_and_drop_follow(small, cli):
    result = cli("build", "big", "--corpus", "small", "--k", "10,30", "--settings", "all")
    assert "words kept" in result.stderr
    assert cli("use", "big").exit_code == 0
    listed = rows(cli("list", "--format", "json"))
    assert [(row["kind"], row["name"], row["default"]) for row in listed] == [
        ("corpus", "small", None),
        ("model", "big", True),
        ("model", "small", False),
    ]

    declined = cli("drop", "corpus", "small", input="n\n")
    assert declined.exit_code == 1
    assert "The model 'big' was built from it" in declined.stderr
    assert cli("drop", "big").exit_code == 1
    assert len(rows(cli("list", "--format", "json"))) == 3
    assert "It is the default model" in cli("drop", "big", "--yes").stderr
    assert cli("drop", "corpus", "small", input="y\n").exit_code == 0
    assert [row["name"] for row in rows(cli("list", "--format", "json"))] == ["small"]


def test_text_that_the_output_cannot_hold_gets_a_remedy(small, url):
    arguments = ["score", "eat", "obj", "хлеб", "--format", "csv", "--db", url]
    result = CliRunner(charset="latin-1").invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 1
    assert "'\\u0445' cannot be written as latin-1. Set PYTHONUTF8=1." in result.stderr


def test_a_query_imports_no_heavy_library(small, url):
    command = [sys.executable, "-X", "importtime", "-m", "thematicfit", "score", "--db", url]
    done = subprocess.run(
        [*command, "eat", "obj", "soup"], capture_output=True, text=True, check=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "psycopg" in imported
    assert not imported & {"pandas", "polars", "numpy", "scipy", "alembic", "rich", "pyarrow"}
