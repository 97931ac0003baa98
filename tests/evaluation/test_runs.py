import uuid

import pandas as pd
import psycopg
import pytest
from click.testing import CliRunner
from psycopg.conninfo import make_conninfo

import thematicfit
from thematicfit.cli.runs import runs
from thematicfit.errors import UsageError


@pytest.fixture
def login(store, sql, url):
    """login("curator") is the URL of a new login with that access."""

    def login(level):
        name = f"{level}_{uuid.uuid4().hex[:8]}"
        sql(f"CREATE ROLE {name} LOGIN")
        store.grant(name, level)
        return make_conninfo(url, user=name)

    return login


def test_a_run_is_stored_whole_and_outlives_its_model(store, small, sql, ratings_file):
    result = small.evaluate(ratings_file, measure=["wo", "cosine"])
    store.drop("model", "small")
    stored = sql(
        "select run, dataset, measure, n, spearman, fingerprint, recipe, author = session_user"
        " from thematicfit.runs order by result"
    )
    assert stored == [
        (result.run, "mine", measure, n, rho, small.fingerprint, small.recipe, True)
        for measure, n, rho in zip(["wo", "cosine"], [2000, None], result["spearman"], strict=True)
    ]
    columns = ["measure", "item", "verb", "role", "filler", "rating", "score", "status"]
    rows = sql(f"select {', '.join(columns)} from thematicfit.run_scores order by result, item")
    pd.testing.assert_frame_equal(
        pd.DataFrame(rows, columns=columns), result.table("scores")[columns]
    )


def test_a_stored_set_is_kept_once_and_found_by_name(small, sql, ratings):
    given = ratings.assign(location="kitchen")
    first = small.evaluate({"norms": given})
    again = small.evaluate("norms")
    pd.testing.assert_frame_equal(again.table("scores"), first.table("scores"))
    assert set(again.table("scores")["given_location"]) == {"kitchen"}
    ((fingerprint,),) = sql("select fingerprint from thematicfit.rating_sets")

    small.evaluate({"norms": ratings[:50]})
    with pytest.raises(UsageError, match=fingerprint):
        small.evaluate("norms")
    assert small.evaluate(fingerprint)["items"].item() == len(ratings)


def test_whoever_cannot_write_still_evaluates(small, sql, url, login, ratings, caplog):
    expected = small.evaluate(ratings, save=False)["spearman"].item()
    read_only = make_conninfo(url, options="-c default_transaction_read_only=on")
    for target in (login("reader"), read_only):
        caplog.clear()
        with thematicfit.connect(target) as store:
            result = store.evaluate(ratings)
        assert (result["spearman"].item(), result.run) == (expected, None)
        assert "not saved" in caplog.text
    assert sql("select * from thematicfit.runs") == []


def test_curators_change_only_their_own(small, sql, login, ratings):
    ann, bob = login("curator"), login("curator")
    with thematicfit.connect(ann) as store:
        run = store.evaluate(ratings).run
    ((author, rating_set),) = sql("select author, rating_set from thematicfit.runs")
    assert f"user={author}" in ann

    def call(target, *arguments):
        return CliRunner().invoke(runs, [*map(str, arguments), "--db", target])

    assert author not in call(bob).stdout
    with psycopg.connect(ann) as connection:
        connection.execute("select thematicfit.share_run(1)")
    assert author in call(bob).stdout
    assert "zebra" in call(bob, run, "--scores").stdout
    assert "Only its author" in str(call(bob, run, "--drop", "--yes").exception)
    assert "Only its author" in str(call(bob, rating_set, "--sets", "--drop", "--yes").exception)
    with psycopg.connect(bob) as connection, pytest.raises(psycopg.errors.InsufficientPrivilege):
        connection.execute("delete from thematicfit_store.runs")

    assert "Drop them first" in str(call(ann, rating_set, "--sets", "--drop", "--yes").exception)
    assert call(ann, run, "--drop", "--yes").exit_code == 0
    assert call(ann, rating_set, "--sets", "--drop", "--yes").exit_code == 0
    assert sql("select * from thematicfit.ratings") == []
    assert "There is no run" in str(call(ann, run).exception)


def test_python_lists_shows_shares_and_drops_runs(small, store, cli, ratings_file):
    result = small.evaluate(ratings_file)
    assert store.runs()[["run", "shared"]].to_numpy().tolist() == [[result.run, False]]
    assert store.runs(result.run)["spearman"].tolist() == result["spearman"].tolist()
    assert store.runs(result.run, scores=True)["score"].equals(result.table("scores")["score"])
    (rating_set,) = store.rating_sets()["rating_set"]
    assert len(store.rating_sets(rating_set)) == result["items"][0]

    store.share_run(result.run)
    assert store.runs()["shared"].all() and store.rating_sets()["shared"].all()
    assert "has no scores" in cli("runs", rating_set, "--sets", "--scores").stderr
    assert cli("runs", rating_set, "--sets", "--unshare").exit_code == 0
    assert not store.runs()["shared"].any()
    store.drop_run(result.run)
    store.drop_rating_set(rating_set)
    assert store.runs().empty and store.rating_sets().empty
