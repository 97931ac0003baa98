"""Whole events, in SQL, Python and the command line."""

import csv
import io
import json
import math
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import psycopg
import pytest

from tests.conftest import run_cli
from thematicfit.errors import UsageError
from thematicfit.model.norms.lists import packaged_lists
from thematicfit.model.norms.vectors import packaged_vectors
from thematicfit.model.stages.events import WEIGHTS_FILE

WEIGHTS = json.loads(WEIGHTS_FILE.read_text())
CORE = ("agent", "patient")
CHOICES = {
    "agent": ["the cook", "a mechanic", "she", "Mary", "dogs", "idea", "it", "zorbex", ""],
    "patient": ["fish", "the old brakes", "bread", "a cup of tea", "hope", "them", "zorbex"],
    "instrument": ["knife", "a sponge", "cloud", ""],
    "in": ["the kitchen", "the garage", "the morning", "Paris", ""],
}
MANY = "select * from thematicfit.event_plausibility_many(%s, %s, %s, %s)"


def random_events(n):
    random = np.random.default_rng(0)
    for _ in range(n):
        roles = random.permutation(list(CHOICES))[: random.integers(1, 5)].tolist()
        verb = str(random.choice(["cleaned", "check", "eat", "cut up"]))
        yield verb, roles, [str(random.choice(CHOICES[role])) for role in roles]


def rating_by_hand(evidence):
    """The manual's formula, from the arguments' ratings and the pairs' totals."""
    arguments = evidence.query("evidence == 'argument' and contribution.notna()")
    pairs = evidence.query("evidence == 'pair'")
    if len(arguments) == 1:
        return arguments["value"].iloc[0]
    z, weakest = pairs["value"].mean() if len(pairs) else 0, 7
    for row in arguments.itertuples():
        share = min(max((row.value - 2.5) / 4.5, 0.02), 0.998)
        own = WEIGHTS["core" if row.role in CORE else "other"]["own"] if len(pairs) else 1
        z += own * math.log(share / (1 - share)) / len(arguments)
        partners = pairs["value"][(pairs["role"] == row.role) | (pairs["other_role"] == row.role)]
        rating = row.value
        if row.role not in CORE and len(partners) and row.verdict != "nonsense":
            odds = (rating - 1) / (7 - rating) * math.exp(partners.max())
            rating = max(rating, min(3, 1 + 6 * odds / (1 + odds)))
        weakest = min(weakest, rating)
    curve = 1 / (1 + math.exp(-z))
    if weakest < 2.5:
        return 1 + (weakest - 1) * (0.8 + 0.2 * curve)
    free = 2.5 + 4.5 * curve
    return min(free, weakest + (free - weakest) * min(1, 2 * (weakest - 2.5)))


def test_ratings_follow_the_formula_and_explanations_sum_to_them(normed):
    kinds = set()
    for verb, roles, fillers in random_events(40):
        rating = normed.event_plausibility(verb, roles, fillers)
        evidence = normed.explain_event(verb, roles, fillers)
        kinds.update(evidence["evidence"])
        if rating is None:
            assert evidence["contribution"].isna().all()
            continue
        judged = normed.judge_many(pd.DataFrame({"verb": verb, "role": roles, "filler": fillers}))
        evidence["verdict"] = evidence["role"].map(judged.set_index("role")["verdict"])
        assert rating == pytest.approx(rating_by_hand(evidence)), (verb, roles, fillers)
        assert rating == pytest.approx(evidence["contribution"].sum())
    assert kinds == {"baseline", "argument", "pair", "weakest"}


def test_a_pair_is_weighed_as_numpy_weighs_the_packaged_vectors(normed):
    """The corpus has neither noun, so their scenes come from the norms alone."""
    packaged = packaged_vectors()
    nouns = packaged.words.with_row_index().filter(pl.col("pos") == "n")
    vector = dict(zip(nouns["lemma"], packaged.vectors[nouns["index"]], strict=True))
    uses = packaged_lists().uses.drop_nulls("object")

    def summed(noun, mine, theirs):
        rows = uses.filter(pl.col(mine) == noun).select(theirs, "worth").rows()
        total = sum((worth * vector[other] for other, worth in rows), np.zeros(256))
        return total / np.sqrt(1 + total @ total)

    def scene(noun):
        total = summed(noun, "noun", "object") + 0.5 * summed(noun, "object", "noun")
        return total / np.linalg.norm(total)

    w = WEIGHTS["core"]
    for a, b, same_kind in (("mechanic", "brake", 0), ("nanny", "toddler", 1)):
        expected = w["baseline"] + w["scene"] * max(scene(a) @ vector[b], scene(b) @ vector[a])
        expected += (w["likeness"] + same_kind * w["same_kind"]) * (vector[a] @ vector[b])
        expected += w["nearest"] * max(
            vector[thing] @ vector[other]
            for noun, other in ((a, b), (b, a))
            for thing in uses.filter(pl.col("noun") == noun)["object"]
        )
        evidence = normed.explain_event("check", CORE, [a, b]).set_index("evidence")
        assert evidence["value"]["pair"] == pytest.approx(expected, abs=0.08)


