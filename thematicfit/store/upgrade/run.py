"""Runs the upgrade beside readers, giving way whenever one of them holds what it needs."""

import time

from psycopg.errors import DeadlockDetected, LockNotAvailable
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from thematicfit.errors import ThematicFitError
from thematicfit.progress import log
from thematicfit.store import schema
from thematicfit.store.upgrade.script import script

PATIENCE = 120.0  # seconds
LONGEST_PAUSE = 2.0

_HOLDERS = """
SELECT DISTINCT format('%s (pid %s)', a.usename, a.pid)
FROM pg_locks l
JOIN pg_stat_activity a ON a.pid = l.pid AND a.datid = l.database
JOIN pg_class c ON c.oid = l.relation
WHERE a.datname = current_database() AND a.usename IS NOT NULL
  AND c.relnamespace IN (to_regnamespace('thematicfit'), to_regnamespace('thematicfit_store'))
ORDER BY 1
"""


def upgrade(connection: Connection, *, refresh: bool) -> None:
    """Bring the schema up to date. With `refresh`, rewrite views and functions even if it is."""
    statements = script()
    deadline, pause, told = time.monotonic() + PATIENCE, 0.1, False
    while not _attempt(connection, statements, refresh):
        with connection.begin():
            holders = ", ".join(connection.scalars(text(_HOLDERS))) or "other users"
        if time.monotonic() > deadline:
            raise ThematicFitError(
                f"Nothing was upgraded, because of open transactions of {holders}. "
                "Have them ended, and run `thematicfit db upgrade` again."
            )
        if not told:
            log.warning("Waiting for open transactions of %s. Queries go on meanwhile.", holders)
            told = True
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


def _attempt(connection: Connection, statements: str, refresh: bool) -> bool:
    try:
        with connection.begin():
            schema.lock(connection)
            if refresh or schema.installed_version(connection) != schema.SCHEMA_VERSION:
                connection.exec_driver_sql(statements, execution_options={"no_parameters": True})
    except DBAPIError as error:
        if isinstance(error.orig, LockNotAvailable | DeadlockDetected):
            return False
        raise
    return True
