"""Today's functions beside those of release 0.1.0, which builds its own model of the same files."""

import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.sql import quote

from benchmarks.timing import compare, process, query, require_same
from benchmarks.workload import BATCH, ONE_CORE, fit_many

_COMMIT = "2510b86"
_NOUN_RANKS = (1, 10, 100, 1000, 5000)  # by frequency
_SLOTS = 12
_TOP = "SELECT filler, score FROM thematicfit.best_fillers({}, {}, {}, measure => {})"
# A view's query only finds a noun's rows and scores none, which favours it.
_FILLED = "SELECT verb, role, count FROM thematicfit.filler_rankings WHERE filler = {0}"
_TRIPLES = """
SELECT count FROM thematicfit.triples WHERE dependent = {0} AND dependent_pos = 'n'
UNION ALL
SELECT count FROM thematicfit.triples
WHERE head = {0} AND head_pos = 'n' AND NOT (relation = 'conj' AND dependent = head)"""


@contextmanager
def installed(url: str) -> Iterator[tuple[list[str], str]]:
    """Release 0.1.0, from this clone's history: its command, and its database on this server."""
    with TemporaryDirectory() as folder, psycopg.connect(url, autocommit=True) as connection:
        programs = Path(folder, "bin")
        uv = [sys.executable, "-m", "uv", "--quiet"]
        source = f"git+{Path(__file__).parents[1].as_uri()}@{_COMMIT}"
        subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
        subprocess.run([*uv, "pip", "install", "--python", programs / "python", source], check=True)
        connection.execute("CREATE DATABASE earlier")
        their_url = make_conninfo(url, dbname="earlier")
        command = ["env", "-u", "PYTHONPATH", f"THEMATICFIT_DB={their_url}"]
        command += [f"THEMATICFIT_CACHE={folder}/cache", str(programs / "thematicfit")]
        process(*command, "db", "upgrade")
        yield command, their_url
        connection.execute("DROP DATABASE earlier WITH (FORCE)")


def race(ours: psycopg.Connection, url: str, files: list[Path]) -> None:
    with (
        installed(url) as (command, their_url),
        psycopg.connect(their_url, autocommit=True) as theirs,
    ):
        process(*command, "load", "bench", *files)
        process(*command, "build", "bench")
        for table in ("items", "scattered"):
            _copy_items(ours, theirs, table)
            _ratings(ours, theirs, table)
        _best_fillers(ours, theirs)
        _lookups_by_noun(ours, theirs)


def _copy_items(ours: psycopg.Connection, theirs: psycopg.Connection, table: str) -> None:
    theirs.execute(f"CREATE TABLE {table} (verb text, role text, filler text)")
    with theirs.cursor().copy(f"COPY {table} FROM STDIN") as copy:
        for row in ours.execute(f"SELECT verb, role, filler FROM {table}"):
            copy.write_row(row)
    theirs.execute(f"ANALYZE {table}")


def _ratings(ours: psycopg.Connection, theirs: psycopg.Connection, table: str) -> None:
    """The two models rate differently, so the check is that ours leaves no more items out."""
    a_row = f"SELECT thematicfit.plausibility(verb, role, filler) FROM {table}"
    judge = f"SELECT plausibility FROM {table}, thematicfit.judge(verb, role, filler)"
    batch = BATCH.format(columns="plausibility", table=table, call="judge_many(v, r, f)")
    for job, our_query, their_query in (
        ("plausibility", a_row, a_row),
        ("judge", judge, a_row),
        ("judge_many", batch, fit_many(table, "plausibility")),
    ):
        sides = ((ours, our_query), (theirs, their_query))
        # In turns, so that a slow spell of the machine falls on both.
        rounds = [[query(*side, ONE_CORE, times=1) for side in sides] for _ in range(5)]
        mine, rival = map(min, zip(*rounds, strict=True))
        rated = [sum(row[-1] is not None for row in side.result) for side in (mine, rival)]
        if rated[0] < 0.99 * rated[1]:
            raise SystemExit(f"{job} rated {rated[0]} items, and the earlier release {rated[1]}.")
        each = [1000 * side.seconds / len(side.result) for side in (mine, rival)]
        compare(f"{job}, {table}, one core", *each, "ms", "0.1.0")


def _best_fillers(ours: psycopg.Connection, theirs: psycopg.Connection) -> None:
    slots = ours.execute("SELECT verb, role FROM scattered LIMIT %s", [_SLOTS]).fetchall()
    for measure in ("wo", "plausibility"):
        times = []
        for slot in slots:
            top, whole = (_TOP.format(*map(quote, (*slot, n, measure))) for n in (20, None))
            mine, rival = query(ours, top, times=2), query(theirs, top, times=2)
            times.append((mine.seconds, rival.seconds))
            require_same("best_fillers", mine.result, ours.execute(whole).fetchall()[:20])
            if measure == "wo":  # the earlier release hides no words
                unhidden = query(ours, top, "SET thematicfit.all_words = on", times=1)
                require_same("best_fillers by wo", unhidden.result, rival.result)
        means = (1000 * statistics.mean(side) for side in zip(*times, strict=True))
        compare(f"best_fillers by {measure}, all cores", *means, "ms", "0.1.0")


def _lookups_by_noun(ours: psycopg.Connection, theirs: psycopg.Connection) -> None:
    commonest = "SELECT word FROM thematicfit.complete_word('', 'n', %s)"
    ranked = enumerate(ours.execute(commonest, [max(_NOUN_RANKS)]).fetchall(), 1)
    nouns = [quote(noun) for rank, (noun,) in ranked if rank in _NOUN_RANKS]
    for function, view in (("best_verbs", _FILLED), ("word_sketch", _TRIPLES)):
        call = f"SELECT * FROM thematicfit.{function}({{}} || '-n')"
        mine = [query(ours, call.format(noun)) for noun in nouns]
        rival = [query(theirs, view.format(noun), times=2) for noun in nouns]
        means = (1000 * statistics.mean(one.seconds for one in side) for side in (mine, rival))
        compare(function, *means, "ms", "0.1.0's view")
    for noun, triples in zip(nouns, rival, strict=True):
        whole = f"SELECT sum(count) FROM thematicfit.word_sketch({noun}, 'n', NULL)"
        total = query(ours, whole, "SET thematicfit.all_words = on", times=1).result
        require_same("word_sketch", total, [[sum(count for (count,) in triples.result)]])
