"""One counted result a file, so that an interrupted load resumes where it stopped."""

import hashlib
import json
import os
import shutil
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import BadZipFile, ZipFile

import polars as pl

from thematicfit.corpus.corpus import Corpus
from thematicfit.home import home

MAX_BYTES = 2 << 30
SPARED_SECONDS = 7 * 24 * 3600  # a running or interrupted load may need newer results
_EXAMPLES = "examples"


@dataclass
class Report:
    """What counting found in one file."""

    checksum: str = ""  # of its decompressed content
    size: int = 0  # of the same, in bytes
    n_triples: int = 0  # an upper bound: a triple may be in several parts
    total: float = 0
    sentences: int = 0
    n_bad: int = 0
    bad: list[tuple[int | None, str, str]] = field(default_factory=list)  # line, cause, remedy
    left_out: dict[str, int] = field(default_factory=Counter)
    noun_arguments: dict[str, int] = field(default_factory=Counter)  # by what became of them
    notes: list[str] = field(default_factory=list)


def cache_folder() -> Path:
    chosen = os.environ.get("THEMATICFIT_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else home() / "cache"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """In the cache, because the system's temporary folder may be memory and is not shared."""
    cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="scratch-", dir=cache_folder(), ignore_cleanup_errors=True) as f:
        yield Path(f)


def result_name(*choices: object) -> str:
    """A result's file name, which changes with the content, the options and the counting code."""
    return hashlib.sha256(repr((code_version(), choices)).encode()).hexdigest() + ".counts"


@cache
def code_version() -> str:
    package = Path(__file__).parents[1]
    files = sorted(
        file for name in ("corpus", "tables") for file in package.glob(f"{name}/**/*.py")
    )
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def write_part(archive: ZipFile, part: Corpus, triples: pl.DataFrame) -> None:
    number = _n_parts(archive)
    frames = {
        "words": part.words,
        "relations": pl.DataFrame({"name": part.relations}, schema={"name": pl.String}),
        "triples": triples,
        "forms": part.forms(),
    }
    for name, frame in frames.items():
        _write_frame(archive, f"{number}.{name}", frame)


def add_examples(result: Path, examples: pl.DataFrame) -> None:
    with ZipFile(result, "a") as archive:
        _write_frame(archive, _EXAMPLES, examples)


def read_examples(result: Path) -> pl.DataFrame:
    with ZipFile(result) as archive:
        return _read_frame(archive, _EXAMPLES)


def write_report(archive: ZipFile, report: Report) -> None:
    archive.writestr("report.json", json.dumps(vars(report)))


def read_report(result: Path) -> Report | None:
    """None if the file has not been counted, or its result is damaged."""
    try:
        with ZipFile(result) as archive:
            if archive.testzip():
                return None
            values: dict[str, Any] = json.loads(archive.read("report.json"))
        result.touch()
    except (OSError, BadZipFile):
        return None
    return Report(**values)


def read_parts(result: Path, holds_scores: bool) -> Iterator[Corpus]:
    """Each part's triples and forms can be read until the next part is asked for."""
    with ZipFile(result) as archive:
        for number in range(_n_parts(archive)):
            words = _read_frame(archive, f"{number}.words")
            relations = tuple(_read_frame(archive, f"{number}.relations")["name"])
            triples = partial(_read_triples, archive, number)
            forms = partial(_read_frame, archive, f"{number}.forms")
            yield Corpus(words, relations, triples, holds_scores, forms)


def _n_parts(archive: ZipFile) -> int:
    return sum(name.endswith(".words") for name in archive.namelist())


def _write_frame(archive: ZipFile, name: str, frame: pl.DataFrame) -> None:
    archive.writestr(name, frame.write_ipc(None, compression="lz4").getvalue())


def _read_frame(archive: ZipFile, name: str) -> pl.DataFrame:
    return pl.read_ipc(archive.read(name))


def _read_triples(archive: ZipFile, number: int) -> Iterator[pl.DataFrame]:
    triples = _read_frame(archive, f"{number}.triples")
    if triples.height:
        yield triples


def forget(checksums: Collection[str], *, only_text: bool = False) -> None:
    """Delete the results of these contents, whichever options or version counted them.

    `only_text` spares those without example sentences.
    """
    for result in cache_folder().glob("*.counts"):
        with suppress(OSError, BadZipFile, KeyError), ZipFile(result) as archive:
            if only_text and _EXAMPLES not in archive.namelist():
                continue
            if json.loads(archive.read("report.json"))["checksum"] in checksums:
                result.unlink()


def prune() -> None:
    """Delete the leftovers of killed loads, then the oldest results until the rest fit."""
    long_ago = time.time() - SPARED_SECONDS
    with suppress(FileNotFoundError):  # another load is pruning too
        for folder in cache_folder().glob("scratch-*"):
            if folder.stat().st_mtime < long_ago:
                shutil.rmtree(folder, ignore_errors=True)
        results = {path: path.stat() for path in cache_folder().glob("*.counts")}
        size = sum(stat.st_size for stat in results.values())
        for path, stat in sorted(results.items(), key=lambda item: item[1].st_mtime):
            if size <= MAX_BYTES or stat.st_mtime > long_ago:
                break
            path.unlink()
            size -= stat.st_size
