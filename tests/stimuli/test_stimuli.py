import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from tests.conftest import run_cli
from thematicfit import ThematicFitError, UsageError

VERBS = """eat drink iron milk read write drive wear peel cook sharpen water plant paint wash fold
sign arrest feed climb lock bake pour sweep mow ride sing chop hunt repair polish knit dig light
kick throw carve smoke tie teach""".split()  # noqa: SIM905
COLUMNS = ["verb", "role", "condition", "filler", "plausibility", "frequency", "length"]


@pytest.fixture(scope="module")
def forty(demo):
    return demo.stimuli(VERBS)


def kinds(demo, nouns):
    with demo.database.reading() as connection:
        query = (
            "select word, kinds[1] from thematicfit.rated_words where pos = 'n' and word = any(%s)"
        )
        return set(dict(connection.exec_driver_sql(query, (list(nouns),)).all()).values())


def test_each_verb_gets_three_nouns_with_the_products_own_verdicts(demo, forty):
    assert list(forty.columns) == COLUMNS
    assert list(forty["verb"]) == np.repeat(VERBS, 3).tolist()
    assert forty["filler"].is_unique
    judged = demo.judge_many(forty[["verb", "role", "filler"]])
    assert list(judged["plausibility"]) == pytest.approx(list(forty["plausibility"]))
    assert list(judged["verdict"]) == ["typical", "possible", "nonsense"] * 40
    assert list(forty["frequency"][:3]) == [demo.resolve(n).frequency for n in forty["filler"][:3]]


def test_the_conditions_match(forty):
    values = pd.DataFrame({"f": np.log10(forty["frequency"]), "l": forty["filler"].str.len()})
    assert (values.groupby(forty["verb"]).agg(np.ptp).max() <= [0.3 + 1e-9, 1]).all()
    groups = [rows for _, rows in values.groupby(forty["condition"], sort=False)]
    d = [
        (a.mean() - b.mean()) / np.sqrt((a.var() + b.var()) / 2) for a, b in combinations(groups, 2)
    ]
    assert np.abs(d).max() < 0.1
    assert forty.differences[["log_frequency", "length"]].to_numpy() == pytest.approx(np.array(d))
    assert list(forty.balance["length"]) == pytest.approx([rows["l"].mean() for rows in groups])


def test_the_lists_are_a_latin_square(forty):
    lists = forty.lists()
    assert sorted(lists["filler"]) == sorted(forty["filler"])
    for _, rows in lists.groupby("list"):
        assert sorted(rows["verb"]) == sorted(VERBS) != list(rows["verb"])
        assert list(rows["trial"]) == list(range(1, 41))
        assert sorted(rows["condition"].value_counts()) == [13, 13, 14]


@pytest.mark.filterwarnings("ignore:The inplace keyword")
def test_the_lists_follow_a_set_that_was_sorted_in_place(demo):
    chosen = demo.stimuli(VERBS[:6])
    chosen.sort_values("filler", inplace=True)
    for _, rows in chosen.lists().groupby("list"):
        assert rows.sort_values("item")["verb"].tolist() == list(VERBS[:6])


def test_a_seed_gives_one_set(demo):
    first, again, other = (list(demo.stimuli(VERBS[:3], seed=s)["filler"]) for s in (1, 1, 2))
    assert first == again != other


def test_an_alternate_could_take_the_nouns_place(demo):
    chosen = demo.stimuli(["eat", "wash"], alternates=2)
    spare = chosen.assign(filler=chosen["alternates"].str.split(", ")).explode("filler")
    spare = spare[spare["filler"] != ""]
    assert len(spare) > 6
    assert pd.concat([spare["filler"], chosen["filler"]]).is_unique
    verdicts = demo.judge_many(pd.concat([chosen, spare])[["verb", "role", "filler"]])["verdict"]
    assert (verdicts.groupby(level=0).nunique() == 1).all()
    for place, row in spare.iterrows():
        others = chosen[chosen["verb"] == row["verb"]].drop(index=place)
        assert (others["length"] - len(row["filler"])).abs().max() <= 1


def test_own_bands_and_filters(demo):
    chosen = demo.stimuli(
        ["feed", "hunt"],
        bands={"high": (6, 7), "low": (2.5, 5)},
        kind="animal",
        exclude=["Dogs", "deer"],
        min_frequency=500,
    )
    assert list(chosen["condition"]) == ["high", "low"] * 2
    assert list(chosen["plausibility"] > 6) == [True, False] * 2
    assert kinds(demo, chosen["filler"]) == {"animal"}
    assert not {"dog", "deer"} & {*chosen["filler"]}
    assert chosen["frequency"].min() >= 500


