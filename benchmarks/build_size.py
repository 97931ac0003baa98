"""The time and memory of a default build of a large generated corpus, beside release 0.1.0's."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psycopg

from benchmarks import release, zipf
from benchmarks.timing import COMMAND, Timed, compare, process, report, require_same, stored_bytes

_NAME = "large"
_STORE = "thematicfit_store"
_FIT = f"SELECT thematicfit.fit('v1', 'patient', 'n8', model => '{_NAME}')"
_MOST_FOR_THE_EARLIER_RELEASE = 100_000_000  # it holds about 130 bytes a triple


class _Build(NamedTuple):
    seconds: float
    gigabytes: float  # at the peak
    fit: list  # one score of its model


def race(url: str, scratch: Path, n_triples: int) -> None:
    files = zipf.write_counts(scratch / _NAME, n_triples)
    theirs = None
    if n_triples <= _MOST_FOR_THE_EARLIER_RELEASE:
        with release.installed(url) as earlier:
            theirs = _load_and_build("0.1.0's", *earlier, files)
    ours = _load_and_build("thematicfit", COMMAND, url, files)
    if theirs:
        require_same("fit", ours.fit, theirs.fit)
        compare("build, time", ours.seconds, theirs.seconds, "s", "0.1.0")
        compare("build, peak memory", ours.gigabytes, theirs.gigabytes, "GB", "0.1.0")


def _load_and_build(whose: str, command: list[str], url: str, files: list[Path]) -> _Build:
    with TemporaryDirectory() as cache:  # gone before the build needs the disk
        _run(f"{whose} load", "env", f"THEMATICFIT_CACHE={cache}", *command, "load", _NAME, *files)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CHECKPOINT")
        before = stored_bytes(connection, _STORE)
        seconds, peak = _run(f"{whose} build", *command, "build", _NAME)
        size = stored_bytes(connection, _STORE) - before
        n_triples, n_weights = connection.execute(
            f"SELECT n_triples, n_weights FROM {_STORE}.corpora JOIN {_STORE}.models USING (name)"
            f" WHERE name = '{_NAME}'"
        ).fetchone()
        facts = f"{n_weights:,} weights from {n_triples:,} triples"
        report("  its model", f"{size / 1e9:9.2f} GB, {facts}")
        return _Build(seconds, peak / 1e9, connection.execute(_FIT).fetchall())


def _run(job: str, *command: object) -> Timed:
    before = os.times()
    timed = process(*command)
    after = os.times()
    busy = after.children_user + after.children_system
    busy -= before.children_user + before.children_system
    report(job, f"{timed.cost()}, {busy:.0f} s of its own processor time")
    return timed
