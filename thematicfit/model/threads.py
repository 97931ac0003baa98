"""Frames made on other threads, just ahead of their reader."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import polars as pl

_THREADS = min(os.cpu_count() or 1, 8)

Part = TypeVar("Part")


def on_threads(
    step: Callable[[Part], pl.DataFrame], parts: Iterable[Part]
) -> Iterator[pl.DataFrame]:
    """`step` of each part, in order."""
    pending: deque[Future[pl.DataFrame]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for part in parts:
            pending.append(pool.submit(step, part))
            if len(pending) > _THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def ahead(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """The same frames. Each is made while the reader works on the one before."""
    source = iter(frames)
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, source, None)
        while (frame := coming.result()) is not None:
            coming = pool.submit(next, source, None)
            yield frame
