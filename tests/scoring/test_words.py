"""Words as people type them, and the statuses that explain a missing score."""

import sys
import unicodedata

import pandas as pd
import psycopg
import pytest

from tests.samples import small_counts

# Junk lemmas as a parser leaves them, a plural that is a word of its own, and other spellings.
EXTRA = [
    ("met-v", "obj", "pizza-n", 25),
    ("saw-v", "obj", "bread-n", 25),
    ("eat-v", "obj", "men-n", 21),
    ("eat-v", "obj", "it-n", 30),
    ("eat-v", "obj", "crêpe-n", 30),
    ("eat-v", "obj", "ice cream-n", 30),
    ("eat-v", "obj", "pine_nut-n", 30),
    ("eat-v", "obj", "борщ-n", 30),
    ("eat-v", "obj", "smoothie-n", 30),
    ("eat-v", "obj", "dog-n", 30),
    ("eat-v", "obj", "rock-n-n", 30),
    ("buy-v", "obj", "rock-n", 30),
    ("buy-v", "obj", "drink-n", 30),
    ("buy-v", "obj", "glass-n", 30),
    ("buy-v", "obj", "glasses-n", 200),
]


@pytest.fixture
def model(store):
    counts = small_counts()
    store.load("typed", pd.concat([counts, pd.DataFrame(EXTRA, columns=counts.columns)]))
    return store.build("typed")


def test_resolve(model, sql):
    cases = {
        ("Pizza", "n"): ("pizza", "ok"),
        (" \tpizza\N{NO-BREAK SPACE}", "n"): ("pizza", "ok"),
        ("The  pizzas", "n"): ("pizza", "ok"),
        ("an apple", "n"): ("apple", "ok"),
        ("children", "n"): ("child", "ok"),
        ("knives", "n"): ("knife", "ok"),
        ("smoothies", "n"): ("smoothie", "ok"),
        (unicodedata.normalize("NFD", "CRÊPE"), "n"): ("crêpe", "ok"),
        ("БОРЩ", "n"): ("борщ", "ok"),
        ("ice_cream", "n"): ("ice cream", "ok"),
        ("the pine nuts", "n"): ("pine_nut", "ok"),
        ("ate", "v"): ("eat", "ok"),
        ("to eat", "v"): ("eat", "ok"),
        ("met", "v"): ("meet", "ambiguous"),
        ("men", "n"): ("man", "ambiguous"),
        ("glasses", "n"): ("glasses", "ok"),
        ("men-n", "n"): ("men", "ok"),
        ("saw-v", "n"): ("saw", "ok"),
        ("it-n", "n"): ("it", "ok"),
        ("pizzas-n", "n"): (None, "unknown_filler"),
        ("It", "n"): (None, "pronoun"),
        ("hot dog", "n"): ("dog", "phrase"),
        ("cake of soap", "n"): ("cake", "phrase"),
        ("eat up", "v"): ("eat", "phrase"),
        ("zebra", "n"): (None, "unknown_filler"),
        ("the zebra", "n"): (None, "unknown_filler"),
        ("pizza", "v"): (None, "unknown_verb"),
        ("%", "n"): (None, "unknown_filler"),
        (" ", "n"): (None, "missing"),
        (None, "n"): (None, "missing"),
    }
    query = "select lemma, status from thematicfit.resolve(%s, %s)"
    assert {case: sql(query, *case)[0] for case in cases} == cases


def test_letter_case_and_spaces_are_cleaned_as_in_python_without_icu(store, sql):
    sql("delete from pg_collation where collprovider = 'i'")
    store.database.upgrade()
    characters = [chr(code) for code in range(1, sys.maxunicode) if not 0xD800 <= code < 0xE000]
    typed = [f"-{c}-" for c in characters if c.lower() != c or c.upper() != c or c.isspace()]
    typed += [
        "ΟΔΟΣ",
        "ΣΟΦΟΣ ΛΟΓΟΣ",
        "Σ",
        unicodedata.normalize("NFD", "ΛΑΌΣ"),
        "İSTANBUL",
        " Äpfel",
    ]
    cleaned = sql("select thematicfit_store.clean(unnest(%s::text[]))", typed)
    assert cleaned == [(unicodedata.normalize("NFC", " ".join(t.lower().split())),) for t in typed]


