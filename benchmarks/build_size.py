"""The time and memory of a default build of a large generated corpus, beside release 0.1.0's.

`python -m benchmarks.build_size --triples 200000000` runs it on a private server.
"""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import psycopg

from benchmarks import zipf
from benchmarks.timing import COMMAND, compare, process, report, require_same, stored_bytes
from thematicfit.store.embedded import EmbeddedServer

_NAME = "large"
_STORE = "thematicfit_store"
_FIT = f"SELECT thematicfit.fit('v1', 'patient', 'n8', model => '{_NAME}')"


class _Cost(NamedTuple):
    seconds: float
    gigabytes: float  # at the peak


def compare_builds(scratch: Path, n_triples: int, earlier: list[str] | None) -> None:
    """`earlier` starts release 0.1.0's command line, with a home of its own.

    Each home keeps a corpus and a model, both named `large`.
    """
    releases = {"": COMMAND} | ({"0.1.0 ": earlier} if earlier else {})
    # The files and the loads' caches are gone before the builds need the disk.
    with TemporaryDirectory(dir=scratch) as folder:
        files = zipf.write_counts(Path(folder), n_triples)
        for release, command in releases.items():
            with TemporaryDirectory(dir=scratch) as cache:
                load = ["env", f"THEMATICFIT_CACHE={cache}", *command, "load", _NAME, *files]
                _run(f"{release}load, {n_triples:,} triples", load)
    if not earlier:
        _build("", COMMAND)
        return
    theirs, their_fit = _build("0.1.0 ", earlier)
    process(*earlier, "db", "stop")  # or its upkeep of the new tables would slow the next build
    ours, our_fit = _build("", COMMAND)
    compare("build, time", ours.seconds, theirs.seconds, "s", "0.1.0")
    compare("build, peak memory", ours.gigabytes, theirs.gigabytes, "GB", "0.1.0")
    require_same("fit", our_fit, their_fit)


def _build(release: str, command: list[str]) -> tuple[_Cost, list]:
    """What the build cost, and one score of its model."""
    url = subprocess.check_output([*command, "db", "url"], text=True).strip()
    with psycopg.connect(url, autocommit=True) as connection:
        before = stored_bytes(connection, _STORE)
        cost = _run(f"{release}build", [*command, "build", _NAME])
        size = stored_bytes(connection, _STORE) - before
        n_triples, n_weights = connection.execute(
            f"SELECT n_triples, n_weights FROM {_STORE}.corpora JOIN {_STORE}.models USING (name)"
            f" WHERE name = '{_NAME}'"
        ).fetchone()
        fit = connection.execute(_FIT).fetchall()
    facts = f"{n_weights:,} weights from {n_triples:,} triples; a fit of {fit[0][0]}"
    report("  its model", f"{size / 1e9:9.2f} GB  {facts}")
    return cost, fit


def _run(job: str, command: list) -> _Cost:
    before = os.times()
    seconds, peak = process(*command)
    after = os.times()
    busy = after.children_user + after.children_system
    busy -= before.children_user + before.children_system
    report(job, f"{seconds:9.1f} s   {peak / 1e9:.2f} GB, {busy:.0f} s of its own processor time")
    return _Cost(seconds, peak / 1e9)


@click.command()
@click.option("--triples", default=60_000_000, show_default=True)
@click.option("--earlier", help="The command that runs release 0.1.0, with a home of its own.")
def main(triples: int, earlier: str | None) -> None:
    with TemporaryDirectory() as folder:
        os.environ["THEMATICFIT_HOME"] = folder
        os.environ.pop("THEMATICFIT_DB", None)
        server = EmbeddedServer()
        try:
            server.start()
            compare_builds(Path(folder), triples, shlex.split(earlier or ""))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
