"""A file, compressed or not and in any encoding, as chunks of whole records."""

import codecs
import io
import re
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path

from xopen import xopen

from thematicfit.corpus.chunks import Chunk
from thematicfit.errors import InputError
from thematicfit.progress import Advance

MAX_LINE_BYTES = 4 << 20
MAX_RECORD_BYTES = 16 << 20  # a sentence, in the formats where it takes several lines
BLOCK_BYTES = 1 << 18


def read_blocks(
    source: str, path: Path, advance: Advance = lambda _: None
) -> Generator[bytes, None, None]:
    """The decompressed content. `advance` is told of the bytes taken from the disk."""
    with path.open("rb") as raw:
        position, content = 0, None
        while True:
            try:
                content = content or xopen(raw, "rb", threads=0)
                block = content.read(BLOCK_BYTES)
            except Exception as error:  # every decompressor has error types of its own
                cause = f"the file is cut short or damaged ({error})"
                raise InputError(source, None, cause, "Copy or download it again.") from error
            if not block:
                return
            advance(raw.tell() - position)
            position = raw.tell()
            yield block


def decode(source: str, blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """The text, with LF line ends and without byte order marks, wherever `cat` has put them."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line = 1
    try:
        for block in blocks:
            text = decoder.decode(block)
            line += text.count("\n")
            yield text.replace("\ufeff", "")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].decode(encoding, "replace").count("\n")
        remedy = "Name its encoding, such as --encoding latin-1 or --encoding utf-16."
        raise InputError(source, line, f"the text is not {encoding}", remedy) from error


def cut_chunks(
    source: str, texts: Iterable[str], boundary: bytes, size: int, first_line: int = 1
) -> Iterator[Chunk]:
    """Chunks of about `size` bytes, each ending at a match of `boundary`."""
    pattern = re.compile(boundary)
    pending = bytearray()
    line_start = 0  # of the last line known to start within the limit
    for text in texts:
        pending += text.encode()
        while len(pending) - line_start > MAX_LINE_BYTES:
            end = pending.rfind(b"\n", line_start, line_start + MAX_LINE_BYTES + 1)
            if end < 0:
                line = first_line + pending.count(b"\n", 0, line_start)
                cause = f"the line is longer than {MAX_LINE_BYTES >> 20} MB"
                raise InputError(source, line, cause, "Check that this is the right file.")
            line_start = end + 1
        while len(pending) > size and (match := pattern.search(pending, size)):
            end = match.end()
            data = bytes(memoryview(pending)[:end])
            yield Chunk(source, first_line, data)
            first_line += data.count(b"\n")
            pending, line_start = pending[end:], max(0, line_start - end)
        if len(pending) > size + MAX_RECORD_BYTES:
            line = first_line + pending.count(b"\n", 0, size)
            cause = f"no sentence ends within the next {MAX_RECORD_BYTES >> 20} MB"
            raise InputError(source, line, cause, "Check the format, and name it with --as.")
    if pending and not pending.isspace():
        yield Chunk(source, first_line, bytes(pending).removesuffix(b"\n") + b"\n")
