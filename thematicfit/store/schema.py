"""Installs and upgrades the schema: tables by Alembic, then today's views and functions."""

import io
from pathlib import Path

from sqlalchemy import Connection, text

from thematicfit.errors import ThematicFitError

# Raise this with every released change to sql/ or migrations/.
SCHEMA_VERSION = 1

_PACKAGE = Path(__file__).parents[1]
# A wheel holds sql/ and migrations/ inside the package, a checkout beside it.
SCRIPTS = _PACKAGE if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent

_CREATE_SCHEMAS = """\
CREATE SCHEMA IF NOT EXISTS thematicfit;
CREATE SCHEMA IF NOT EXISTS thematicfit_store;
"""
_RECORD_VERSION = f"""\
INSERT INTO thematicfit_store.schema_version (version) VALUES ({SCHEMA_VERSION})
ON CONFLICT (only_row) DO UPDATE SET version = excluded.version;
"""


def installed_version(connection: Connection) -> int | None:
    """The database's schema version, or None if it has no schema."""
    exists = text(
        "SELECT EXISTS (SELECT FROM pg_tables"
        " WHERE schemaname = 'thematicfit_store' AND tablename = 'schema_version')"
    )
    if not connection.scalar(exists):
        return None
    return int(connection.scalar(text("SELECT version FROM thematicfit_store.schema_version")))


def refuse_newer(version: int | None) -> None:
    if version is not None and version > SCHEMA_VERSION:
        raise ThematicFitError(
            f"The database's schema (version {version}) is newer than this thematicfit "
            f"(version {SCHEMA_VERSION}). Upgrade the thematicfit package."
        )


def upgrade(connection: Connection, *, refresh: bool) -> None:
    """Bring the schema up to date. With `refresh`, rewrite views and functions even if it is."""
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('thematicfit schema'))"))
    version = installed_version(connection)
    refuse_newer(version)
    if version == SCHEMA_VERSION and not refresh:
        return
    _check_server(connection)
    _run(connection, _CREATE_SCHEMAS)
    _migrate(connection)
    _run(connection, _definitions())


def _check_server(connection: Connection) -> None:
    release, encoding, has_icu = connection.execute(
        text(
            "SELECT current_setting('server_version_num')::integer / 10000,"
            " current_setting('server_encoding'), to_regcollation('\"und-x-icu\"') IS NOT NULL"
        )
    ).one()
    if release < 15:
        raise ThematicFitError(f"This server runs PostgreSQL {release}. Use 15 or later.")
    if encoding != "UTF8":
        raise ThematicFitError(
            f"This database's encoding is {encoding}. Create one with ENCODING 'UTF8'."
        )
    if not has_icu:
        raise ThematicFitError("This PostgreSQL was built without ICU. Use a build that has it.")


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(stdout=io.StringIO(), attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS / "migrations").replace("%", "%%"))
    command.upgrade(config, "head")


def _definitions() -> str:
    scripts = sorted((SCRIPTS / "sql").glob("*.sql"))
    return "\n".join([*(script.read_text(encoding="utf-8") for script in scripts), _RECORD_VERSION])


def _run(connection: Connection, script: str) -> None:
    connection.exec_driver_sql(script, execution_options={"no_parameters": True})
