"""The two experiments, against SciPy on distances that are asked for one by one."""

import html
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, stats

from tests.samples import NOUNS
from thematicfit.errors import InputError, ThematicFitError, UsageError
from thematicfit.evaluation.experiments import anova, repeated

KINDS = [NOUNS[kind].split() for kind in ("food", "drink", "person", "text")]
ITEMS = pd.DataFrame(
    [
        (words[i], words[i + 1], words[i + 2], KINDS[kind - 2][i])
        for kind, words in enumerate(KINDS)
        for i in range(4)
    ],
    columns=["target", "direct", "mediated", "unrelated"],
).sort_values("target", ignore_index=True)
PAIRS = ITEMS.melt("target", var_name="relation", value_name="prime")
WITHIN = ("f", "p", "epsilon", "partial_eta_squared")


@pytest.fixture
def run(store):
    def experiment(kind, files, models=("small",), **options):
        return store.experiment(kind, files, models, **{"min_frequency": 0} | options)

    return experiment


def groups_of(model, **options):
    return [
        np.array([model.similarity(*pair, **options) for pair in ITEMS[["target", c]].to_numpy()])
        for c in ITEMS.columns[1:]
    ]


def primes(result, condition):
    rows = result.table("distances").query("condition == @condition")
    return dict(zip(rows["a"], rows["b"], strict=True))


def within_targets(groups):
    """By two regressions, with and without the conditions; ε from the contrasts' eigenvalues."""
    k, n, distances = len(groups), len(groups[0]), np.concatenate(groups)
    targets, conditions = np.tile(np.eye(n), (k, 1)), np.repeat(np.eye(k), n, axis=0)[:, 1:]
    without, error = (
        np.linalg.lstsq(x, distances)[1][0] for x in (targets, np.hstack([targets, conditions]))
    )
    f = (without - error) / error * (n - 1)
    spread = np.linalg.eigvalsh(np.atleast_2d(np.cov(linalg.helmert(k) @ groups)))
    epsilon = spread.sum() ** 2 / ((k - 1) * (spread**2).sum())
    p = stats.f.sf(f, (k - 1) * epsilon, (k - 1) * (n - 1) * epsilon)
    return dict(zip(WITHIN, (f, p, epsilon, 1 - error / without), strict=True))


@pytest.mark.parametrize(("k", "n"), [(2, 2), (2, 9), (3, 3), (3, 40)])
def test_repeated_measures_equal_a_regression_on_targets(k, n):
    random = np.random.default_rng(n)
    groups = random.normal(0, 5, n) + random.normal(0, 1, (k, n)) * np.arange(1, k + 1)[:, None]
    found = repeated.one_way(*groups)
    assert {name: found[name] for name in WITHIN} == pytest.approx(within_targets(groups))


def test_tukey_by_target_is_the_paired_t_test_widened_for_its_number():
    x, y, z = np.random.default_rng(0).normal([[0], [0.5], [1]], 1, (3, 12))
    paired = stats.ttest_rel(x, y)
    (alone,) = repeated.tukey({"x": x, "y": y})
    expected = [paired.pvalue, *paired.confidence_interval()]
    assert [alone["p"], alone["low"], alone["high"]] == pytest.approx(expected, rel=1e-5)
    first, _, _ = repeated.tukey({"x": x, "y": y, "z": z})
    assert paired.pvalue < first["p"] < 3 * paired.pvalue
    # Tables of the studentised range give 3.82 for three means and 11 degrees of freedom.
    widening = (first["high"] - first["low"]) / (alone["high"] - alone["low"])
    assert widening == pytest.approx(3.82 / 2**0.5 / 2.201, rel=1e-3)


def test_a_target_of_several_items_counts_once(run, small):
    again = ITEMS[:3].assign(direct="pen", mediated="fork", unrelated="street")
    result = run("priming", pd.concat([ITEMS, again]))
    groups = [1 - scores for scores in groups_of(small)]
    for group, prime in zip(groups, ("pen", "fork", "street"), strict=True):
        group[:3] = (group[:3] + [1 - small.similarity(t, prime) for t in again["target"]]) / 2
    assert (result["items"][0], result["df2"][0]) == (19, 30)
    assert result["f"][0] == pytest.approx(within_targets(groups)["f"])


