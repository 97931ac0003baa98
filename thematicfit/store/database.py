"""Connections and transactions, with the server's errors turned into ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.exc import DBAPIError

from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.store import schema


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
        if self._target is None:
            from thematicfit.store.embedded import EmbeddedServer

            url = EmbeddedServer().start()
        else:
            url = self._target
        # libpq reads the URL, so that whatever psql accepts works here too.
        options = {"application_name": "thematicfit", **parse_url(url), "client_encoding": "utf8"}
        return create_engine("postgresql+psycopg://", connect_args=options, pool_pre_ping=True)

    def describe(self) -> str:
        """The server, without any password."""
        if self.is_embedded:
            return "embedded server"
        with self.connect() as connection:
            info = driver(connection).info
            return f"{info.host}:{info.port}/{info.dbname}"

    @contextmanager
    def connect(self, **options: str | bool) -> Iterator[Connection]:
        """A bare connection, whatever the state of the schema."""
        try:
            with self.engine.connect() as connection:
                yield connection.execution_options(**options)  # type: ignore[call-overload]
        except DBAPIError as error:
            raise _translate(error.orig) from None
        except psycopg.Error as error:
            raise _translate(error) from None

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
        with self.connect(isolation_level="READ COMMITTED") as writer, writer.begin():
            yield writer

    def upgrade(self, *, refresh: bool = True) -> None:
        with self.connect(isolation_level="READ COMMITTED") as connection, connection.begin():
            schema.upgrade(connection, refresh=refresh)

    def close(self) -> None:
        if "engine" in self.__dict__ and not isinstance(self._target, Engine):
            self.engine.dispose()

    def _check_schema(self, *, install: bool) -> None:
        if self._checked:
            return
        with self.connect() as connection:
            version = schema.installed_version(connection)
        schema.refuse_newer(version)
        if version is None and not install:
            raise EmptyDatabaseError
        if version != schema.SCHEMA_VERSION:
            if version is not None and not self.is_embedded:
                raise ThematicFitError(
                    f"The database's schema (version {version}) is older than this thematicfit "
                    f"(version {schema.SCHEMA_VERSION}). "
                    "Its owner can run `thematicfit db upgrade`."
                )
            self.upgrade(refresh=False)
        self._checked = True


def driver(connection: Connection) -> psycopg.Connection:
    """The psycopg connection underneath, for COPY and binary results."""
    raw = connection.connection.driver_connection
    assert isinstance(raw, psycopg.Connection)
    return raw


def parse_url(url: str) -> dict[str, str]:
    """libpq's connection options. Its own errors quote the URL, password and all; ours do not."""
    malformed = UsageError(
        "The database URL is not valid. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with any @, / or % in the password as %40, %2F or %25."
    )
    try:
        parsed = conninfo_to_dict(url.replace("postgresql+psycopg://", "postgresql://", 1))
    except psycopg.Error:
        raise malformed from None
    options = {key: str(value) for key, value in parsed.items()}
    # An unescaped password spills into these, from where it would reach error messages.
    spilled = "@" in options.get("host", "") + options.get("dbname", "")
    if spilled or options.get("port", "").strip("0123456789,"):
        raise malformed
    return options


def _translate(error: BaseException | None) -> ThematicFitError:
    if not isinstance(error, psycopg.Error) or error.sqlstate is None:
        reason = " ".join(str(error).split())
        if isinstance(error, psycopg.DataError):
            return UsageError(f"{reason}.")
        return ThematicFitError(f"The database cannot be reached: {reason}")
    message = " ".join(filter(None, [error.diag.message_primary, error.diag.message_hint]))
    if isinstance(error, psycopg.errors.InvalidParameterValue):
        return UsageError(message)
    if isinstance(error, psycopg.errors.ObjectNotInPrerequisiteState):
        return ThematicFitError(message)
    return ThematicFitError(f"The database refused: {message}")
