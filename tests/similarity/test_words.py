"""Words as typed, through SQL, Python and the command line."""

import json

import psycopg
import pytest

from thematicfit.errors import ThematicFitError, UsageError


@pytest.mark.parametrize(
    ("typed", "lemma", "pos", "status"),
    [
        (" The Pizzas ", "pizza", "n", "ok"),
        ("ate", "eat", "v", "ok"),
        ("to bake", "bake", "v", "ok"),
        ("drink", "drink", "v", "ambiguous"),
        ("saw", "saw", "n", "ambiguous"),
        ("reading", "reading", "n", "ambiguous"),
        ("eating", "eat", "v", "ambiguous"),
        ("drink-n", "drink", "n", "ok"),
        ("SAW-V", "saw", "v", "ok"),
        ("pizza-v", None, None, "unknown_word"),
        ("zebra", None, None, "unknown_word"),
        ("she", None, None, "pronoun"),
        ("hot soup", "soup", "n", "phrase"),
        (" ", None, None, "missing"),
    ],
)
def test_how_a_word_is_read(sql, typed, lemma, pos, status):
    query = (
        "SELECT {0}_lemma, {0}_pos, status, score IS NULL FROM thematicfit.similarity_many(%s, %s)"
    )
    expected = [(lemma, pos, status, status not in ("ok", "ambiguous"))]
    assert sql(query.format("a"), [typed], ["tea"]) == expected
    assert sql(query.format("b"), ["tea"], [typed]) == expected


def test_the_status_is_that_of_the_word_which_stops_the_score(sql):
    query = "SELECT status FROM thematicfit.similarity_many('{drink,zebra}', '{zebra,drink}')"
    assert sql(query) == [("unknown_word",)] * 2


def test_sql_says_which_reading_it_took(url):
    notices = []
    with psycopg.connect(url) as connection:
        connection.add_notice_handler(lambda notice: notices.append(notice.message_primary))
        bare, chosen = connection.execute(
            "SELECT thematicfit.similarity('drink', 'pour'),"
            " thematicfit.similarity('drink-v', 'pour')"
        ).fetchone()
    assert bare == chosen > 0
    assert [notice.split(".")[0] for notice in notices] == ["'drink' was read as drink-v"]


def test_no_vector_is_never_a_zero(small, sql, caplog):
    assert small.similarity("tea", "eat") == 0
    assert small.similarity("knife", "eat", setting="prep") is None
    assert "eat-v has no feature in this setting (no_vector)" in caplog.text
    assert sql("SELECT * FROM thematicfit.neighbours('zebra')") == []


def test_an_unknown_word_gets_near_spellings(small, caplog):
    assert small.similarity("piza", "tea-v") is None
    assert "Did you mean: pizza" in caplog.text
    assert "Did you mean: tea-n?" in caplog.text
    with pytest.raises(ThematicFitError, match=r"unknown_word.*arrest"):
        small.neighbours("arest")


def test_neighbours_can_be_narrowed(small):
    everything = small.neighbours("pizza", None)
    assert list(everything.columns) == ["rank", "word", "score", "pos", "frequency"]
    wanted = everything[(everything["pos"] == "n") & (everything["frequency"] >= 150)]
    found = small.neighbours("pizza", 3, pos="N", min_frequency=150)
    assert found["rank"].tolist() == wanted["rank"][:3].tolist() != [1, 2, 3]
    with pytest.raises(UsageError, match="n, v, j, r"):
        small.neighbours("pizza", pos="noun")


def test_the_commands(cli, small):
    done = cli("similarity", "drink", "pour", "zebra", "--measure", "skew", "--format", "json")
    assert [(row["skew"], row["status"]) for row in json.loads(done.stdout)] == [
        (small.similarity("drink-v", "pour", measure="skew"), "ambiguous"),
        (None, "unknown_word"),
    ]
    assert done.stderr.count("'drink' was read as drink-v") == 1

    done = cli("neighbours", "tea", "--top", 2, "--model", "other", "--format", "csv")
    assert done.stdout.splitlines()[0] == "rank,word,score,pos,frequency"
    assert len(done.stdout.splitlines()) == 3
    assert cli("neighbours", "zebra").exit_code == 1
    assert cli("similarity", "tea", "wine", "--measure", "dice").exit_code == 2