def test_pairs_that_share_words_are_remarked_on_or_left_out(run, caplog):
    words = NOUNS["food"].split() + NOUNS["person"].split()
    chain = pd.DataFrame(
        {"word1": words[:-1], "word2": words[1:], "relation": [*"x" * 9, *"y" * 10]}
    )
    kept = [run("relations", chain, distinct_words=True, seed=seed) for seed in (0, 1)]
    assert "share a word" not in caplog.text
    first, second = (result.table("distances")[["a", "b"]].to_numpy() for result in kept)
    assert len(set(first.flat)) == first.size == 2 * (19 - kept[0]["left_out"][0])
    assert first.tolist() != second.tolist()
    lone = pd.DataFrame([("pen", "fork", "x")], columns=chain.columns)
    run("relations", pd.concat([chain, lone]))
    assert "19 of the 20 pairs share a word" in caplog.text


@pytest.mark.parametrize(("kind", "units"), [("priming", "targets"), ("relations", "pairs")])
def test_too_few_items_for_an_interval_are_remarked_on(run, caplog, tmp_path, kind, units):
    items = ITEMS if kind == "priming" else PAIRS.iloc[[0, 16, 1, 17, 2]]
    assert run(kind, items[:5])["low"].notna().all()
    assert "no interval" not in caplog.text

    result = run(kind, items[:4], ["small", "other"])
    assert result["low"].isna().all()
    result.report(tmp_path / "report.html")
    remark = f"no interval, and the spaces are not compared: resampling needs at least 5 {units}."
    assert remark in caplog.text
    assert remark in (tmp_path / "report.html").read_text()


def test_priming_equals_scipy(run, small):
    groups = [1 - scores for scores in groups_of(small)]
    result = run("priming", ITEMS)
    (row,) = result.to_dict("records")
    assert {name: row[name] for name in WITHIN} == pytest.approx(within_targets(groups))
    assert (row["df1"], row["df2"], row["items"]) == (2, 30, 16)
    assert row["low"] < row["eta_squared"] < row["high"]

    direct, paired = result.table("pairwise").iloc[1], stats.ttest_rel(groups[0], groups[2])
    assert (direct["condition"], direct["against"]) == ("direct", "unrelated")
    assert direct[["f", "df2", "p", "low", "high"]].tolist() == pytest.approx(
        [paired.statistic**2, paired.df, paired.pvalue, *paired.confidence_interval()]
    )
    assert direct["difference"] == pytest.approx(groups[0].mean() - groups[2].mean())

    whole, _, direct, _ = result.table("independent").to_dict("records")
    f, p = stats.f_oneway(*groups)
    assert (whole["f"], whole["df2"], whole["p"]) == pytest.approx((f, 45, p))
    assert row["eta_squared"] == whole["eta_squared"] == pytest.approx(2 * f / (2 * f + 45))
    assert direct["f"] == pytest.approx(stats.ttest_ind(groups[0], groups[2]).statistic ** 2)
    interval = stats.ttest_1samp(groups[0], 0).confidence_interval()
    assert result.table("means").loc[0, ["low", "high"]].tolist() == pytest.approx(interval)


def test_relations_equal_scipy(run, small):
    groups = groups_of(small, measure="skew")
    result = run("relations", PAIRS)
    assert result["f"][0] == pytest.approx(stats.f_oneway(*groups).statistic)
    test, upper = stats.tukey_hsd(*groups), np.triu_indices(3, 1)
    found = result.table("tukey")
    assert found["p"].tolist() == pytest.approx(test.pvalue[upper])
    assert found["difference"].tolist() == pytest.approx(test.statistic[upper])


def test_resampled_eta_squared_follows_a_plain_bootstrap():
    random = np.random.default_rng(0)
    table = random.normal([0, 0.5, 1], 1, (40, 3))
    draws = anova.resampled_eta_squared(table.ravel(), [0, 1, 2] * 40, np.repeat(range(40), 3))
    plain = [anova.one_way(*random.choice(table, 40).T)["eta_squared"] for _ in range(600)]
    assert stats.ks_2samp(draws, plain).pvalue > 0.01


