import io
import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.samples import small_counts
from thematicfit.errors import UsageError

# One k for each set keeps the comparison with the reference grid quick.
GRID_KS = {"pado": [50], "mcrae": [10], "ferretti_instrument": [30], "ferretti_location": [10]}


def frame(result):
    assert result.exit_code == 0, result.output
    return pd.read_csv(io.StringIO(result.stdout))


def rho(model, ratings, **options):
    scored = model.score(ratings, **options).dropna()
    return stats.spearmanr(scored.iloc[:, -2].round(12), scored["rating"]).statistic


def test_a_row_has_rho_coverage_and_an_interval(small, cli, ratings, ratings_file):
    result = cli("evaluate", ratings_file, "--format", "json")
    (row,) = json.loads(result.stdout)
    assert row["spearman"] == pytest.approx(rho(small, ratings))
    assert row["low"] < row["spearman"] < row["high"]
    named = [row[name] for name in ("model", "dataset", "measure", "k", "n", "setting")]
    assert named == ["small", "mine", "wo", 50, 2000, "so"]
    assert (row["scored"], row["items"]) == (len(ratings) - 2, len(ratings))
    assert "zebra" in result.stderr


def test_one_pass_gives_what_each_n_gives_alone(small, ratings):
    found = small.evaluate(ratings, grid=True, k=[2, 5], n=[1, 4, 30]).table("scores")
    systems = found.groupby(["measure", "k", "n", "setting"], dropna=False)
    assert systems.ngroups == 2 * 3 * 3 + 2
    for (measure, k, n, setting), scores in systems:
        options = {"n": int(n), "setting": setting} if measure == "wo" else {}
        alone = small.score(ratings, measure=measure, k=int(k), **options)
        np.testing.assert_allclose(scores["score"], alone[measure])
        assert scores["status"].tolist() == alone["status"].tolist()
    assert (found["score"] == 0).any()


@pytest.mark.parametrize("ns", ["{}", "{0,5}", "{5,NULL}", None])
def test_fit_by_n_refuses_a_bad_n(small, sql, ns):
    with pytest.raises(Exception, match="1 or more"):
        sql("select * from thematicfit.fit_by_n('{eat}', '{obj}', '{egg}', %s)", ns)


def test_roles_with_different_defaults_each_keep_theirs(small, ratings):
    mixed = ratings.replace({"role": {"agent": "instrument"}})
    (row,) = small.evaluate(mixed).to_dict("records")
    assert (row["setting"], row["spearman"]) == ("by role", pytest.approx(rho(small, mixed)))


def test_models_are_compared_on_the_items_they_share(store, small, cli, ratings, ratings_file):
    store.load("less", small_counts(1).query("dependent != 'pizza-n'"))
    less = store.build("less")
    arguments = ["evaluate", ratings_file, "--model", "small", "--model", "less", "--format", "csv"]
    rows = frame(cli(*arguments))
    common = ratings[small.score(ratings)["wo"].notna() & less.score(ratings)["wo"].notna()]
    assert rows["scored"].tolist() == [len(common)] * 2
    assert rows["spearman"].tolist() == pytest.approx([rho(small, common), rho(less, common)])
    assert rows["coverage"][0] > rows["coverage"][1]
    (test,) = frame(cli(*arguments, "--table", "comparisons")).to_dict("records")
    assert test["difference"] == pytest.approx(rows["spearman"][0] - rows["spearman"][1])


