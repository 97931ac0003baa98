"""Each job beside textbook SQL, on one corpus and one server."""

from pathlib import Path

import psycopg

from benchmarks import textbook
from benchmarks.timing import (
    COMMAND,
    compare,
    load_and_build,
    process,
    query,
    require_same,
    stored_bytes,
)
from benchmarks.workload import ONE_CORE, fit_many
from benchmarks.zipf import RELATIONS

_FIT = "SELECT verb, role, filler, {}.fit(verb, role, filler) FROM {}"
_SLOTS = "(SELECT DISTINCT verb, role FROM items WHERE slot <= {}) i"
_TEXTBOOK_SLOT = "JOIN textbook.slots s ON (s.label, s.role) = (i.verb || '-v', i.role)"


def race(connection: psycopg.Connection, files: list[Path]) -> None:
    build(connection, [file for file in files if file.name.partition(".")[0] in RELATIONS])
    for job in (batches, searches, unstored):
        job(connection)
    connection.execute("DROP SCHEMA textbook CASCADE")


def build(connection: psycopg.Connection, files: list[Path]) -> None:
    """Both sides get the six relations that WO needs, and neither rates plausibility."""
    before = stored_bytes(connection, "thematicfit_store")
    ours = load_and_build("plain", files, "--no-plausibility")
    size = stored_bytes(connection, "thematicfit_store") - before
    for kind in ("model", "corpus"):
        process(*COMMAND, "drop", kind, "plain", "--yes")
    their_seconds, their_size = textbook.build(connection, files, sample=0.02)
    compare("load and build", sum(step.seconds for step in ours), their_seconds, "s")
    compare("  disk", size / 1e9, their_size / 1e9, "GB")
    textbook.store_prototypes(connection)


def batches(connection: psycopg.Connection) -> None:
    for table in ("items", "scattered"):
        (n_items,) = connection.execute(f"SELECT count(*) FROM {table}").fetchone()
        joined = (
            f"SELECT i.verb, i.role, i.filler, score FROM {table} i {_TEXTBOOK_SLOT}"
            " JOIN textbook.words w ON w.label = i.filler || '-n',"
            " textbook.wo(s.id, s.setting, w.id)"
        )
        for job, ours, theirs in (
            ("fit_many", fit_many(table), joined),
            ("fit", _FIT.format("thematicfit", table), _FIT.format("textbook", table)),
        ):
            _race(connection, f"{job}, {table}, one core", [ours], [theirs], n_items, ONE_CORE)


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
    unhidden = "SET thematicfit.all_words = on"
    _race(connection, "best_fillers", _each(ours, slots), _each(theirs, ids), len(slots), unhidden)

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
    _race(connection, "neighbours", _each(ours, words), _each(theirs, words), len(words), unhidden)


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
        rounds = [[query(connection, *side, times=1) for side in sides] for _ in range(3)]
        mine, rival = map(min, zip(*rounds, strict=True))
        require_same(job, sorted(mine.result), sorted(rival.result))
        seconds[0] += mine.seconds
        seconds[1] += rival.seconds
    compare(job, *(1000 * total / calls for total in seconds), "ms")
