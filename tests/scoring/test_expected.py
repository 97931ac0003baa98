"""The published scores of the real counts, through each interface."""

import io

import pandas as pd
import psycopg
import pytest

from tests.conftest import run_cli


@pytest.fixture(scope="module")
def expected(shared):
    scores = pd.read_csv(shared / "expected" / "scores.csv", keep_default_na=False, na_values=[""])
    scores = scores.dropna(subset="wo").reset_index(drop=True)
    assert len(scores) > 2000
    return scores.assign(verb=scores["verb"] + "-v", filler=scores["filler"] + "-n")


def items_of(expected):
    return expected[["verb", "role", "filler"]]


@pytest.mark.parametrize("measure", ["wo", "cosine"])
def test_through_sql(english_url, expected, measure):
    arrays = [list(column) for _, column in items_of(expected).items()]
    query = "select score from thematicfit.fit_many(%s, %s, %s, 'english', %s)"
    with psycopg.connect(english_url) as connection:
        scores = [score for (score,) in connection.execute(query, [*arrays, measure])]
    assert scores == pytest.approx(list(expected[measure]), abs=1e-4)


def test_through_sql_one_call_a_row(english_url, expected):
    arrays = [list(column) for _, column in items_of(expected).items()]
    query = (
        "select thematicfit.fit(v, r, f, 'english')"
        " from unnest(%s::text[], %s::text[], %s::text[]) as item (v, r, f)"
    )
    with psycopg.connect(english_url) as connection:
        scores = [score for (score,) in connection.execute(query, arrays)]
    assert scores == pytest.approx(list(expected["wo"]), abs=1e-4)


@pytest.mark.parametrize("measure", ["wo", "cosine"])
def test_through_python(english, expected, measure):
    scores = english.score(items_of(expected), measure=measure)[measure]
    assert list(scores) == pytest.approx(list(expected[measure]), abs=1e-4)


@pytest.mark.parametrize("measure", ["wo", "cosine"])
def test_through_the_command_line(english_url, expected, measure, tmp_path):
    items_of(expected).to_csv(path := tmp_path / "items.csv", index=False)
    options = ["--model", "english", "--measure", measure, "--format", "csv"]
    result = run_cli(english_url, "score", "--file", path, *options)
    scores = pd.read_csv(io.StringIO(result.stdout))[measure]
    assert list(scores) == pytest.approx(list(expected[measure]), abs=1e-4)


@pytest.mark.parametrize("slot", [("eat", "patient"), ("cut", "instrument"), ("sit", "location")])
def test_a_stored_prototype_starts_the_one_summed_for_n_2001(english, slot):
    summed = english.prototype(*slot, n=2001)
    assert len(summed) == 2001
    pd.testing.assert_frame_equal(english.prototype(*slot), summed[:2000], check_exact=True)


@pytest.mark.parametrize(
    ("typed", "pos", "lemma"),
    [
        ("met", "v", "meet"),
        ("watched", "v", "watch"),
        ("ate", "v", "eat"),
        ("men", "n", "man"),
        ("movies", "n", "movie"),
        ("children", "n", "child"),
        ("people", "n", "person"),
        ("it", "n", None),
        ("me", "n", None),
    ],
)
def test_parser_junk_does_not_stand_for_a_typed_word(english, typed, pos, lemma):
    assert english.resolve(typed, pos).lemma == lemma
