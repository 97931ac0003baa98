"""The job that gives the room of deleted rows back to the system."""

import time

from sqlalchemy import Connection, text

from thematicfit.errors import ThematicFitError
from thematicfit.progress import log, progress
from thematicfit.store.access import require_owner
from thematicfit.store.catalogue import STORE
from thematicfit.store.database import Database, driver

PATIENCE = 30.0  # seconds, for tables that are in use

# The smallest first: each rewrite needs room for a copy, and frees some for the next.
_TABLES = f"""
SELECT oid::regclass::text FROM pg_class
WHERE relnamespace = '{STORE}'::regnamespace AND relkind = 'r' ORDER BY pg_total_relation_size(oid)
"""
_SIZE = text("SELECT pg_database_size(current_database())")
_FILE = text("SELECT pg_relation_filenode(CAST(:table AS regclass))")
_OLDER_TRANSACTIONS = """
SELECT format('%s (pid %s)', usename, pid) FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
  AND age(backend_xmin) > age(CAST(:began AS xid8)::xid)
"""


def compact(database: Database) -> None:
    with database.reading() as connection:
        require_owner(connection, "compact")
        tables = list(connection.scalars(text(_TABLES)))
        before = connection.execute(_SIZE).scalar_one()
        began = connection.scalar(text("SELECT pg_snapshot_xmax(pg_current_snapshot())::text"))

    # VACUUM runs outside any transaction, so the watch is set for the session.
    watch = database.watch_client.replace("SET LOCAL", "SET")
    with database.connect("AUTOCOMMIT") as connection, progress("Compacting"):
        driver(connection).execute(watch)
        busy = _rewrite_all(connection, tables)
        older = ", ".join(connection.scalars(text(_OLDER_TRANSACTIONS), {"began": began}))
        after = connection.execute(_SIZE).scalar_one()
    database.trim_wal(wait=True)

    log.info("The database took %.0f MB, and now takes %.0f MB.", before / 2**20, after / 2**20)
    if busy:
        raise ThematicFitError(
            f"Open transactions kept these tables from being compacted: {', '.join(busy)}. "
            "Run `thematicfit db compact` again when they have ended."
        )
    if older:
        log.warning(
            "Rows that the open transactions of %s can still see were kept. "
            "Run `thematicfit db compact` again when they have ended.",
            older,
        )


def _rewrite_all(connection: Connection, tables: list[str]) -> list[str]:
    """Returns the tables that stayed in use."""
    busy = [table for table in tables if not _rewrite(connection, table)]
    deadline = time.monotonic() + PATIENCE
    while busy and time.monotonic() < deadline:
        time.sleep(0.1)
        busy = [table for table in busy if not _rewrite(connection, table)]
    return busy


def _rewrite(connection: Connection, table: str) -> bool:
    """False if the table is in use. If we waited for it, all readers would queue behind us."""
    file = connection.scalar(_FILE, {"table": table})
    connection.execute(text(f"VACUUM (FULL, SKIP_LOCKED) {table}"))
    if connection.scalar(_FILE, {"table": table}) == file:
        return False
    # The new file has no visibility map, which index-only scans need.
    connection.execute(text(f"VACUUM (SKIP_LOCKED) {table}"))
    return True
