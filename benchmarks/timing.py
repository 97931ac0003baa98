"""Clocks, and the lines that report them."""

import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
import pytest

COMMAND = [sys.executable, "-m", "thematicfit"]
# A child's peak memory starts from its parent's, so a small process stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Timed(NamedTuple):
    seconds: float
    result: Any

    def cost(self) -> str:
        """The time and the peak memory of a `process`."""
        return f"{self.seconds:9.2f} s {self.result / 1e9:6.2f} GB"


def best_of(job: Callable[[], Any], times: int = 3) -> Timed:
    runs = []
    for _ in range(times):
        began = time.perf_counter()
        result = job()
        runs.append(Timed(time.perf_counter() - began, result))
    return min(runs, key=lambda run: run.seconds)


def query(connection: psycopg.Connection, text: str, settings: str = "", times: int = 3) -> Timed:
    connection.execute(f"RESET ALL; {settings}")
    timed = best_of(lambda: connection.execute(text, prepare=False).fetchall(), times)
    connection.execute("RESET ALL")
    return timed


def process(*command: object) -> Timed:
    """Run a program. The result is its peak memory in bytes."""
    launched = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    done = subprocess.run(launched, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return Timed(seconds, peak * (1 if sys.platform == "darwin" else 1024))


def peak_server_memory(url: str, text: str) -> Timed:
    """Run a query. The result is the most private memory that the local server held. Linux only."""
    with psycopg.connect(url, autocommit=True) as connection, ThreadPoolExecutor() as pool:
        connection.execute("SET max_parallel_workers_per_gather = 0")
        status, peak = Path(f"/proc/{connection.info.backend_pid}/status"), 0
        began = time.perf_counter()
        running = pool.submit(connection.execute, text)
        while not wait([running], timeout=0.05).done:
            peak = max(peak, int(re.search(r"RssAnon:\s*(\d+)", status.read_text())[1]))
        running.result()
    return Timed(time.perf_counter() - began, 1024 * peak)


def load_and_build(name: str, files: list, *options: str) -> tuple[Timed, Timed]:
    return process(*COMMAND, "load", name, *files), process(*COMMAND, "build", name, *options)


def stored_bytes(connection: psycopg.Connection, schema: str) -> float:
    size = "SELECT sum(pg_total_relation_size(oid)) FROM pg_class"
    where = "WHERE relnamespace = %s::regnamespace AND relkind = 'r'"
    return float(connection.execute(f"{size} {where}", [schema]).fetchone()[0])


def require_same(job: str, ours: list, theirs: list) -> None:
    """A time counts only if both sides gave the same rows."""
    flat = [[cell for row in rows for cell in row] for rows in (ours, theirs)]
    if not ours or flat[0] != pytest.approx(flat[1], abs=1e-6):
        raise SystemExit(f"{job}: the answers differ.\n{ours[:5]}\n{theirs[:5]}")


def compare(job: str, ours: float, theirs: float, unit: str, against: str = "textbook") -> None:
    report(job, f"{ours:9.3f} {unit:<3} {against} {theirs:.3f}, ratio {theirs / ours:.2f}")


def report(job: str, figures: str) -> None:
    print(f"{job:<44}{figures}", flush=True)