@pytest.mark.parametrize("model", ["normed", "bare"])
def test_a_batch_in_any_order_gives_the_single_ratings(ask, model):
    events = list(random_events(60))
    rows = [
        (i, v, *argument)
        for i, (v, *both) in enumerate(events)
        for argument in zip(*both, strict=True)
    ]
    shuffled = [rows[i] for i in np.random.default_rng(1).permutation(len(rows))]
    batch = ask(MANY.replace(")", ", %s)"), *map(list, zip(*shuffled, strict=True)), model)
    single = "select thematicfit.event_plausibility(%s, %s, %s, %s)"
    assert [row[0] for row in batch] == list(range(len(events)))
    assert [row[2] for row in batch] == [ask(single, *event, model)[0][0] for event in events]
    assert all(1 <= row[2] <= 7 for row in batch if row[2])
    judged = "select filler_lemma from thematicfit.judge(%s, %s, %s, %s)"
    for event, *_, item, role, filler, lemma, _, _ in (row for row in batch if row[2]):
        assert shuffled[item - 1] == (event, events[event][0], role, filler)
        assert ask(judged, events[event][0], role, filler, model) == [(lemma,)]


@pytest.mark.parametrize("filler", ["the old bread", "hope", "Mary", "it", "zorbex"])
def test_one_argument_is_judged_and_unrated_ones_change_nothing(ask, filler):
    (judged,) = ask(
        "select plausibility, verdict, reason from thematicfit.judge('ate', 'obj', %s)", filler
    )
    alone, among = ask(
        MANY.replace("*", "plausibility, verdict, reason, status, n_arguments"),
        *([1, 2, 2, 2, 2], ["ate"] * 5, ["obj", "obj", "agent", "with", "in"]),
        [filler, filler, "it", "zorbex", None],
    )
    assert alone[:3] == among[:3] == judged
    assert among[4] == 3
    assert not judged[0] or (alone[3], among[3]) == ("ok", "partial")


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("event_plausibility('eat', '{agent}', '{man,soup}')", "1 roles and 2 fillers"),
        ("event_plausibility('eat', '{agnet,obj}', '{man,soup}')", "Unknown role 'agnet'"),
        ("explain_event('eat', '{agnet}', '{man}')", "Unknown role 'agnet'"),
        ("event_plausibility_many('{1}', '{eat,eat}', '{sbj,obj}', '{man,soup}')", "1 numbers"),
        ("event_plausibility_many('{1,1}', '{eat,cut}', '{sbj,obj}', '{man,soup}')", "two verbs"),
        ("event_plausibility_many('{NULL}', '{eat}', '{obj}', '{soup}')", "number is NULL"),
    ],
)
def test_mistakes_are_named(ask, call, said):
    with pytest.raises(psycopg.errors.InvalidParameterValue, match=said):
        ask(f"select * from thematicfit.{call}")


def test_nothing_gives_nothing_and_an_unknown_role_is_a_status_in_a_batch(ask):
    assert ask("select thematicfit.event_plausibility('eat', '{}', NULL)") == [(None,)]
    assert ask(MANY, [], [], [], []) == ask(MANY, None, None, None, None) == []
    (row,) = ask(MANY, [1, 1], ["eat"] * 2, ["agnet", "obj"], ["man", "soup"])
    assert row[4:7] == ("unknown_role", 2, 1)


