"""The baseline: the same model in plain SQL, on the same server."""

import time
from pathlib import Path

import psycopg
from xopen import xopen

from benchmarks.timing import stored_bytes

SCRIPTS = Path(__file__).parent
# Each timed query runs under all of these, and the best time counts.
PLANNER_SETTINGS = [
    "",
    "SET enable_mergejoin = off",
    "SET enable_mergejoin = off; SET enable_bitmapscan = off; SET random_page_cost = 1",
    "SET enable_mergejoin = off; SET enable_bitmapscan = off; SET enable_seqscan = off",
]
_STORE_PROTOTYPES = """
INSERT INTO textbook.prototype_features
SELECT s.id, p.* FROM textbook.slots s, textbook.prototype(s.id, s.setting, 50) p
WHERE s.id = ANY (%s)
"""
_QUERIED = ", ".join(
    f"textbook.{name}"
    for name in ("words", "nouns", "norms", "slots", "filler_rankings", "word_features")
)


def build(connection: psycopg.Connection, files: list[Path], sample: float) -> tuple[float, float]:
    """Load and build. Returns seconds and bytes, with prototypes scaled up from a sample."""
    began = time.perf_counter()
    connection.execute(
        "SET work_mem = '1GB'; SET maintenance_work_mem = '1GB'; SET temp_buffers = '1GB';"
        "CREATE SCHEMA textbook; CREATE TEMPORARY TABLE raw"
        ' (head text COLLATE "C", relation text COLLATE "C", dependent text COLLATE "C",'
        " count float8)"
    )
    for file in files:
        with (
            xopen(file, "rb") as text,
            connection.cursor().copy("COPY raw FROM STDIN (HEADER)") as copy,
        ):
            while block := text.read(1 << 20):
                copy.write(block)
    for script in sorted(SCRIPTS.glob("*.sql")):
        connection.execute(script.read_text())
    connection.execute(f"VACUUM ANALYZE {_QUERIED}")
    seconds, size = time.perf_counter() - began, stored_bytes(connection, "textbook")

    slots = [
        slot
        for (slot,) in connection.execute("SELECT id FROM textbook.slots ORDER BY md5(id::text)")
    ]
    chosen = slots[: max(round(sample * len(slots)), 1)]
    began = time.perf_counter()
    connection.execute("SET enable_seqscan = off; SET enable_bitmapscan = off")
    connection.execute(_STORE_PROTOTYPES, [chosen])
    connection.execute("RESET ALL")
    connection.execute(
        "CREATE UNIQUE INDEX ON textbook.prototype_features (slot, rank) INCLUDE (feature)"
    )
    scale = len(slots) / len(chosen)
    seconds += scale * (time.perf_counter() - began)
    return seconds, size + scale * (stored_bytes(connection, "textbook") - size)


def store_prototypes(connection: psycopg.Connection) -> None:
    """Add the prototypes that the timed items need and the sample lacks."""
    missing = connection.execute(
        "SELECT DISTINCT s.id FROM (TABLE items UNION TABLE scattered) i"
        " JOIN textbook.slots s ON (s.label, s.role) = (i.verb || '-v', i.role)"
        " EXCEPT SELECT slot FROM textbook.prototype_features"
    )
    connection.execute(_STORE_PROTOTYPES, [[slot for (slot,) in missing]])
    connection.execute("VACUUM ANALYZE textbook.prototype_features")
