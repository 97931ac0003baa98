"""Each job beside its best alternative, on one corpus and one server."""

import sys
from pathlib import Path

import pandas as pd
import psycopg

import thematicfit
from benchmarks import textbook
from benchmarks.timing import (
    COMMAND,
    Timed,
    best_of,
    compare,
    load_and_build,
    process,
    query,
    report,
    require_same,
    stored_bytes,
)

ONE_CORE = "SET max_parallel_workers_per_gather = 0"
FIT_MANY = """
SELECT verb, role, filler, score
FROM (SELECT array_agg(verb) AS v, array_agg(role) AS r, array_agg(filler) AS f FROM {}) batch,
     thematicfit.fit_many(v, r, f)
"""
FIT = "SELECT verb, role, filler, {}.fit(verb, role, filler) FROM items"
_SLOTS = "(SELECT DISTINCT verb, role FROM items WHERE slot <= {}) i"
_TEXTBOOK_SLOT = "JOIN textbook.slots s ON (s.label, s.role) = (i.verb || '-v', i.role)"


def prepare(connection: psycopg.Connection, files: list[Path]) -> tuple[Timed, Timed]:
    """Load and build the model `bench`, and draw the items to score."""
    timed = load_and_build("bench", files, "--no-plausibility")
    connection.execute((Path(__file__).parent / "items.sql").read_text())
    return timed


def build(connection: psycopg.Connection, files: list[Path], ours: tuple[Timed, Timed]) -> None:
    size = stored_bytes(connection, "thematicfit_store")
    their_seconds, their_size = textbook.build(connection, files, sample=0.02)
    compare("load and build", sum(step.seconds for step in ours), their_seconds, "s")
    compare("  disk", size / 1e9, their_size / 1e9, "GB")
    report("  peak memory", f"{max(step.result for step in ours) / 1e9:9.3f} GB")
    textbook.store_prototypes(connection)


def batches(connection: psycopg.Connection) -> None:
    (n_items,) = connection.execute("SELECT count(*) FROM items").fetchone()
    joined = (
        f"SELECT i.verb, i.role, i.filler, score FROM items i {_TEXTBOOK_SLOT}"
        " JOIN textbook.words w ON w.label = i.filler || '-n', textbook.wo(s.id, s.setting, w.id)"
    )
    for job, ours, theirs in (
        (f"fit_many, {n_items:,} items, one core", FIT_MANY.format("items"), joined),
        ("fit() from a table, one core", FIT.format("thematicfit"), FIT.format("textbook")),
    ):
        _race(connection, job, [ours], [theirs], n_items, ONE_CORE)
    # The planner judges a table by its pages, and would leave so small a one to a single worker.
    several = "SET min_parallel_table_scan_size = 0"
    one, many = (query(connection, FIT.format("thematicfit"), s) for s in (ONE_CORE, several))
    require_same("parallel fit()", sorted(many.result), sorted(one.result))
    per_item = 1000 / n_items
    compare(
        "  in a parallel plan", many.seconds * per_item, one.seconds * per_item, "ms", "one core"
    )


def searches(connection: psycopg.Connection) -> None:
    slots = connection.execute(f"SELECT * FROM {_SLOTS.format(4)} ORDER BY 1, 2").fetchall()
    ours = "SELECT filler || '-n', score FROM thematicfit.best_fillers({}, {})"
    theirs = """
        SELECT n.label, score FROM (
            SELECT w.word, sum(2::float8 / (p.rank + w.rank)) AS score
            FROM textbook.prototype_features p JOIN textbook.word_features w USING (feature)
            WHERE p.slot = {} AND w.setting = {} AND w.rank <= 2000 GROUP BY 1
        ) scores JOIN textbook.nouns n ON n.id = word ORDER BY 2 DESC, 1 LIMIT 20"""
    find = "SELECT id, setting FROM textbook.slots WHERE label = %s || '-v' AND role = %s"
    ids = [connection.execute(find, slot).fetchone() for slot in slots]
    _race(connection, "best_fillers", _each(ours, slots), _each(theirs, ids), len(slots))

    words = connection.execute(
        "SELECT label, id FROM items JOIN textbook.words ON label = filler || '-n'"
        " WHERE slot = 1 ORDER BY id LIMIT 4"
    ).fetchall()
    ours = "SELECT word || '-' || pos, score FROM thematicfit.neighbours({0})"
    theirs = """
        SELECT label, dot / norm / (SELECT norm FROM textbook.norms WHERE word = {1}) FROM (
            SELECT b.word, sum(a.weight::float8 * b.weight) AS dot
            FROM textbook.word_features a JOIN textbook.word_features b USING (feature)
            WHERE a.setting = 2 AND a.word = {1} AND b.setting = 2 AND b.word <> {1} GROUP BY 1
        ) dots JOIN textbook.norms USING (word) JOIN textbook.words ON id = word
        ORDER BY 2 DESC, 1 LIMIT 20"""
    _race(connection, "neighbours", _each(ours, words), _each(theirs, words), len(words))