def test_equal_distances_have_no_f():
    assert np.isnan(anova.one_way(np.ones(3), np.ones(3))["eta_squared"])
    assert np.isnan(anova.one_way(np.ones(3), np.zeros(3))["f"])
    shifted = np.array([0.1, 0.7, 0.3]), np.array([0.1, 0.7, 0.3]) + 0.1
    assert np.isnan(repeated.one_way(*shifted)["p"])
    assert list(repeated.tukey(dict(zip("xy", shifted, strict=True)))) == []


def test_several_spaces_share_their_items(run, store):
    frequencies = [
        ITEMS.map(lambda word, name=name: store.model(name).resolve(word).frequency)
        for name in ("small", "other")
    ]
    enough = [(table >= 90).all(axis=1) for table in frequencies]
    kept = int((enough[0] & enough[1]).sum())
    assert 2 <= kept < max(rows.sum() for rows in enough)

    unknown = pd.DataFrame([["zebra", "tea", "wine", "book"]], columns=ITEMS.columns)
    items = pd.concat([ITEMS, unknown])
    result = run("priming", items, ["small", "other"], measure=["l1", "wo"], min_frequency=90)
    assert result[["items", "left_out"]].to_numpy().tolist() == [[kept, 17 - kept]] * 4
    assert set(result.table("missing")["status"]) == {"rare", "unknown_word"}


def test_spaces_are_compared_with_the_first(run):
    result = run("priming", ITEMS, ["small", "other"])
    (row,) = result.table("comparisons").to_dict("records")
    assert row["difference"] == pytest.approx(result["eta_squared"].diff()[1])
    assert row["low"] < row["difference"] < row["high"]


def test_unrelated_primes_are_a_seeded_draw_from_the_other_items(run):
    given = ITEMS.drop(columns="unrelated")
    draws = [primes(run("priming", given, seed=seed), "unrelated") for seed in range(5)]
    assert primes(run("priming", given[::-1], seed=0), "unrelated") == draws[0] != draws[1]
    related = {frozenset((row[0], word)) for row in given.to_numpy() for word in row}
    for target, word in (pair for drawn in draws for pair in drawn.items()):
        assert word in set(given["direct"])
        assert frozenset((target, word)) not in related


def test_distances_keep_the_files_own_columns(run):
    rows = pd.DataFrame(
        [("pizza", "bread", "07", "a"), ("pizza", "soup", "07", "b"), ("wine", "beer", "08", "a")],
        columns=["target", "prime", "ID", "list"],
    )
    table = run("priming", pd.concat([rows.assign(rt=610), rows.assign(rt=580)])).table("distances")
    assert list(table.columns[-3:]) == ["distance", "ID", "list"]
    assert dict(zip(table["a"], table["ID"], strict=True)) == {"pizza": "07", "wine": "08"}
    assert list(table["list"][table["condition"] == "direct"]) == ["a", "b", "a"]


def test_chains_make_mediated_primes(run):
    links = [("tea", "milk"), ("milk", "egg"), ("egg", "rice"), ("man", "woman"), ("woman", "man")]
    items = pd.DataFrame(links, columns=["target", "prime"]).assign(unrelated="book")
    assert primes(run("priming", items, chains=True), "mediated") == {"tea": "egg", "milk": "rice"}
    assert run("priming", items)[["df1", "items"]].to_numpy().tolist() == [[1, 5]]


def test_every_shape_of_file_gives_the_same(run, tmp_path):
    expected = run("priming", ITEMS).table("distances")
    related, unrelated, long, bare = (tmp_path / f"{name}.csv" for name in "abcd")
    first = ITEMS.iloc[:, :3].set_axis(["TargetWord", "Prime", "Mediated prime"], axis=1)
    related.write_text("Primes of 2024\n\n" + first.map(str.upper).to_csv(index=False, sep=";"))
    pd.concat([ITEMS[::-1], ITEMS[:2]])[["unrelated", "target"]].to_csv(unrelated, index=False)
    PAIRS.rename(columns={"relation": "Condition"}).to_csv(long, sep="\t")
    ITEMS.to_csv(bare, header=False)
    for files, columns in (
        ([unrelated, related], None),
        (long, None),
        (bare, "-,target,direct,mediated,unrelated"),
        (ITEMS.rename(columns={"target": "Ziel"}), {"target": "Ziel"}),
    ):
        found = run("priming", files, columns=columns).table("distances")
        pd.testing.assert_frame_equal(found, expected)


