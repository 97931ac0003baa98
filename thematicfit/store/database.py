"""Connections and transactions, with the server's errors turned into ours."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import psycopg
from sqlalchemy import Connection, Engine, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.progress import log
from thematicfit.store import refusals, schema, urls

CONNECT_SECONDS = 15

# Left alone, a server keeps a dead client's locks until its statement ends, and those of a
# machine that has vanished for two hours. A server on Windows cannot check during a statement.
_WATCH_CLIENT = text(
    "SELECT set_config('tcp_keepalives_idle', '60', true),"
    " set_config('tcp_keepalives_interval', '10', true),"
    " set_config('tcp_keepalives_count', '6', true),"
    " CASE WHEN version() !~* 'windows|visual c|mingw'"
    " THEN set_config('client_connection_check_interval', '500', true) END"
)


class EmptyDatabaseError(ThematicFitError):
    def __init__(self) -> None:
        super().__init__(
            "This database holds no corpus or model yet. "
            "Run `thematicfit demo`, or `thematicfit load` and `thematicfit build`."
        )


class Database:
    """A server named by a URL or an engine, or else the embedded one, started on first use."""

    def __init__(self, target: str | Engine | None = None) -> None:
        self.is_embedded = target is None
        self._target = target
        self._checked = False

    @cached_property
    def engine(self) -> Engine:
        if isinstance(self._target, Engine):
            if self._target.driver != "psycopg":
                raise UsageError("The engine must use psycopg 3: postgresql+psycopg://...")
            return self._target
        if self._target is not None:
            return _new_engine(urls.settings(self._target))

        from thematicfit.store.embedded import EmbeddedServer

        server, engine = EmbeddedServer(), _new_engine({})

        # For each connection, so that an open notebook outlasts `db stop` or a crash.
        @event.listens_for(engine, "do_connect")
        def start(_dialect: Any, _record: Any, _arguments: Any, settings: dict[str, Any]) -> None:
            settings.update(urls.settings(server.start()))

        return engine

    def describe(self) -> str:
        """The server, without any password."""
        if self.is_embedded:
            return "embedded server"
        with self.connect() as connection:
            info = driver(connection).info
            return f"{info.host}:{info.port}/{info.dbname}"

    @contextmanager
    def connect(self, *, writes: bool = False, **options: str | bool) -> Iterator[Connection]:
        """A bare connection, whatever the state of the schema."""
        login = None
        try:
            with self.engine.connect() as connection:
                raw = driver(connection)
                login = raw.info.user
                # After a read, SQLAlchemy leaves READ WRITE, which overrides a read-only login.
                raw.read_only = raw.read_only or None
                yield connection.execution_options(**options)
        except DBAPIError as error:
            # Curators write by calling functions, maintainers by changing tables.
            writer = "curator" if (error.statement or "").startswith("SELECT") else "maintainer"
            raise refusals.translate(error.orig, login, writer if writes else "reader") from None
        except psycopg.Error as error:
            raise refusals.translate(error, login, "maintainer" if writes else "reader") from None
        except UnicodeEncodeError as error:
            raise UsageError(f"{error.object[:80]!a} is not valid {error.encoding} text.") from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One read-only snapshot, so that a replace under way never gives a mixed answer."""
        self._check_schema(install=False)
        with self.connect(isolation_level="REPEATABLE READ", postgresql_readonly=True) as reader:
            yield reader

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, committed if the block ends without an error."""
        self._check_schema(install=True)
        # Read committed: whoever waited for a lock must see what its holder wrote.
        with self.connect(writes=True, isolation_level="READ COMMITTED") as writer, writer.begin():
            writer.execute(_WATCH_CLIENT)
            try:
                yield writer
            except psycopg.Error:
                if driver(writer).broken:  # during COPY; a rollback's error would hide the cause
                    writer.invalidate()
                raise

    def upgrade(self, *, refresh: bool = True) -> None:
        from thematicfit.store.upgrade import upgrade

        with self.connect(isolation_level="READ COMMITTED") as connection:
            upgrade(connection, refresh=refresh)

    def close(self) -> None:
        if "engine" in self.__dict__ and not isinstance(self._target, Engine):
            self.engine.dispose()

    def _check_schema(self, *, install: bool) -> None:
        if self._checked:
            return
        with self.connect(isolation_level="AUTOCOMMIT") as connection:
            version = schema.installed_version(connection)
        if version is None:
            if not install:
                raise EmptyDatabaseError
            self.upgrade(refresh=False)
        elif version < schema.SCHEMA_VERSION and self.is_embedded:
            log.warning("Upgrading the embedded server's schema from version %s.", version)
            self.upgrade(refresh=False)
        elif version != schema.SCHEMA_VERSION:
            raise schema.mismatch(version)
        self._checked = True


def driver(connection: Connection) -> psycopg.Connection:
    """The psycopg connection underneath, for COPY and binary results."""
    raw = connection.connection.driver_connection
    assert isinstance(raw, psycopg.Connection)
    return raw


def _new_engine(settings: dict[str, str]) -> Engine:
    defaults = {
        "fallback_application_name": "thematicfit",
        "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", str(CONNECT_SECONDS)),
    }
    # The password is kept out of the engine's URL, which logs and reprs show.
    return create_engine(
        "postgresql+psycopg://",
        connect_args={**defaults, **settings, "client_encoding": "utf8"},
        pool_pre_ping=True,
        max_overflow=-1,
    )
