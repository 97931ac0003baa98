"""Counting one file into its cached result. The same code runs here and on a cluster."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from xxhash import xxh3_128

from thematicfit.corpus import cache
from thematicfit.corpus.cache import Report
from thematicfit.corpus.chunks import (
    MAX_ERRORS,
    TRIPLES,
    Chunk,
    Counter,
    Counts,
    Format,
    ReadOptions,
)
from thematicfit.corpus.corpus import Corpus
from thematicfit.corpus.counts.matrix import MIRROR, fold_mirrors
from thematicfit.corpus.examples import BestExamples
from thematicfit.corpus.formats import PARQUET
from thematicfit.corpus.losses import counted, describe_losses, noun_arguments
from thematicfit.corpus.merge import merge, tally
from thematicfit.corpus.sources import File
from thematicfit.corpus.stream import as_utf8, cut_chunks
from thematicfit.errors import InputError
from thematicfit.progress import Advance
from thematicfit.tables.options import FileOptions
from thematicfit.tables.text import decode, is_compressed, read_blocks
from thematicfit.tables.typed_formats import TypedFormat, stream_csv

PART_ROWS = 1_500_000
# Real text has over one triple a sentence. A short file may have none by chance.
MIN_TRIPLES_A_SENTENCE = 0.05
MIN_SENTENCES_TO_JUDGE = 100
SKIP_BAD = "--skip-bad leaves such records out."


@dataclass(frozen=True)
class Job:
    file: File
    format: Format
    reading: FileOptions
    options: ReadOptions
    skip_bad: bool
    scratch: Path  # a folder of this load, inside the cache

    @property
    def typed_format(self) -> TypedFormat | None:
        """None for a file that is read as text."""
        if self.format == PARQUET:
            return "parquet"
        return self.file.typed_format if self.format.name in ("counts", "wordspace") else None

    @property
    def companions(self) -> dict[str, Path]:
        beside = {suffix: self.file.beside(suffix) for suffix in self.format.companions}
        return {suffix: path for suffix, path in beside.items() if path}


@dataclass(frozen=True)
class Result:
    job: Job
    path: Path
    report: Report
    was_cached: bool

    def parts(self) -> Iterator[Corpus]:
        return cache.read_parts(self.path, self.job.format.holds_scores)

    def errors(self) -> list[InputError]:
        return [InputError(self.job.file.name, *bad) for bad in self.report.bad]


def count_file(job: Job, workers: Executor, window: int, advance: Advance) -> Result:
    """Count a file, `window` chunks at a time, unless the cache has its result."""
    path = job.scratch.parent / _result_name(job)
    report = cache.read_report(path)
    was_cached = report is not None
    if report is None:
        with TemporaryDirectory(dir=job.scratch) as name:
            draft, report, examples = Path(name) / "draft", Report(), BestExamples()
            corpora = _count_chunks(job, workers, window, advance, report, examples)
            _write_parts(job, draft, corpora, report)
            if job.options.examples:
                cache.add_examples(draft, examples.ranked())
            draft.replace(path)
    else:
        advance(job.file.path.stat().st_size)
    _refuse_bad(job, report)
    if report.n_bad and not report.n_triples and report.n_bad > report.sentences:
        line, cause, _ = report.bad[0]
        remedy = "Nothing in the file could be read, so check its format and name it with --as."
        raise InputError(job.file.name, line, cause, remedy)
    if report.sentences >= MIN_SENTENCES_TO_JUDGE:
        refuse_barren(job.file.name, [report], job.options)
    return Result(job, path, report, was_cached)


def content_checksum(job: Job) -> str:
    """The checksum of a file's content and its companions', by which --append knows it."""
    report = Report()
    deque(_checksummed(job, lambda _: None, report), maxlen=0)
    return report.checksum


def refuse_barren(source: str, reports: Sequence[Report], options: ReadOptions) -> None:
    sentences, total = sum(r.sentences for r in reports), sum(r.total for r in reports)
    if total >= sentences * MIN_TRIPLES_A_SENTENCE:
        return
    cause = f"{counted(sentences, 'sentence')} gave only {counted(round(total), 'triple')}"
    remedy = "Check that they are parsed, with tags and dependency labels of a known scheme."
    if not (options.paths or options.window):
        fates = noun_arguments(reports)
        if reasons := describe_losses(fates):
            cause, remedy = f"{cause}: {reasons}", "Check the tags and labels, or the recipe."
        else:
            found = "hardly any" if fates else "no"
            cause += f", because {found} noun argument was found"
            remedy = "Pronouns never count. Load more text, or check that its nouns are tagged."
    raise InputError(source, None, cause, remedy)


def _result_name(job: Job) -> str:
    digests = []
    for path in (job.file.path, *job.companions.values()):
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, xxh3_128).hexdigest())
    versions = job.format.versions(job.options) if job.format.versions else ()
    choices = (job.format.name, job.typed_format, versions, job.reading, job.options)
    return cache.result_name(digests, [*job.companions], *choices)


def read_content(job: Job, advance: Advance = lambda _: None) -> Iterator[bytes]:
    """The file's own content: decompressed, or for a typed format as CSV."""
    file = job.file
    if is_compressed(file.path) and not file.path.stat().st_size:
        raise InputError(file.name, None, "the archive has 0 bytes", "Copy or download it again.")
    if typed := job.typed_format:
        return stream_csv(file.name, typed, file.path, job.reading, advance)
    return read_blocks(file.name, file.path, advance)


