"""How time and memory grow with the clients, the rows of a batch and the models."""

import re
import statistics
import subprocess
from pathlib import Path

import numpy as np
import psycopg

import thematicfit
from benchmarks import zipf
from benchmarks.timing import compare, peak_server_memory, query, report
from benchmarks.workload import LONG_TABLES, ONE_CORE, fit_many
from thematicfit.store.embedded import EmbeddedServer

_CLIENTS = (1, 4, 16)
_PGBENCH = """\\set i random(1, {n_items})
SELECT thematicfit.{function}(verb, role, filler) FROM numbered_items WHERE i = :i
"""
_LONG_TABLE = """
CREATE UNLOGGED TABLE long_table AS
WITH numbered AS (SELECT row_number() OVER () - 1 AS i, count(*) OVER () AS n, * FROM all_items)
SELECT a.verb, a.role, b.filler FROM generate_series(1, {n_rows}) g
JOIN numbered a ON a.i = abs(hashint4(g)::bigint) % (SELECT max(n) FROM numbered)
JOIN numbered b ON b.i = abs(hashint4(-g)::bigint) % (SELECT max(n) FROM numbered);
ANALYZE long_table
"""
_ARRAYS = """(
    SELECT array_agg(verb {0}) AS v, array_agg(role {0}) AS r, array_agg(filler {0}) AS f
    FROM long_table {1} OFFSET 0
) batch"""
_WHOLE, _BY_VERB = _ARRAYS.format("", ""), _ARRAYS.format("ORDER BY role, filler", "GROUP BY verb")
# n = 1 saves time, and holds as many rows.
_SCORES = "SELECT count(score) FROM {}, thematicfit.fit_many(v, r, f, n => 1)"
_LONG_BATCHES = {
    "fit_many, a call a verb": _SCORES.format(_BY_VERB),
    "fit_many, one call": _SCORES.format(_WHOLE),
    "its arrays alone": f"SELECT cardinality(v), cardinality(r), cardinality(f) FROM {_WHOLE}",
}
_TUNED = "SELECT name, boot_val FROM pg_settings WHERE name = ANY (%s)"
_SPEED_SETTINGS = [
    "shared_buffers",
    "work_mem",
    "maintenance_work_mem",
    "max_wal_size",
    "wal_buffers",
    "checkpoint_timeout",
    "random_page_cost",
    "jit",
]


def _timings(connection: psycopg.Connection) -> dict[str, float]:
    a_row = "SELECT thematicfit.{}(verb, role, filler) FROM scattered"
    texts = {"fit_many": fit_many("items"), **{f: a_row.format(f) for f in ("fit", "judge")}}
    return {job: query(connection, text, ONE_CORE).seconds for job, text in texts.items()}


def many_models(connection: psycopg.Connection, scratch: Path, n_models: int = 50) -> None:
    alone = _timings(connection)
    with thematicfit.connect() as store:
        store.load("filler", zipf.write_counts(scratch / "filler", 30_000))
        for i in range(n_models - len(store.models())):
            store.build(f"filler{i}", corpus="filler", min_count=1, plausibility=False)
    for job, seconds in _timings(connection).items():
        compare(f"{job} among {n_models} models", seconds, alone[job], "s", "alone")


def _pgbench(server: EmbeddedServer, script: Path, clients: int) -> tuple[float, float]:
    """Calls a second in the first 3 s, while connections are new to the buffers, and after them."""
    options = ["-n", "-M", "prepared", "-T", "13", "-P", "3", "-c", str(clients)]
    command = [server.program("pgbench"), *options, "-f", script, server.start()]
    progress = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    first, *later = map(float, re.findall(r"([\d.]+) tps", progress))
    return first, statistics.mean(later)


def many_clients(connection: psycopg.Connection, server: EmbeddedServer, scratch: Path) -> None:
    """The mean of several rounds, so that the machine's swings fall on each number of clients."""
    created = connection.execute(
        "CREATE TABLE numbered_items AS SELECT row_number() OVER () AS i, * FROM items"
    )
    connection.execute("CREATE INDEX ON numbered_items (i); ANALYZE numbered_items")
    script = scratch / "pgbench.sql"
    for function in ("fit", "judge"):
        script.write_text(_PGBENCH.format(n_items=created.rowcount, function=function))
        connection.execute(f"SELECT thematicfit.{function}(verb, role, filler) FROM items")
        rounds = [[_pgbench(server, script, clients) for clients in _CLIENTS] for _ in range(4)]
        rates = dict(zip(_CLIENTS, np.mean(rounds, axis=0), strict=True))
        for clients, (first, later) in rates.items():
            figures = f"{later:9,.0f} calls a second; {first:,.0f} in the first 3 s"
            report(f"{function} under pgbench, {clients} at once", figures)
        first, later = rates[16] / rates[4]
        report("  16 clients against 4", f"{later:9.0%}; {first:.0%} in the first 3 s")
    connection.execute("DROP TABLE numbered_items")


def long_batches(connection: psycopg.Connection, server: EmbeddedServer) -> None:
    """The memory of the server's process for a long table."""
    for n_rows in LONG_TABLES:
        connection.execute(_LONG_TABLE.format(n_rows=n_rows))
        for job, text in _LONG_BATCHES.items():
            report(f"{n_rows:,} rows, {job}", peak_server_memory(server.start(), text).cost())
        connection.execute("DROP TABLE long_table")


def default_settings(server: EmbeddedServer) -> None:
    """The same jobs on the tuned server, then with PostgreSQL's own defaults, then restored."""

    def timings() -> dict[str, float]:
        with psycopg.connect(server.start(), autocommit=True) as connection:
            return _timings(connection)

    def restart(statements: list[str]) -> None:
        with psycopg.connect(server.start(), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)
        server.stop()

    tuned = timings()
    with psycopg.connect(server.start()) as connection:
        defaults = connection.execute(_TUNED, [_SPEED_SETTINGS]).fetchall()
    restart([f"ALTER SYSTEM SET {name} = '{value}'" for name, value in defaults])
    for job, seconds in timings().items():
        compare(f"{job}, default server settings", seconds, tuned[job], "s", "tuned")
    restart(["ALTER SYSTEM RESET ALL"])