def test_own_words_and_frequencies(demo):
    listed = pd.DataFrame(
        {"Word": ["bread", "cake", "shark", "lyric", "cloud"], "FREQcount": [9000, 50, 60, 55, 7]}
    )
    chosen = demo.stimuli("eat", among=listed["Word"], frequencies=listed)
    assert dict(zip(chosen["filler"], chosen["frequency"], strict=True)) == {
        "cake": 50,
        "shark": 60,
        "lyric": 55,
    }


def test_a_reversal_swaps_two_nouns_that_are_better_unswapped(demo):
    chosen = demo.stimuli(["arrest", "cure"], reversals=True)
    assert list(chosen["condition"]) == (["canonical"] * 2 + ["reversed"] * 2) * 2
    judged = demo.judge_many(chosen[["verb", "role", "filler"]])["plausibility"]
    assert list(judged) == pytest.approx(list(chosen["plausibility"]))
    by_noun = chosen.pivot(index="filler", columns="condition", values="plausibility")
    assert by_noun["reversed"].between(2.5, by_noun["canonical"] - 1).all()
    assert kinds(demo, chosen["filler"]) <= {"person", "animal"}
    assert chosen.lists().groupby(["list", "item"])["condition"].nunique().max() == 1


def test_a_given_agent_gets_its_own_typical_noun(demo):
    items = pd.DataFrame({"verb": "repair", "agent": ["mechanic", "plumber"]})
    chosen = demo.stimuli(items, bands={"typical": None, "atypical": None})
    assert list(chosen["agent"]) == ["mechanic"] * 2 + ["plumber"] * 2

    def rating(agent, noun):
        query = "select thematicfit.event_plausibility('repair', '{agent,patient}', %s)"
        with demo.database.reading() as connection:
            return connection.exec_driver_sql(query, ([agent, noun],)).scalar()

    ratings = list(map(rating, chosen["agent"], chosen["filler"]))
    assert ratings == pytest.approx(list(chosen["plausibility"]))
    assert ratings[0] > rating("plumber", chosen["filler"][0])
    assert ratings[2] > rating("mechanic", chosen["filler"][2])


def test_the_command_keeps_a_tables_columns_and_names_what_it_left(shared_demo_url, tmp_path):
    (verbs := tmp_path / "verbs.csv").write_text(
        "My study\n\nID;Verb;Role\n07;Ate;NA\n08;cut;instrument\n09;blorf;\n=10;imagine;\n"
    )
    lists = tmp_path / "lists.csv"
    command = ["stimuli", "--verbs", verbs, "--lists", lists, "--format", "csv"]
    done = run_cli(shared_demo_url, *command)
    rows = pd.read_csv(io.StringIO(done.stdout), dtype=str)
    assert list(rows.columns) == [*COLUMNS, "ID"]
    assert rows[["ID", "verb", "role"]].drop_duplicates().to_numpy().tolist() == [
        ["07", "Ate", "patient"],
        ["08", "cut", "instrument"],
    ]
    assert "No stimuli for 'blorf'. The model has no verb" in done.stderr
    assert "No stimuli for 'imagine'. No noun suits the condition 'impossible'" in done.stderr
    assert "Cohen's d" in done.stderr
    written = lists.read_text()
    assert sorted(pd.read_csv(lists)["filler"]) == sorted(rows["filler"])
    assert "--replace" in run_cli(shared_demo_url, *command, "--seed", "5").stderr
    assert lists.read_text() == written


def test_a_model_without_norms_serves_bands(small):
    loose = {"frequency_tolerance": 9, "length_tolerance": 9}
    chosen = small.stimuli("eat", bands={"high": (4, 7), "low": (1, 4)}, **loose)
    ratings = [small.plausibility("eat", "patient", noun) for noun in chosen["filler"]]
    assert ratings == pytest.approx(list(chosen["plausibility"]))
    assert ratings[0] >= 4 >= ratings[1]
    with pytest.raises(UsageError, match="role norms"):
        small.stimuli("eat", kind="food")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"role": "victim"}, "Unknown role 'victim'"),
        ({"bands": {"odd": (5, 2)}}, "must run upwards"),
        ({"kind": "fluffy"}, "Unknown kind"),
        ({"reversals": True, "agent": "cook"}, "give no role, agent or band"),
        ({"min_frequency": 1e12}, "No noun passes"),
        ({"max_frequency": 0}, "No noun passes"),
        ({"verbs": ["eat"] * 2001}, "1 to 2,000 verbs"),
        ({"verbs": "blorf"}, "No verb could be served"),
    ],
)
def test_what_cannot_be_done_is_refused(demo, options, message):
    with pytest.raises(ThematicFitError, match=message):
        demo.stimuli(**{"verbs": "eat"} | options)