def _checksummed(job: Job, advance: Advance, report: Report) -> Iterator[bytes]:
    """The file's content. Once all of it is read, `report` has the checksum and the size."""
    digest = hashlib.sha256()
    for block in read_content(job, advance):
        digest.update(block)
        report.size += len(block)
        yield block
    for path in job.companions.values():
        for block in read_blocks(str(path), path):
            digest.update(block)
    report.checksum = digest.hexdigest()


def _chunks(job: Job, advance: Advance, report: Report) -> Iterator[Chunk]:
    source, typed = job.file.name, job.typed_format
    blocks = _checksummed(job, advance, report)
    encoding = job.reading.encoding
    texts = decode(source, blocks, "utf-8") if typed else as_utf8(source, blocks, encoding)
    first_line = 0 if typed else 1
    return cut_chunks(source, texts, job.format.boundary, job.format.chunk_size, first_line)


def _count_chunks(
    job: Job,
    workers: Executor,
    window: int,
    advance: Advance,
    report: Report,
    examples: BestExamples,
) -> Iterator[Corpus]:
    """One corpus a chunk, in the file's order. The rest goes into `report` and `examples`."""
    chunks = _chunks(job, advance, report)
    first = next(chunks, None)
    if first is None:
        return
    companions = {
        suffix: "".join(decode(str(path), read_blocks(str(path), path), job.reading.encoding))
        for suffix, path in job.companions.items()
    }
    opening = replace(
        first, companions=companions, reading=job.reading, typed=bool(job.typed_format)
    )
    counter = job.format.prepare(opening, job.options)
    count = partial(_count_chunk, counter, job.format.holds_scores)
    running: deque[Future[tuple[Corpus, Counts]]] = deque()
    try:
        for chunk in chain([first], chunks):
            running.append(workers.submit(count, chunk))
            if len(running) >= window:
                yield _record(job, report, examples, *running.popleft().result())
        while running:
            yield _record(job, report, examples, *running.popleft().result())
    finally:
        for future in running:
            future.cancel()


def _count_chunk(counter: Counter, holds_scores: bool, chunk: Chunk) -> tuple[Corpus, Counts]:
    counts = counter(chunk)
    return tally(counts, holds_scores), replace(
        counts, triples=TRIPLES.to_frame(), tokens=None, forms=None
    )


def _record(
    job: Job, report: Report, examples: BestExamples, corpus: Corpus, counts: Counts
) -> Corpus:
    if counts.examples is not None:
        examples.add(counts.examples)
    report.sentences += counts.sentences
    report.n_bad += counts.n_bad
    report.bad += [(error.line, error.cause, error.remedy) for error in counts.bad]
    del report.bad[MAX_ERRORS:]
    report.notes = list(dict.fromkeys([*report.notes, *counts.notes]))
    for reason, number in counts.left_out.items():
        report.left_out[reason] += number
    for fate, number in counts.noun_arguments.items():
        report.noun_arguments[fate] += number
    _refuse_bad(job, report)
    return corpus


def _refuse_bad(job: Job, report: Report) -> None:
    if report.n_bad and not job.skip_bad:
        line, cause, remedy = report.bad[0]
        hint = "" if "--skip-bad" in remedy else f" {SKIP_BAD}"
        raise InputError(job.file.name, line, cause, remedy + hint)


def _write_parts(job: Job, draft: Path, corpora: Iterable[Corpus], report: Report) -> None:
    holds_scores, has_mirrors = job.format.holds_scores, False
    report.n_triples, report.total = 0, 0
    with ZipFile(draft, "w") as archive:
        for group in _groups(corpora):
            part = group[0] if len(group) == 1 else merge(group.copy, draft.parent, holds_scores)
            triples = part.triples()
            cache.write_part(archive, part, triples)
            report.n_triples += triples.height
            report.total += float(triples["count"].sum())
            has_mirrors |= any(relation.endswith(MIRROR) for relation in part.relations)
        cache.write_report(archive, report)
    if has_mirrors:
        whole = merge(partial(cache.read_parts, draft, holds_scores), draft.parent)
        _write_parts(job, draft, map(tally, fold_mirrors(whole)), report)


def _groups(corpora: Iterable[Corpus]) -> Iterator[list[Corpus]]:
    group, rows = [], 0
    for corpus in corpora:
        group.append(corpus)
        rows += corpus.words.height + sum(batch.height for batch in corpus.batches())
        if rows >= PART_ROWS:
            yield group
            group, rows = [], 0
    if group:
        yield group
