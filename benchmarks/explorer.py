"""How quickly the explorer of the default model answers one visitor, and twenty at once."""

import random
import re
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape
from urllib.parse import urlencode
from urllib.request import urlopen

import thematicfit
from benchmarks.timing import COMMAND
from thematicfit.store.queries import fetch

_WORDS = "SELECT word || '-' || pos FROM thematicfit.complete_word('', :pos, :top)"
_COMMONEST, _DRAWN, _USERS, _VISITS = 20, 60, 20, 5


@contextmanager
def explorer() -> Iterator[str]:
    command = [*COMMAND, "serve", "--port", "0", "--no-browser", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip().rstrip("/")
        finally:
            process.send_signal(signal.SIGINT)


def timed(address: str, path: str, **parameters: str) -> tuple[float, str]:
    """Milliseconds until the last byte, and the text. Any status but 200 raises an error."""
    began = time.perf_counter()
    with urlopen(address + path + (f"?{urlencode(parameters)}" if parameters else "")) as reply:
        text = reply.read().decode()
    return 1000 * (time.perf_counter() - began), text


def late_panels(address: str, page: str) -> list[float]:
    return [timed(address, unescape(url))[0] for url in re.findall(r'data-late="(.+?)"', page)]


def report(name: str, times: list[float]) -> None:
    high = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{name:44}{len(times):6}{statistics.median(times):8.0f}{high:8.0f}{max(times):8.0f}")


def visit(address: str, verb: str, noun: str) -> list[float]:
    """Type a noun, read its page and a verb's, and score the pair."""
    times = [timed(address, "/api/complete_word", prefix=noun[:n])[0] for n in (1, 2, 3)]
    for word in (noun, verb):
        taken, page = timed(address, "/word", word=word)
        times += [taken, *late_panels(address, page)]
    return [*times, timed(address, "/score", verb=verb, filler=noun)[0]]


def time_pages() -> None:
    """Words are drawn at random, and none is asked twice."""
    with thematicfit.connect() as store, store.database.reading() as connection:
        words = {
            pos: [word for (word,) in fetch(connection, _WORDS, pos=pos, top=top).rows]
            for pos, top in (("n", 8000), ("v", 2000))
        }
    draw = random.Random(0)
    unused = {
        pos: draw.sample(some[_COMMONEST:], len(some) - _COMMONEST) for pos, some in words.items()
    }
    with explorer() as address:
        first, _ = timed(address, "/word", word=unused["n"].pop())
        print(f"The first page after the start: {first:.0f} ms")
        print(f"{'Milliseconds':44}{'n':>6}{'median':>8}{'95%':>8}{'most':>8}")
        late = []
        for pos, name in (("n", "noun"), ("v", "verb")):
            drawn = [unused[pos].pop() for _ in range(_DRAWN)]
            for kind, chosen in (("at random", drawn), ("the commonest", words[pos][:_COMMONEST])):
                pages = [timed(address, "/word", word=word) for word in chosen]
                report(f"A {name}'s page, {kind}", [taken for taken, _ in pages])
                late += [taken for _, page in pages for taken in late_panels(address, page)]
        report("Neighbours or senses, fetched after the page", late)
        prefixes = dict.fromkeys(word[:n] for word in unused["n"][:100] for n in (1, 2, 3))
        report("Completion", [timed(address, "/api/complete_word", prefix=p)[0] for p in prefixes])

        pairs = [(unused["v"].pop(), unused["n"].pop()) for _ in range(_USERS * _VISITS)]
        began = time.perf_counter()
        with ThreadPoolExecutor(_USERS) as users:
            times = [
                t for found in users.map(lambda pair: visit(address, *pair), pairs) for t in found
            ]
        report(f"Any request, {_USERS} users who never pause", times)
        print(f"No request failed; {len(times) / (time.perf_counter() - began):.0f} a second.")