def test_measured_priming_is_correlated(run, small):
    direct, _, unrelated = (1 - scores for scores in groups_of(small))
    effect = np.random.default_rng(0).normal(size=16) - 5 * direct
    items = ITEMS.assign(**{"RT priming": effect}).sample(frac=1, random_state=0)
    items.loc[0, "RT priming"] = np.nan
    found = run("priming", items).table("correlations").set_index("predictor")
    for name, x in (("distance", direct), ("gain", unrelated - direct)):
        r, p = stats.pearsonr(x[1:], effect[1:])
        rho = stats.spearmanr(x[1:], effect[1:]).statistic
        row = found.loc[name, ["items", "pearson", "p", "spearman"]]
        assert row.tolist() == pytest.approx([15, r, p, rho])


def test_only_misspelled_relations_are_merged(run, caplog):
    labels = ["antonym"] * 3 + ["Antonymn", "unclassifed", "unclassifed", "", "lonely"]
    distinct = ["hyponym", "hypernym", "symmetric", "asymmetric", "fpa", "bpa"]
    pairs = PAIRS[:20].assign(relation=labels + distinct * 2)

    def sizes(**options):
        return run("relations", pairs, **options).table("means").set_index("condition")["pairs"]

    assert sizes().to_dict() == {"antonym": 4} | dict.fromkeys(distinct, 2)
    assert "'antonymn' was read as 'antonym'" in caplog.text
    rename = {"FPA": "phrase", "bpa": "phrase", "antonymn": "antonymn"}
    chosen = sizes(rename=rename, only=["phrase", "antonym"])
    assert chosen.to_dict() == {"antonym": 3, "phrase": 4}


@pytest.mark.parametrize(
    ("kind", "items", "options", "error", "message"),
    [
        ("priming", ITEMS, {"measure": "kl"}, ThematicFitError, "infinite.*--measure skew"),
        ("priming", ITEMS, {"measure": "dice"}, UsageError, "Unknown measure"),
        ("priming", ITEMS, {"min_frequency": 1e6}, ThematicFitError, "16 with a word rarer"),
        ("priming", ITEMS, {"chains": True}, UsageError, "have mediated primes"),
        ("priming", ITEMS, {"columns": "effect=RT"}, InputError, "no column called 'RT'"),
        ("priming", ITEMS[["target", "unrelated"]], {}, InputError, "no direct primes"),
        ("priming", ITEMS.assign(target=""), {}, InputError, "line 1: no target"),
        ("priming", PAIRS.assign(condition="far"), {}, InputError, "unknown condition 'far'"),
        ("relations", ITEMS, {}, InputError, "no columns for .*--columns"),
        ("relations", PAIRS, {"only": "direct"}, ThematicFitError, "needs two relations"),
        ("relations", PAIRS, {"only": "far"}, UsageError, "They have: direct, mediated"),
        ("naming", ITEMS, {}, UsageError, "priming, relations"),
    ],
)
def test_refusals(run, kind, items, options, error, message):
    with pytest.raises(error, match=message):
        run(kind, items, **options)


@pytest.mark.parametrize("kind", ["priming", "relations"])
def test_the_report_holds_a_command_that_repeats_it(cli, tmp_path, kind):
    file, report = tmp_path / "<b>items.csv", tmp_path / "report.html"
    (ITEMS.assign(priming=range(16)) if kind == "priming" else PAIRS).to_csv(file, index=False)
    options = ["--model", "small,other", "--min-frequency", 5, "--format", "json"]
    done = cli("experiment", kind, file, *options, "--report", report, "--figures", tmp_path)
    page = report.read_text()
    assert "<b>items" not in page
    assert page.count("<svg") == len(list(tmp_path.glob("*.svg"))) == 2
    for row in json.loads(done.stdout):
        assert f"{row['eta_squared']:.3f}"[1:] in page

    command = shlex.split(
        html.unescape(re.search("<pre>(.*?)</pre>", page, re.S)[1]).replace("\\\n", "")
    )
    assert cli(*command[1:-2], "--format", "json").stdout == done.stdout