def test_each_item_of_a_batch_has_its_status_and_only_good_ones_a_score(model, sql):
    items = [
        ("ate", "OBJ", "Pizzas", "ok"),
        ("met", "Arg1", "doctor", "ambiguous"),
        ("eat", "theme", "men", "ambiguous"),
        ("eat", "obj", "it", "pronoun"),
        ("eat", "obj", "hot dog", "phrase"),
        ("eat", "obj", "zebra", "unknown_filler"),
        ("eat", "obj", "saw-v", "unknown_filler"),
        ("saw-n", "obj", "pizza", "unknown_verb"),
        ("gobble", "obj", "zebra", "unknown_verb"),
        ("sleep", "obj", "pizza", "no_prototype"),
        (None, "obj", "pizza", "missing"),
        ("eat", None, "pizza", "missing"),
        ("gobble", "obj", "", "missing"),
        ("ate", "OBJ", "Pizzas", "ok"),
    ]
    verbs, roles, fillers, _ = map(list, zip(*items, strict=True))
    rows = sql(
        "select item, verb, role, filler, status, score, thematicfit.fit(verb, role, filler)"
        " from thematicfit.fit_many(%s, %s, %s)",
        verbs,
        roles,
        fillers,
    )
    assert [row[:5] for row in rows] == [(i, *item) for i, item in enumerate(items, 1)]
    for *_, status, score, single in rows:
        assert score == single
        assert (score is not None) == (status in ("ok", "ambiguous"))


@pytest.mark.parametrize("measure", ["wo", "plausibility"])
def test_a_suggested_word_scores_as_listed(model, measure):
    listed = model.suggest("eat", "patient", None, measure=measure)
    scored = model.score(listed.assign(verb="eat", role="patient"), measure=measure)
    assert list(scored[measure]) == pytest.approx(list(listed["score"]))
    assert {word for word in listed["filler"] if word.endswith("-n")} == {
        "men-n",
        "it-n",
        "rock-n-n",
    }
    among = model.suggest("eat", "patient", among=["men", "men-n"], measure=measure)
    assert sorted(among["filler"]) == ["man", "men-n"]


def test_a_neighbour_scores_as_listed(model, sql):
    words, listed, scored = zip(
        *sql(
            "select word, score, thematicfit.similarity('soup', word || '-' || pos)"
            " from thematicfit.neighbours('soup', null)"
        ),
        strict=True,
    )
    assert {"men", "it", "met", "drink", "pizza"} <= set(words)
    assert scored == pytest.approx(listed)


def test_english_rules_stay_out_of_other_languages(store):
    store.load("other", small_counts(), recipe={"language": "de"})
    model = store.build("other")
    statuses = [model.resolve(word).status for word in ("PIZZA", "pizzas", "the pizza", "it")]
    assert statuses == ["ok", "unknown_filler", "phrase", "unknown_filler"]


def test_an_unknown_word_gets_near_spellings(small, caplog):
    assert small.resolve("piza").near_spellings[0] == "pizza"
    assert small.fit("eet", "patient", "pizza") is None
    assert "unknown_verb" in caplog.text
    assert "Did you mean: meet, eat" in caplog.text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("fit('eat', 'victim', 'pizza')", "agent, patient, instrument, location"),
        ("fit('gobble', 'victim', 'zebra')", "Unknown role 'victim'"),
        ("fit('eat', 'obj', 'pizza', model => 'big')", "Unknown model 'big'. Choose from: small"),
        ("fit('eat', 'obj', 'pizza', measure => 'dice')", "Choose from: .*cosine.*wo"),
        ("fit('eat', 'obj', 'pizza', setting => 'x')", "Choose from: so, prep, all"),
        ("fit('eat', 'obj', 'pizza', k => 0)", "k and n must be 1 or more"),
        ("fit('eat', 'obj', 'pizza', n => null)", "k and n must be 1 or more"),
        ("fit_many('{eat,cut}', '{obj}', '{a,b}')", "2 verbs, 1 roles and 2 fillers"),
        ("best_fillers('eat', 'obj', -1)", "top cannot be negative"),
        ("resolve('eat', 'x')", "Unknown part of speech"),
    ],
)
def test_a_wrong_argument_names_the_right_ones(small, sql, call, message):
    with pytest.raises(psycopg.errors.InvalidParameterValue, match=message):
        sql(f"select thematicfit.{call}")


def test_a_batch_of_no_rows_is_empty(small, sql):
    assert sql("select * from thematicfit.fit_many('{}', '{}', '{}')") == []
    assert sql("select * from thematicfit.fit_many(null, null, null)") == []


def test_fit_reads_words_as_a_batch_does(model, sql):
    """`fit` has a short cut for words in small letters."""
    verbs = ["eat", "ate", "Eat", "saw", "met", "bought", "zorbed", ""]
    roles = ["patient", "obj", "OBJ", "agent", "with", "location"]
    nouns = ["pizza", "pizzas", "men", "it", "glasses", "glass", "rock", "Dog", "crêpe", "zorb", ""]
    items = pd.MultiIndex.from_product([verbs, roles, nouns]).to_frame()
    scores = sql(
        "select score, thematicfit.fit(verb, role, filler) from thematicfit.fit_many(%s, %s, %s)",
        *(items[column].tolist() for column in items),
    )
    in_batch, alone = zip(*scores, strict=True)
    assert alone == in_batch
    assert len(set(alone)) > 10
