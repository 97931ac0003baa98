"""Input in batches, which are worked on side by side and come back in order."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple, TypeVar

from thematicfit.corpus.chunks import ReadOptions
from thematicfit.corpus.sentences.parser import parse_each, parse_running
from thematicfit.corpus.sentences.sentence import Sentence
from thematicfit.corpus.trees.text import parser_for
from thematicfit.corpus.workers import CORES, MIN_TEXT_FOR_PROCESSES, parsing_processes

BATCH_CHARACTERS = 50_000  # at first; about half a second of parsing
_MOST_CHARACTERS = 200_000

# Long running text is cut after a paragraph, or else a sentence, or else a word.
_PART = re.compile(
    "|".join(
        rf".{{1,{2 * BATCH_CHARACTERS}}}{end}"
        for end in (r"\Z", r"\n[ \t]*\n", r"[.!?。]\s", r"\s", "")
    ),
    re.DOTALL,
)

Result = TypeVar("Result")


class Batch(NamedTuple):
    read: Callable[[], list[Sentence]]  # must pickle, if there is anything to parse
    to_parse: int = 0  # characters


# None stands for a pause in the input: what has come so far should be answered now.
Batches = Iterable[Batch | None]


def text_batches(
    texts: Iterable[str | None], source: str, options: ReadOptions, *, whole: bool
) -> Batches:
    """Each text is running text, or with `whole` counts as one sentence. None is a pause."""
    reader = parser_for(options.language, source)
    parse = parse_each if whole else parse_running
    waiting: list[str] = []
    size = total = 0
    for text in texts if whole else _in_parts(texts):
        if text is not None:
            waiting.append(text)
            size += len(text) + 1
        # A larger batch repeats more of its words, but the last must not keep the cores waiting.
        is_full = size >= min(max(BATCH_CHARACTERS, total // 4), _MOST_CHARACTERS)
        if waiting and (text is None or is_full):
            yield Batch(partial(parse, waiting, reader, options), size)
            waiting, size, total = [], 0, total + size
        if text is None:
            yield None
    if waiting:
        yield Batch(partial(parse, waiting, reader, options), size)


def _in_parts(texts: Iterable[str | None]) -> Iterator[str | None]:
    for text in texts:
        yield from [None] if text is None else (part[0] for part in _PART.finditer(text))


def in_order(batches: Batches, finish: Callable[[list[Sentence]], Result]) -> Iterator[Result]:
    """`finish` of each batch's sentences. Only a few batches are held at a time."""
    window = 2 * CORES  # so that some are parsed while others wait for `finish`
    running: deque[Future[Result]] = deque()
    processes: Executor | None = None

    def work(batch: Batch, processes: Executor | None) -> Result:
        return finish(processes.submit(batch.read).result() if processes else batch.read())

    with ExitStack() as stack:
        threads = ThreadPoolExecutor(window)
        try:
            for group in _without_pause(batches):
                is_much = sum(batch.to_parse for batch in group if batch) >= MIN_TEXT_FOR_PROCESSES
                if is_much and not processes:
                    processes = stack.enter_context(parsing_processes())
                for batch in group:
                    while running and (batch is None or len(running) >= window):
                        yield running.popleft().result()
                    if batch:
                        running.append(threads.submit(work, batch, processes))
            while running:
                yield running.popleft().result()
        finally:
            threads.shutdown(cancel_futures=True)


def _without_pause(batches: Batches) -> Iterator[list[Batch | None]]:
    """Reads ahead until a pause, or until there is enough text to be worth starting processes."""
    group: list[Batch | None] = []
    size = 0
    for batch in batches:
        group.append(batch)
        size += batch.to_parse if batch else 0
        if not (batch and batch.to_parse) or size >= MIN_TEXT_FOR_PROCESSES:
            yield group
            group, size = [], 0
    yield group
