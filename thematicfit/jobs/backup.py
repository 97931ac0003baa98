"""The jobs that dump a whole database to a file, and restore it."""

import shutil
from pathlib import Path

import psycopg
from sqlalchemy import text

from thematicfit.errors import InputError, ThematicFitError, UsageError
from thematicfit.progress import log, progress
from thematicfit.store import catalogue, schema, urls
from thematicfit.store.database import Database, EmptyDatabaseError, driver
from thematicfit.store.pg_tools import ToolError, Tools
from thematicfit.store.restore import Restore
from thematicfit.store.transfer.files import drafts, user_path

_MAGIC = b"PGDMP\x01"
# The byte after it is the version of pg_dump's format. Each needs this PostgreSQL to be read.
_FIRST_TO_READ = {15: 16, 16: 17}

_SOME_CONTENT = r"""
SELECT nspname FROM pg_namespace n
WHERE nspname !~ '^(pg_|information_schema$)' AND (nspname <> 'public' OR EXISTS (
    SELECT FROM pg_depend d
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid = n.oid
      AND classid IN ('pg_class'::regclass, 'pg_proc'::regclass, 'pg_type'::regclass)
      AND objid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')))  -- not an extension's
ORDER BY 1
"""


def dump(database: Database, path: str | Path, *, replace: bool = False) -> None:
    if path in ("-", Path("-")):
        raise UsageError("Name a file. A dump is not written to standard output.")
    path = user_path(path)
    with database.connect("AUTOCOMMIT") as connection:
        if schema.installed_version(connection) is None:
            raise EmptyDatabaseError
        _refuse_shared_sessions(driver(connection))
    tools = Tools.for_database(database)
    options = ["--format=custom", "--compress=1", "--no-password", f"--role={tools.role}"]
    try:
        with drafts([path], replace=replace) as (draft,), progress("Dumping"):
            draft.touch(mode=0o600)  # it holds everybody's private runs and ratings
            with draft.open("wb") as file, tools.output_of("pg_dump", *options) as output:
                shutil.copyfileobj(output, file)
    except ToolError as error:
        raise ThematicFitError(
            f"Nothing was dumped: {error}. A dump needs a login that may read every table, "
            "such as the database's owner or a superuser."
        ) from None
    log.info("Dumped the database to %s (%.0f MB).", path, path.stat().st_size / 2**20)


def restore(database: Database, path: str | Path, *, replace: bool = False) -> None:
    path = user_path(path).absolute()
    tools = Tools.for_database(database, _version_to_read(path))
    with database.connect("AUTOCOMMIT") as connection:
        taken = ", ".join(connection.scalars(text(_SOME_CONTENT)))
    if taken and not replace:
        raise ThematicFitError(
            f"The database is not empty: it has the schemas {taken}. Name an empty one with --db, "
            "or give --replace to overwrite what thematicfit keeps in this one."
        )
    try:
        with progress("Restoring"):
            Restore(tools, path, replace).run()
    except ToolError as error:
        raise ThematicFitError(f"Nothing was restored from {path}: {error}.") from None

    database.forget_schema()
    for kind in catalogue.TABLES:
        catalogue.tidy(database, kind)
    log.info("Restored %s.", path)
    with database.connect("AUTOCOMMIT") as connection:
        version = schema.installed_version(connection) or 0
    upgrades_itself = database.is_embedded and version < schema.SCHEMA_VERSION
    if version != schema.SCHEMA_VERSION and not upgrades_itself:
        log.warning("%s", schema.mismatch(version))


def _version_to_read(path: Path) -> int:
    """The oldest PostgreSQL whose pg_restore can read the file, or 0 if any will do."""
    try:
        with path.open("rb") as file:
            start = file.read(len(_MAGIC) + 1)
    except OSError as error:
        remedy = "Name a file that `thematicfit db dump` wrote."
        raise InputError(str(path), None, error.strerror or str(error), remedy) from error
    if start[:-1] != _MAGIC:
        cause = "this is not a file that `thematicfit db dump` or `pg_dump --format custom` wrote"
        remedy = "An exported model or corpus is read by `thematicfit import`."
        raise InputError(str(path), None, cause, remedy)
    return _FIRST_TO_READ.get(start[-1], 0)


def _refuse_shared_sessions(first: psycopg.Connection) -> None:
    """pg_dump leaves settings and prepared statements behind, which would harm other clients."""
    ask = "SELECT pg_backend_pid()"
    sessions = {first.execute(ask).fetchone() for _ in range(2)}
    if sessions == {(first.info.backend_pid,)}:
        return  # there is no pooler in between
    with psycopg.connect(urls.of_connection(first), autocommit=True) as second:
        is_shared = len(sessions) > 1 or second.execute(ask).fetchone() in sessions
    if is_shared:
        raise ThematicFitError(
            "A dump needs a session of its own, and this URL leads to a pooler that shares them, "
            "such as PgBouncer in transaction mode. Name the server itself with --db URL."
        )
