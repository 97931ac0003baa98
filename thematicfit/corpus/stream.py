"""Text as chunks of whole records."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

import polars as pl

from thematicfit.corpus.chunks import Chunk
from thematicfit.corpus.lines import count_lines
from thematicfit.errors import InputError
from thematicfit.tables.text import MAX_LINE_BYTES, decode

MAX_RECORD_BYTES = 16 << 20  # a sentence, in the formats where it takes several lines


def as_utf8(source: str, blocks: Iterable[bytes], encoding: str) -> Iterator[str | bytes]:
    """What `decode` gives. Leading lines that it would not change are passed on as bytes."""
    blocks, rest, n_lines = iter(blocks), b"", 0
    for block in blocks if encoding == "utf-8" else ():
        rest += block
        end = rest.rfind(b"\n")
        if end <= 0 or not _is_plain(lines := rest[:end]):
            break
        yield lines
        rest, n_lines = rest[end:], n_lines + count_lines(lines)
    try:
        yield from decode(source, chain([rest] if rest else [], blocks), encoding)
    except InputError as error:
        line = error.line and error.line + n_lines
        raise InputError(source, line, error.cause, error.remedy) from error


def _is_plain(data: bytes) -> bool:
    """Whether it is UTF-8 without CR or byte-order marks."""
    # One byte is found much quicker than three.
    if b"\r" in data or (codecs.BOM_UTF8[:1] in data and codecs.BOM_UTF8 in data):
        return False
    try:
        pl.Series([data]).cast(pl.String)  # quicker than bytes.decode
    except pl.exceptions.PolarsError:
        return False
    return True


def cut_chunks(
    source: str, texts: Iterable[str | bytes], boundary: bytes, size: int, first_line: int = 1
) -> Iterator[Chunk]:
    """Chunks of about `size` bytes, each ending at a match of `boundary`."""
    return filter(None, cut_as_it_comes(source, filter(None, texts), boundary, size, first_line))


def cut_as_it_comes(
    source: str, texts: Iterable[str | bytes], boundary: bytes, size: int, first_line: int = 1
) -> Iterator[Chunk | None]:
    """An empty text is a pause. It gives the records that are whole by then, and a None."""
    pattern = re.compile(boundary)
    pending = bytearray()
    line_start = 0  # of the last line known to start within the limit
    for text in texts:
        pending += text.encode() if isinstance(text, str) else text
        while len(pending) - line_start > MAX_LINE_BYTES:
            end = pending.rfind(b"\n", line_start, line_start + MAX_LINE_BYTES + 1)
            if end < 0:
                line = first_line + pending.count(b"\n", 0, line_start)
                cause = f"the line is longer than {MAX_LINE_BYTES >> 20} MB"
                raise InputError(source, line, cause, "Check that this is the right file.")
            line_start = end + 1
        while end := _chunk_end(pending, pattern, size, is_pause=not text):
            data = bytes(memoryview(pending)[:end])
            yield Chunk(source, first_line, data)
            first_line += count_lines(data)
            pending, line_start = pending[end:], max(0, line_start - end)
        if len(pending) > size + MAX_RECORD_BYTES:
            line = first_line + pending.count(b"\n", 0, size)
            cause = f"no sentence ends within the next {MAX_RECORD_BYTES >> 20} MB"
            raise InputError(source, line, cause, "Check the format, and name it with --as.")
        if not text:
            yield None
    if pending and not pending.isspace():
        yield Chunk(source, first_line, bytes(pending).removesuffix(b"\n") + b"\n")


def _chunk_end(pending: bytearray, boundary: re.Pattern[bytes], size: int, is_pause: bool) -> int:
    """0 if no chunk is ready."""
    if len(pending) > size and (match := boundary.search(pending, size)):
        return match.end()
    return max((match.end() for match in boundary.finditer(pending)), default=0) if is_pause else 0
