"""The plans inside the scoring functions, as the server logs them. They decide the speed."""

import itertools
import json

import psycopg
import pytest

from tests.samples import NOUNS, VERBS

BULK_TABLES = {"words", "forms", "slots", "filler_rankings", "word_features", "prototype_features"}
# As unhelpful as a server's settings can be.
SETTINGS = """
    SET random_page_cost = 1000; SET work_mem = '64kB'; SET plan_cache_mode = force_custom_plan;
    LOAD 'auto_explain'; SET auto_explain.log_min_duration = 0; SET auto_explain.log_analyze = on;
    SET auto_explain.log_nested_statements = on; SET auto_explain.log_format = json;
    SET auto_explain.log_level = notice
"""
ALL_NOUNS = " ".join(NOUNS.values()).split()


def walk(node):
    yield node
    for child in node.get("Plans", []):
        yield from walk(child)


@pytest.fixture
def nodes(small, url):
    """nodes(query, parameters) runs it, and gives the nodes of every plan that ran inside it."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(SETTINGS)
        logged = []
        connection.add_notice_handler(lambda notice: logged.append(notice.message_primary))

        def run(query, parameters=None):
            logged.clear()
            connection.execute(query, parameters)
            plans = [json.loads(text[text.index("{") :])["Plan"] for text in logged]
            return [node for plan in plans for node in walk(plan) if node["Actual Loops"]]

        yield run


def scans(nodes, table):
    return [node for node in nodes if node.get("Relation Name") == table]


@pytest.mark.parametrize(
    ("call", "ranked_tables"),
    [
        ("fit('eat', 'obj', 'soup')", {"word_features", "prototype_features"}),
        ("fit('eat', 'obj', 'soup', k => 3)", {"word_features", "filler_rankings"}),
        ("fit('eat', 'obj', 'soup', measure => 'cosine')", {"word_features", "filler_rankings"}),
        ("explain_fit('eat', 'obj', 'soup')", {"word_features", "prototype_features"}),
        ("fit_many('{eat,cut}', '{obj,with}', '{soup,pen}')", {"prototype_features"}),
        ("best_fillers('eat', 'obj')", {"word_features", "prototype_features"}),
    ],
)
def test_scoring_joins_ranges_of_the_rank_indexes_by_hash(nodes, call, ranked_tables):
    ran = nodes(f"select * from thematicfit.{call}")
    for table in BULK_TABLES:
        for scan in scans(ran, table):
            assert "model_id" in scan.get("Index Cond", ""), scan
    for table in ranked_tables:
        assert {scan["Index Name"] for scan in scans(ran, table)} == {f"{table}_by_rank"}
    kinds = {node["Node Type"] for node in ran}
    assert "Hash Join" in kinds
    assert "Merge Join" not in kinds
    assert not scans(ran, "triples")


def test_a_batch_reads_and_hashes_a_slots_prototype_once(nodes):
    query = "select * from thematicfit.fit_many(%s, %s, %s)"
    fillers = ALL_NOUNS[:8] * 3
    ran = nodes(query, [["eat"] * 24, ["obj"] * 24, fillers])
    assert [scan["Actual Loops"] for scan in scans(ran, "prototype_features")] == [1]
    assert [scan["Actual Loops"] for scan in scans(ran, "word_features")] == [8]
    assert {node["Actual Loops"] for node in ran if node["Node Type"] == "Hash"} == {1}


def test_a_batch_never_pairs_every_item_with_every_other(nodes):
    items = list(itertools.product(VERBS, ["agent", "patient"], ALL_NOUNS))
    query = "select * from thematicfit.fit_many(%s, %s, %s, n => 1)"
    ran = nodes(query, [list(column) for column in zip(*items, strict=True)])
    assert max(node["Actual Rows"] * node["Actual Loops"] for node in ran) == len(items)


def test_fit_runs_in_parallel_workers(small, sql):
    sql("create table items as select unnest(%s::text[]) as noun", ALL_NOUNS)
    query = "select noun, thematicfit.fit('eat', 'obj', noun, k => 5) from items"
    alone = sorted(sql(query))
    sql("set min_parallel_table_scan_size = 0; set parallel_leader_participation = off")
    ((plan,),) = sql(f"explain (analyze, verbose, format json) {query}")
    gather = plan[0]["Plan"]
    assert gather["Workers Launched"] >= 1
    assert "thematicfit.fit(" in " ".join(gather["Plans"][0]["Output"])
    assert sorted(sql(query)) == alone