def test_given_nouns_make_an_event(normed, ask):
    rows = ask(
        "select score, status, from_verb + from_given from thematicfit.fit_given_many("
        "'{cut,cut,cut,cut}', '{with,with,with,with}', '{knife,knife,zorbex,knife}',"
        " '{{agent,obj},{agent,obj},{agent,obj},{agnet,obj}}',"
        " '{{cook,meat},{it,meat},{cook,meat},{cook,meat}}', measure => 'plausibility')"
    )
    whole = normed.event_plausibility("cut", {"agent": "cook", "obj": "meat", "with": "knife"})
    two = normed.fit_given("cut", "with", "knife", "obj", "meat", measure="plausibility")
    assert two == normed.event_plausibility("cut", ["obj", "with"], ["meat", "knife"]) != whole
    assert rows == [
        (whole, "ok", pytest.approx(whole)),
        (two, "partial", pytest.approx(two)),
        (None, "unknown_filler", None),
        (None, "unknown_role", None),
    ]


def test_a_frame_keeps_its_rows_and_may_lack_roles(normed):
    frame = pd.DataFrame(
        {"Subject": ["cook", None, "cook"], "verb": "cut", "what": ["meat", "hope", "meat"]},
        index=[7, 3, 5],
    )
    rated = normed.event_plausibility_many(frame, roles={"agent": "subject", "patient": "what"})
    both = normed.event_plausibility("cut", {"agent": "cook", "patient": "meat"})
    assert rated[frame.columns].equals(frame)
    assert rated["plausibility"].tolist() == [both, normed.plausibility("cut", "obj", "hope"), both]
    by_name = normed.event_plausibility_many(frame.rename(columns={"what": "Object"}))
    assert by_name["plausibility"].equals(rated["plausibility"])
    assert normed.event_plausibility_many(frame[:0]).columns[-1] == "reason"
    with pytest.raises(UsageError, match="a column for each role"):
        normed.event_plausibility_many(frame[["verb", "what"]])
    with pytest.raises(UsageError, match="2 roles and 0 fillers"):
        normed.event_plausibility("cut", CORE)


def test_the_commands_give_the_same_rating(normed, norms_url, tmp_path):
    cli = partial(run_cli, norms_url)
    (tmp_path / "e.csv").write_text("id;Agent;Verb;Patient;with\n01;the cook;cut;meat;\n")
    results = [
        cli("event", "cut", "agent=the cook", "patient=meat", "with=it", "--format", "csv"),
        cli("event", "--file", tmp_path / "e.csv", "--format", "csv"),
        cli("plausibility", "cut", "obj", "meat", "--given", "agent=the cook", "--format", "csv"),
    ]
    rows = [next(csv.DictReader(io.StringIO(result.stdout))) for result in results]
    expected = normed.event_plausibility("cut", CORE, ["cook", "meat"])
    assert [float(row["plausibility"]) for row in rows] == [expected] * 3
    assert '"it" does not say' in results[0].stderr
    assert rows[1]["id"] == "01"
    assert "pair" in cli("event", "cut", "agent=cook", "obj=meat", "--explain").stdout
    assert cli("event", "cut", "agent", "cook").exit_code == 2
    assert cli("event", "cut", "agent=cook", "--columns", "verb,agent").exit_code == 2


@pytest.mark.parametrize(
    ("verb", "better", "worse"),
    [
        ("bite", "dog man", "man dog"),
        ("check", "mechanic brakes", "mechanic spelling"),
        ("check", "journalist spelling", "journalist brakes"),
    ],
)
def test_the_demo_knows_who_does_what(demo, verb, better, worse):
    first, second = (demo.event_plausibility(verb, CORE, two.split()) for two in (better, worse))
    assert first > second


def test_an_impossible_argument_sinks_an_event_and_a_partner_excuses_an_odd_one(demo):
    scene = {"agent": "cook", "patient": "fish", "instrument": "knife", "location": "kitchen"}
    assert demo.plausibility("clean", "instrument", "knife") < 3
    assert demo.event_plausibility("clean", scene) > 5
    assert demo.event_plausibility("clean", scene | {"agent": "recipe"}) < 2.5


def test_the_demo_orders_pairs_that_it_was_not_fitted_on(demo):
    pairs = pd.read_csv(Path(__file__).parents[2] / "fitting" / "event_pairs.tsv", sep="\t")
    result = demo.evaluate(
        dict(iter(pairs.groupby("contrast"))), measure="plausibility", save=False
    )
    assert len(result) == 4
    assert result["accuracy"].min() >= 0.9


def test_the_demo_agrees_with_people_on_events(demo, shared):
    floors = {"Triples": 0.69, "Instr": 0.55, "Loc": 0.69}
    files = [shared / "judgments" / "dtfit" / f"TypicalityRatings_{n}.sentences" for n in floors]
    result = demo.evaluate(files, measure="plausibility", save=False)
    assert (result["spearman"] > list(floors.values())).all(), result