def test_the_semantic_priming_project_is_read_as_published(shared):
    from thematicfit.evaluation.experiments.primes import chains, read_primes
    from thematicfit.evaluation.experiments.relations import read_relations
    from thematicfit.tables.options import FileOptions

    files = sorted((shared / "judgments" / "spp2013").glob("*.csv"))
    _, items, effects = read_primes(files, FileOptions())
    assert (items[["direct", "unrelated"]] != "").sum().tolist() == [1661, 1658]
    assert effects.count().tolist() == [1661] * 6
    mediated = chains(items).set_axis(items["target"])
    assert (mediated["bone"], (mediated != "").sum()) == ("waist", 392)
    counts = read_relations(files[:1], FileOptions(), {}, [])[1]["relation"].value_counts()
    assert (len(counts), counts["antonym"], counts["instrument"], counts[""]) == (12, 184, 31, 179)


def test_a_noun_and_a_verb_that_can_share_no_feature_are_no_data(run, small, caplog):
    assert small.similarity("eat", "pizza") == 0
    assert "different classes share no feature" in caplog.text
    mixed = pd.DataFrame([("eat", "pizza", "soup", "pen"), ("pen", "fork", "write", "egg")])
    mixed = pd.concat([ITEMS, mixed.set_axis(ITEMS.columns, axis=1)])
    result = run("priming", mixed)
    assert (result["items"][0], result["left_out"][0]) == (16, 2)
    assert result["eta_squared"][0] == run("priming", ITEMS)["eta_squared"][0]

    pairs = pd.concat([PAIRS, pd.DataFrame([("eat", "direct", "pizza")], columns=PAIRS.columns)])
    assert run("relations", pairs)["left_out"][0] == 1

    rated = {"word1": ["eat", *ITEMS["target"]], "word2": ["pizza", *ITEMS["direct"]]}
    scores = small.evaluate(pd.DataFrame(rated).assign(rating=range(17)), save=False).table(
        "scores"
    )
    assert scores["score"].isna().tolist() == [True] + [False] * 16
    assert scores["status"][0] == "different_classes"


def test_an_unrelated_prime_is_drawn_from_the_targets_word_class(run):
    verbs = pd.DataFrame({"target": ["eat", "read", "meet"], "direct": ["bake", "write", "teach"]})
    drawn = primes(run("priming", pd.concat([ITEMS[["target", "direct"]], verbs])), "unrelated")
    assert {target for target, prime in drawn.items() if prime in set(verbs["direct"])} == set(
        verbs["target"]
    )


def test_a_report_overwrites_only_one_of_its_own_kind(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ITEMS.to_csv("primes.csv", index=False)
    PAIRS.to_csv("pairs.csv", index=False)
    page, notes = Path("page.html"), Path("notes.html")
    notes.write_text("<h1>Priming: my notes</h1>")

    def write(kind, file, *options):
        return cli("experiment", kind, file, "--min-frequency", 0, *options)

    for _ in range(2):
        assert write("priming", "primes.csv", "--report", page, "--figures", ".").exit_code == 0
    assert "--report priming.html" in page.read_text()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for refused in (
        write("relations", "pairs.csv", "--report", page),
        write("relations", "pairs.csv", "--figures", "."),
        write("priming", "primes.csv", "--report", notes),
        cli("evaluate", "pairs.csv", "--report", page),
    ):
        assert (refused.exit_code, "give --replace" in refused.stderr) == (1, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert write("relations", "pairs.csv", "--report", page, "--replace").exit_code == 0
    assert "<h1>Lexical relations" in page.read_text()


def test_an_unrelated_prime_marked_na_is_drawn(small, run):
    empty, marked = (run("priming", ITEMS.assign(unrelated=gap)) for gap in ("", "NA"))
    assert primes(marked, "unrelated") == primes(empty, "unrelated")
