"""The archive file: a ZIP of a JSON manifest and Arrow tables, ending in its own SHA-256."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile, ZipInfo

import polars as pl
import pyarrow as pa

from thematicfit.errors import InputError
from thematicfit.store.catalogue import TABLES, Kind

# Raise this when a stored value changes its meaning. A new table or column needs no new version.
FORMAT_VERSION = 1
MANIFEST = "thematicfit.json"
TABLE_SUFFIX = ".arrows"
UPGRADE = "Upgrade thematicfit, then run `thematicfit db upgrade`."

_ZIP_MAGIC, _FIRST_NAME_AT, _CHECKSUM_SIZE = b"PK\x03\x04", 30, 64
_EXPORT_AGAIN = "Copy or export it again."


def write(
    path: Path, kind: Kind, entry: Mapping[str, Any], tables: Mapping[str, Iterable[pl.DataFrame]]
) -> None:
    manifest = {
        "format_version": FORMAT_VERSION,
        "written_with": version("thematicfit"),
        "kind": kind,
        "entry": entry,
    }
    with path.open("w+b") as file:
        with ZipFile(file, "w") as members:
            members.writestr(ZipInfo(MANIFEST), json.dumps(manifest, indent=2, ensure_ascii=False))
            for name, frames in tables.items():
                _write_table(members, name, iter(frames))
            members.comment = bytes(_CHECKSUM_SIZE)
        file.write(_checksum(file))


def _write_table(members: ZipFile, name: str, frames: Iterator[pl.DataFrame]) -> None:
    if (first := next(frames, None)) is None:
        return
    options = pa.ipc.IpcWriteOptions(compression="zstd")
    with (
        members.open(ZipInfo(name + TABLE_SUFFIX), "w", force_zip64=True) as member,
        pa.ipc.new_stream(member, first.to_arrow().schema, options=options) as stream,
        ThreadPoolExecutor(1) as writer,
    ):
        # Each batch is compressed while the server prepares the next.
        writing = writer.submit(stream.write_table, first.to_arrow())
        for frame in frames:
            writing.result()
            writing = writer.submit(stream.write_table, frame.to_arrow())
        writing.result()


def _checksum(file: BinaryIO) -> bytes:
    """Of all bytes before the place of the checksum, where the file's position is left."""
    end = file.seek(0, os.SEEK_END) - _CHECKSUM_SIZE
    file.seek(0)
    digest = hashlib.sha256()
    for start in range(0, end, 1 << 20):
        digest.update(file.read(min(1 << 20, end - start)))
    return digest.hexdigest().encode()


class Archive:
    """An open archive whose checksum and version have been checked."""

    def __init__(self, source: str, file: BinaryIO) -> None:
        self.source, self._file = source, file
        with self._reading():
            self._verify()
            self._members = ZipFile(file)
            manifest = json.loads(self._members.read(MANIFEST))
            if (found := manifest["format_version"]) > FORMAT_VERSION:
                cause = f"its format is version {found}, and this program's is {FORMAT_VERSION}"
                raise self.error(cause, UPGRADE)
            self.kind: Kind = manifest["kind"]
            self.entry: dict[str, Any] = dict(manifest["entry"])
            if self.kind not in TABLES or not isinstance(self.entry["name"], str):
                raise ValueError("it names no model or corpus")
            self.sizes = {
                member.filename.removesuffix(TABLE_SUFFIX): member.file_size
                for member in self._members.infolist()
                if member.filename != MANIFEST
            }

    def error(self, cause: str, remedy: str) -> InputError:
        return InputError(self.source, None, cause, remedy)

    def schema(self, table: str) -> pl.Schema:
        with self._reading(), self._members.open(table + TABLE_SUFFIX) as member:
            return pl.DataFrame(pa.ipc.open_stream(member).schema.empty_table()).schema

    def frames(self, table: str) -> Iterator[tuple[pl.DataFrame, int]]:
        """Each batch, and how many bytes of the file it took."""
        with self._reading(), self._members.open(table + TABLE_SUFFIX) as member:
            done = 0
            for batch in pa.ipc.open_stream(member):
                batch.validate(full=True)
                yield pl.DataFrame(batch), member.tell() - done
                done = member.tell()

    def _verify(self) -> None:
        start = self._file.read(_FIRST_NAME_AT + len(MANIFEST))
        if not (start.startswith(_ZIP_MAGIC) and start.endswith(MANIFEST.encode())):
            remedy = "Counts, matrices and parsed text are read by `thematicfit load`."
            raise self.error("this is not an archive that `thematicfit export` wrote", remedy)
        if _checksum(self._file) != self._file.read():
            cause = "its checksum is wrong, so it was cut short or altered"
            raise self.error(cause, _EXPORT_AGAIN)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (
            BadZipFile,
            pa.ArrowException,
            OSError,
            LookupError,
            TypeError,
            ValueError,
        ) as error:
            raise self.error(f"it cannot be read ({error})", _EXPORT_AGAIN) from error


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    try:
        file = path.open("rb")
    except OSError as error:
        remedy = "Name a file that `thematicfit export` wrote."
        raise InputError(str(path), None, error.strerror or str(error), remedy) from error
    with file:
        yield Archive(str(path), file)