def unstored(connection: psycopg.Connection) -> None:
    """Both sides sum and rank the prototype; its last weight shows that they agree."""
    n_slots = connection.execute(f"SELECT count(*) FROM {_SLOTS.format(100)}").fetchone()[0]
    for job, k, our_setting, their_setting in (
        ("a k that is not stored (30)", 30, "s.setting", "s.setting"),
        ("a setting that is not stored (all)", 50, "2", "2"),
    ):
        slots = f"FROM {_SLOTS.format(100)} {_TEXTBOOK_SLOT}"
        ours = (
            f"SELECT s.id, cardinality(p.weights), p.weights[cardinality(p.weights)] {slots},"
            " thematicfit_store.prototype(thematicfit_store.for_slot(thematicfit_store.new_request("
            f"NULL, 'wo', {k}, 2000, (ARRAY['so', 'prep', 'all'])[{our_setting} + 1]),"
            " i.verb, i.role)) p"
        )
        theirs = (
            f"SELECT s.id, p.* {slots}, LATERAL (SELECT count(*), min(weight)"
            f" FROM textbook.prototype(s.id, {their_setting}, {k})) p"
        )
        _race(connection, job, [ours], [theirs], n_slots, ONE_CORE)


def clients(connection: psycopg.Connection) -> None:
    item = connection.execute("SELECT verb, role, filler FROM items LIMIT 1").fetchone()
    imports = [sys.executable, "-c", "import click, sqlalchemy, psycopg"]
    ours, theirs = (
        min(process(*command).seconds for _ in range(7))
        for command in ([*COMMAND, "score", *item], imports)
    )
    report("a cold `thematicfit score`", f"{ours:9.3f} s   {ours - theirs:+.3f} s over the imports")

    in_sql = query(connection, FIT_MANY.format("all_items"), times=2)
    frame = pd.DataFrame(in_sql.result, columns=["verb", "role", "filler", "score"])
    with thematicfit.connect() as store:
        model = store.model()
        for connections in (1, 2):
            job = f"model.score, {len(frame):,} rows, {connections} at once"
            timed = best_of(lambda n=connections: model.score(frame, connections=n), 2)
            require_same(job, [timed.result["wo"]], [frame["score"]])
            compare(job, timed.seconds, in_sql.seconds, "s", "fit_many")


def _each(template: str, values: list[tuple]) -> list[str]:
    return [template.format(*map(psycopg.sql.quote, row)) for row in values]


def _race(
    connection: psycopg.Connection,
    job: str,
    ours: list[str],
    theirs: list[str],
    calls: int,
    settings: str = "",
) -> None:
    """Time both sides' queries. The textbook gets whichever planner settings suit each best."""
    seconds = [0.0, 0.0]
    for our_query, their_query in zip(ours, theirs, strict=True):
        tries = {
            tuning: query(connection, their_query, f"{tuning}; {settings}", times=1).seconds
            for tuning in textbook.PLANNER_SETTINGS
        }
        sides = ((our_query, settings), (their_query, f"{min(tries, key=tries.get)}; {settings}"))
        # In turns, so that a slow spell of the machine falls on both.
        rounds = [[query(connection, *side, times=1) for side in sides] for _ in range(5)]
        mine, rival = map(min, zip(*rounds, strict=True))
        require_same(job, sorted(mine.result), sorted(rival.result))
        seconds[0] += mine.seconds
        seconds[1] += rival.seconds
    compare(job, *(1000 * total / calls for total in seconds), "ms")
