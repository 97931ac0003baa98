"""A file or a pipe of sentences: running text, lines, trees or a table."""

import re
import select
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import cast

from thematicfit.corpus.chunks import Chunk, Format, ReadOptions
from thematicfit.corpus.sentences.batches import BATCH_CHARACTERS, Batch, Batches, text_batches
from thematicfit.corpus.sentences.parsed import from_trees
from thematicfit.corpus.stream import cut_as_it_comes
from thematicfit.corpus.trees.formats import TREE_FORMATS, TreeCounter
from thematicfit.corpus.trees.text import PASSAGE_END
from thematicfit.corpus.trees.typesetting import without_terminal_codes
from thematicfit.errors import InputError, UsageError
from thematicfit.progress import log
from thematicfit.tables.options import FileOptions
from thematicfit.tables.sentence_tables import SentenceTable, names_sentences, read_sentence_table
from thematicfit.tables.text import (
    BLOCK_BYTES,
    NAME_ENCODING,
    STDIN,
    decode,
    ending,
    peek,
    read_blocks,
    source_name,
)
from thematicfit.tables.typed_formats import typed_format

_TREES = {format.name: format for format in TREE_FORMATS if format.name != "text"}
FORMATS = ("text", "lines", "table", *_TREES)
_TREE_BATCH_BYTES = 1 << 19
_CONLL_START = re.compile(r"^1(\t[^\t\n]*){6,}$|\A# ?(sent_id|text|newdoc|global\.)", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?。](?!\w)|\n\s*\n.")
_VERTICAL_START = re.compile(r"^([^\t\n]+\t){3}1\t\d+\t", re.MULTILINE)


@dataclass(frozen=True)
class SentenceFile:
    batches: Batches
    table: SentenceTable | None = None  # which has a row for each sentence


def open_sentences(
    path: Path, format: str | None, reading: FileOptions, options: ReadOptions
) -> SentenceFile:
    """Without a `format`, the file's ending or else its start tells it."""
    source = source_name(path)
    is_pipe = path == STDIN and not sys.stdin.buffer.seekable()
    start, content = peek(source, _as_they_come() if is_pipe else read_blocks(source, path))
    format = format.lower() if format else _recognise(source, ending(path), start, reading)
    if format not in FORMATS:
        raise UsageError(f"Unknown format {format!r}. Choose from: {', '.join(FORMATS)}.")
    if format == "table":
        table = read_sentence_table(source, ending(path), content, reading)
        return SentenceFile(text_batches(table.sentences, source, options, whole=True), table)
    if _describes_table(reading):
        raise UsageError("--columns, --sheet, --header and --quotes apply only to a table.")

    texts = decode(source, content, reading.encoding)
    if format in _TREES:
        chunks = cut_as_it_comes(source, texts, _TREES[format].boundary, _TREE_BATCH_BYTES)
        return SentenceFile(_tree_batches(chunks, _TREES[format], options))
    boundary = rb"\n" if format == "lines" else PASSAGE_END
    parts = _texts(cut_as_it_comes(source, texts, boundary, BATCH_CHARACTERS), format == "lines")
    return SentenceFile(text_batches(parts, source, options, whole=format == "lines"))


def _describes_table(reading: FileOptions) -> bool:
    return reading != FileOptions(encoding=reading.encoding)


def _as_they_come() -> Iterator[bytes]:
    """Standard input, with an empty block whenever the program that writes it pauses."""
    pipe = cast(BufferedReader, sys.stdin.buffer)
    while block := pipe.read1(BLOCK_BYTES):
        yield block
        if not select.select([pipe], [], [], 0.01)[0]:
            yield b""


def _recognise(source: str, suffix: str, start: bytes, reading: FileOptions) -> str:
    for format in _TREES.values():
        if suffix in format.suffixes:
            return format.name
    if (
        _describes_table(reading)
        or suffix in (".csv", ".tsv", ".tab")
        or typed_format(suffix, start)
    ):
        return "table"
    text = next(decode(source, [start], reading.encoding))
    if names_sentences(text):
        return "table"
    if _VERTICAL_START.search(text):
        return "wacky"
    if _CONLL_START.search(text):
        return "conllu"
    if text.strip().count("\n") > 1 and not _SENTENCE_END.search(text):
        log.warning("%s has no full stops. If each line is a sentence, give --lines.", source)
    return "text"


def _tree_batches(chunks: Iterable[Chunk | None], format: Format, options: ReadOptions) -> Batches:
    counter = None
    for chunk in chunks:
        if chunk:
            counter = counter or cast(TreeCounter, format.prepare(chunk, options))
            yield Batch(partial(from_trees, counter, chunk))
        else:
            yield None


def _texts(chunks: Iterable[Chunk | None], by_line: bool) -> Iterator[str | None]:
    for chunk in chunks:
        if chunk is None:
            yield None
        elif (at := chunk.data.find(b"\0")) >= 0:
            line = chunk.first_line + chunk.data.count(b"\n", 0, at)
            raise InputError(chunk.source, line, "the line holds a NUL byte", NAME_ENCODING)
        elif by_line:
            lines = without_terminal_codes(chunk.data.decode()).split("\n")
            yield from filter(None, map(str.strip, lines))
        else:
            yield without_terminal_codes(chunk.data.decode())
