"""A file, compressed or not, as a stream of bytes and then of text."""

import codecs
import io
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from xopen import xopen

from thematicfit.errors import InputError
from thematicfit.progress import Advance

STDIN = Path("-")
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
BLOCK_BYTES = 1 << 18
MAX_LINE_BYTES = 4 << 20  # in a file that is streamed
MAX_BYTES = 100_000_000  # of a file that is held in memory whole
NAME_ENCODING = "Name its encoding, such as --encoding cp1252 or --encoding utf-16-le."


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in COMPRESSIONS


def uncompressed(path: Path) -> Path:
    """The path without the ending of any compression."""
    return path.with_suffix("") if is_compressed(path) else path


def ending(path: Path) -> str:
    return uncompressed(path).suffix.lower()


def source_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def read_blocks(
    source: str, path: Path, advance: Advance | None = None
) -> Generator[bytes, None, None]:
    """The decompressed content. `advance` is told of the bytes taken from the disk."""
    with ExitStack() as files:
        raw = sys.stdin.buffer if path == STDIN else files.enter_context(path.open("rb"))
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
            if advance:
                advance(raw.tell() - position)
                position = raw.tell()
            yield block


def peek(source: str, blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first block, which opens the file, and all of the blocks."""
    try:
        first = next(blocks, b"")
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
        raise InputError(source, None, cause, "Give the path of a file.") from error
    return first, chain([first], blocks)


def read_whole(source: str, blocks: Iterable[bytes], remedy: str) -> bytes:
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > MAX_BYTES:
            raise InputError(source, None, f"it is larger than {MAX_BYTES // 10**6} MB", remedy)
    return bytes(data)


def decode(
    source: str, blocks: Iterable[bytes], encoding: str, *, keep_line_ends: bool = False
) -> Iterator[str]:
    """The text, with LF line ends and without byte-order marks, wherever `cat` has put them."""
    blocks = iter(blocks)
    first = next(blocks, b"")
    if encoding == "utf-8" and first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"  # what Excel saves as "Unicode text"
    characters = codecs.getincrementaldecoder(encoding)()
    decoder = io.IncrementalNewlineDecoder(characters, translate=not keep_line_ends)
    line = 1
    try:
        for block in chain([first], blocks):
            text = decoder.decode(block)
            line += text.count("\n")
            yield text.replace("\ufeff", "")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].decode(encoding, "replace").count("\n")
        raise InputError(source, line, f"the text is not {encoding}", NAME_ENCODING) from error


def split_lines(source: str, texts: Iterable[str], remedy: str) -> Iterator[str]:
    """The lines of what `decode` gives, with their ends."""
    n_lines, unfinished = 0, ""
    for text in texts:
        lines = io.StringIO(unfinished + text, newline="").readlines()
        unfinished = lines.pop() if lines and lines[-1][-1] not in "\r\n" else ""
        yield from lines
        n_lines += len(lines)
        if len(unfinished) > MAX_LINE_BYTES:
            cause = f"the line is longer than {MAX_LINE_BYTES >> 20} MB"
            raise InputError(source, n_lines + 1, cause, remedy)
    if unfinished:
        yield unfinished
