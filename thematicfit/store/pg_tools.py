"""pg_dump, pg_restore and psql, in a version that suits the server, and logged in as we are."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryFile
from typing import IO, Self

from thematicfit.errors import ThematicFitError
from thematicfit.store import urls
from thematicfit.store.database import Database, driver
from thematicfit.store.embedded import EmbeddedServer, binaries

# As psql prints it, in any language. The classes 00 and 01 are notices and warnings.
_SERVER_ERROR = re.compile(r"^[^:\n]+: +(?!0[01])([0-9A-Z]{5}): (.*)", re.MULTILINE)


class ToolError(ThematicFitError):
    """A program failed. The message is the server's error, or else what the program said last."""

    def __init__(self, said: str) -> None:
        last_words = " ".join(" ".join(said.splitlines()[-3:]).split()) or "it was killed"
        errors: list[tuple[str, str]] = _SERVER_ERROR.findall(said)
        self.sqlstate, message = errors[-1] if errors else ("", last_words)
        super().__init__(message.rstrip("."))


@dataclass(frozen=True)
class Tools:
    folder: Path
    server_major: int
    role: str  # which an engine's hook may have changed from the login
    watch_client: str
    conninfo: str = field(repr=False)

    @classmethod
    def for_database(cls, database: Database, at_least: int = 0) -> Self:
        with database.connect("AUTOCOMMIT") as connection:
            raw = driver(connection)
            major, conninfo = raw.info.server_version // 10000, urls.of_connection(raw)
            ((role,),) = raw.execute("SELECT current_user")
        if database.is_embedded and major >= at_least:
            folder = EmbeddedServer().program("pg_dump").parent
        else:
            folder = binaries.backup_tools(max(major, at_least))
        return cls(folder, major, role, database.watch_client, conninfo)

    @contextmanager
    def output_of(self, name: str, *arguments: str | Path) -> Iterator[IO[bytes]]:
        """The program's output, to be read to its end. If we are killed, its pipe breaks."""
        with self._running(name, arguments, stdin=DEVNULL, stdout=PIPE) as process:
            assert process.stdout
            yield process.stdout

    @contextmanager
    def psql(self, errors: list[str] | None = None) -> Iterator[IO[bytes]]:
        """psql's input. Errors that the script lets it pass over are added to `errors`."""
        options = (
            "--no-psqlrc",
            "--no-password",
            "--quiet",
            "--set=ON_ERROR_STOP=on",
            "--set=VERBOSITY=verbose",
        )
        with self._running("psql", options, errors, stdin=PIPE, stdout=DEVNULL) as process:
            assert process.stdin
            with suppress(BrokenPipeError), process.stdin:  # its exit code tells why it left
                yield process.stdin

    @contextmanager
    def _running(
        self,
        name: str,
        arguments: tuple[str | Path, ...],
        errors: list[str] | None = None,
        *,
        stdin: int,
        stdout: int,
    ) -> Iterator[subprocess.Popen[bytes]]:
        command, environment = [self.folder / name, *arguments], urls.environment(self.conninfo)
        with TemporaryFile("w+", errors="replace") as stderr:
            with subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment
            ) as process:
                try:
                    yield process
                except BaseException:
                    process.kill()
                    raise
            stderr.seek(0)
            said = stderr.read()
        if process.returncode:
            raise ToolError(said)
        if errors is not None:
            errors += (message for _, message in _SERVER_ERROR.findall(said))
