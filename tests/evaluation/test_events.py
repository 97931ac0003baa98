"""Evaluating whole events, minimal pairs and sentences."""

import pandas as pd
import pytest
from scipy.stats import spearmanr

from thematicfit.errors import InputError, UsageError
from thematicfit.evaluation.files.ratings import read_ratings
from thematicfit.tables.options import FileOptions

ROLES = {role: role for role in ("agent", "patient", "instrument")}
EVENTS = """agent,verb,patient,instrument,typicality,mean_rat
cook,cut,meat,knife,T,6.9
cook,cut,book,knife,AT,2.0
cook,cut,wine,knife,AT,7.0
teacher,read,book,,T,6.5
book,read,teacher,,AT,1.1
child,drink,milk,,T,6.0
"""
GOOD = ["The chef cooked the soup.", "Mary bought a laptop.", "The nanny tutored the boy."]
BAD = ["The soup cooked the chef.", "A laptop bought Mary.", "Hello!"]


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "mine.csv").write_text(text)
        return tmp_path / "mine.csv"

    return write


def test_na_in_the_column_of_a_role_is_a_gap(written):
    empty, marked = (
        read_ratings(written(EVENTS.replace(",,", gap)), "mine", ROLES, FileOptions())
        for gap in (",,", ",NA,")
    )
    assert marked.context["instrument"].tolist() == ["knife"] * 3 + [""] * 3
    assert marked.fingerprint == empty.fingerprint


def test_plausibility_takes_the_roles_that_each_event_has(small, written):
    result = small.evaluate(written(EVENTS), measure="plausibility", combine=["sum", "none"])
    events = small.event_plausibility_many(pd.read_csv(written(EVENTS)))
    scores = result.table("scores").query("combine == 'event'")["score"]
    assert result["combine"].tolist() == ["event", "none"]
    assert scores.tolist() == events["plausibility"].tolist()
    assert result["spearman"][0] == pytest.approx(spearmanr(scores, events["mean_rat"])[0])


def test_pairs_differ_in_their_filler_or_in_who_does_what(small, written, caplog):
    result = small.evaluate(written(EVENTS), measure="plausibility", pairs=True)
    scores = result.table("scores")
    # By the labels, although the wine is rated higher.
    assert scores["filler"].tolist() == ["meat", "book", "meat", "wine", "book", "teacher"]
    assert "1 of its 6 items are in no pair" in caplog.text
    wins = scores["score"][::2].to_numpy() > scores["score"][1::2].to_numpy()
    assert result["accuracy"][0] == pytest.approx(wins.mean())

    small.evaluate({"stored": written(EVENTS)})
    by_ratings = small.evaluate("stored", pairs=True, save=False).table("scores")
    assert by_ratings["filler"].tolist()[:6] == ["meat", "book", "wine", "meat", "wine", "book"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("good,bad\nA b.,C d.\nE f.,G h.\n", {}),
        ("id\tImplausible\tPlausible\n1\tC d.\tA b.\n2\tG h.\tE f.\n", {}),
        ("pair,sentence,label\n1,C d.,no\n1,A b.,yes\n2,E f.,yes\n2,G h.,no\n", {}),
        (
            "n,verb,text,rating\n1,x,A b.,6\n2,y,E f.,3\n1,x,C d.,2\n2,y,G h.,1\n",
            {"pairs": True, "columns": "pair=n"},
        ),
    ],
)
def test_pairs_of_sentences_are_read_alike_in_every_layout(written, text, options):
    ratings = read_ratings(written(text), "mine", ROLES, FileOptions(**options))
    assert (ratings.paired, ratings.of_sentences) == (True, True)
    assert ratings.items["filler"].tolist() == ["A b.", "C d.", "E f.", "G h."]
    assert ratings.items["rating"].tolist() == [1, 0, 1, 0]


def test_sentences_beside_fillers_and_nouns_called_so_are_not_taken_for_the_items(written):
    beside = written("verb,patient,sentence,text,rating\neat,soup,I eat soup.,x,6\n")
    assert not read_ratings(beside, "mine", ROLES, FileOptions()).of_sentences
    assert read_ratings(
        beside, "mine", ROLES, FileOptions(columns="sentence=sentence")
    ).of_sentences
    of_a_slot = written("noun,text,pair,label\nsoup,I eat soup.,1,yes\nhope,I eat hope.,2,no\n")
    nouns = read_ratings(of_a_slot, "mine", ROLES, FileOptions(), ("eat", "patient"))
    assert (nouns.items["filler"].tolist(), nouns.paired) == (["soup", "hope"], False)
    headerless = written("write,sentence,patient,6.5\nread,text,patient,6.1\n")
    fillers = read_ratings(headerless, "mine", ROLES, FileOptions()).items["filler"]
    assert fillers.tolist() == ["sentence", "text"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("sentence,rating\nA b.,6\nC d.,2\n", "which sentences are a pair"),
        ("pair,sentence,label\n1,A b.,yes\n,C d.,no\n", "line 3: no pair"),
        ("good,bad\nA b.,C d.\nE f.,\n", "line 3: no sentence"),
        ("verb,patient,rating\neat,soup,6\ncut,hope,1\n", "no two items"),
        ("verb,patient,rating\n" + "".join(f"eat,n{i}x,{i}\n" for i in range(2000)), "too many"),
    ],
    ids=range(5),
)
def test_what_cannot_be_paired_is_refused(written, text, said):
    text = text.replace("verb,patient", "verb,filler")
    options = FileOptions(pairs=True, role="patient")
    with pytest.raises(InputError, match=said):
        read_ratings(written(text), "mine", ROLES, options).as_pairs()


def test_sentences_get_the_ratings_of_check_and_a_report(demo, tmp_path):
    pytest.importorskip("en_core_web_sm")
    rated = pd.DataFrame({"sentence": GOOD + BAD, "rating": [7, 6, 6.5, 1, 1.5, 4]})
    sets = {"rated": rated, "paired": pd.DataFrame({"good": GOOD, "bad": BAD})}
    result = demo.evaluate(sets, save=False)
    checked = demo.check(GOOD + BAD)["plausibility"]
    assert result.table("scores")["score"][:6].equals(checked.rename("score"))
    assert result["spearman"][0] == pytest.approx(spearmanr(checked[:5], rated["rating"][:5])[0])
    assert result["accuracy"][1] == pytest.approx(2.5 / 3)
    assert result.table("missing")["sentence"].tolist() == ["Hello!"] * 2
    result.report(tmp_path / "report.html")
    assert "whole sentences" in (tmp_path / "report.html").read_text()
    with pytest.raises(UsageError, match="Only plausibility rates sentences"):
        demo.evaluate(rated, measure="wo")