def test_the_papers_other_tables(small, ratings):
    result = small.evaluate(ratings, measure=["wo", "cosine"])
    scores = result.table("scores").dropna(subset="score")
    wo, cosine = (scores[scores["measure"] == name] for name in ("wo", "cosine"))

    assert result.table("agreement")["spearman"].item() == pytest.approx(
        stats.spearmanr(wo["score"], cosine["score"]).statistic
    )
    roles = result.table("roles").query("measure == 'wo'")
    assert roles["spearman"].tolist() == pytest.approx(
        [rho(small, ratings[ratings["role"] == role]) for role in ("agent", "patient")]
    )
    distances = sorted((wo["score"].rank() - wo["rating"].rank()).abs())
    ends = result.table("extremes").groupby(["measure", "end"])
    assert ends.get_group(("wo", "best"))["rank_error"].tolist() == distances[:35]
    worst = ends.get_group(("wo", "worst"))
    assert worst["rank_error"].tolist() == distances[::-1][:35]
    row = result.table("errors").set_index(["measure", "end"]).loc["wo", "worst"]
    assert row["overlap"] == len(
        set(worst["item"]) & set(ends.get_group(("cosine", "worst"))["item"])
    )
    assert row["mean_rating"] == pytest.approx(worst["rating"].mean())
    assert result.table("missing")[["status", "word"]].to_numpy().tolist() == [
        ["unknown_filler", "zebra"],
        ["unknown_verb", "yodel"],
    ]


def test_pairs_count_ties_and_unscored_pairs_as_half(small):
    fillers = [("bread", "pen"), ("soup", "room"), ("pen", "bread"), ("egg", "egg"), ("egg", "zz")]
    pairs = pd.DataFrame(fillers, columns=["congruent", "incongruent"]).assign(verb="eat")
    (row,) = small.evaluate(pairs).to_dict("records")
    assert (row["accuracy"], row["scored"], row["items"]) == (3 / 5, 4, 5)
    assert row["low"] < 0.3 < 0.9 < row["high"]


def test_bars_decide_the_exit_code(small, cli, ratings, ratings_file):
    def run(*bars):
        return cli("evaluate", ratings_file, *bars)

    assert run("--min-spearman", "0.1", "--min-coverage", "0.9").exit_code == 0
    for bar in ("--min-spearman", "--min-coverage"):
        failed = run(bar, "0.999")
        assert (failed.exit_code, "spearman" in failed.stdout) == (1, True)
        assert f"{bar} is 0.999" in failed.stderr
    assert run("--min-accuracy", "0.1").exit_code == 2

    ratings.assign(rating=4).to_csv(ratings_file, index=False)
    constant = run("--min-spearman", "-1")
    assert constant.exit_code == 1
    assert "every rating is the same" in constant.stdout
    assert "nan" not in constant.output.lower()


def test_wrong_calls_list_the_choices(small, ratings):
    for datasets, options, choices in [
        (ratings, {"measure": "euclid"}, "cosine"),
        (ratings, {"setting": "nouns"}, "all, so, prep"),
        (ratings, {"k": 0}, "whole numbers"),
        (ratings, {"n": 2.5}, "whole numbers"),
        ("padoo", {}, "pado, mcrae"),
        ([], {}, "one rating set"),
    ]:
        with pytest.raises(UsageError, match=choices):
            small.evaluate(datasets, **options)


def test_the_grid_equals_the_reference(english, shared):
    """On the items that the reference scores, with exact lemmas."""
    scores = pd.read_csv(shared / "expected" / "scores.csv", keep_default_na=False)
    expected = pd.read_csv(shared / "expected" / "grid.csv")
    for name, ks in GRID_KS.items():
        (file,) = (shared / "judgments").glob(f"*/{name}.csv")
        items = scores[scores["dataset"] == name].reset_index()
        items["rating"] = pd.read_csv(file)["score"]
        items = items[items["wo"] != ""]
        typed = items.assign(verb=items["verb"] + "-v", filler=items["filler"] + "-n")
        found = english.evaluate({name: typed}, grid=True, k=ks, n=[500, 2000], save=False)
        both = found.merge(expected, on=["dataset", "measure", "k", "n", "setting"])
        assert len(both) == 7 * len(ks)
        assert both["scored_x"].tolist() == both["scored_y"].tolist()
        assert both["spearman_x"].tolist() == pytest.approx(both["spearman_y"].tolist(), abs=0.002)
