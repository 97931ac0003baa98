"""The formats that can be loaded, and which of them a file is in."""

import re
from contextlib import closing

from thematicfit.corpus.chunks import Format
from thematicfit.corpus.counts.cells import first_lines
from thematicfit.corpus.counts.matrix import is_triplets, prepare_dissect, prepare_wordspace
from thematicfit.corpus.counts.numbers import is_number
from thematicfit.corpus.counts.table import NAME_COLUMNS, find_table, prepare_table
from thematicfit.corpus.counts.tensor import is_tensor, prepare_tensor
from thematicfit.corpus.sources import File
from thematicfit.corpus.stream import cut_chunks, decode, read_blocks
from thematicfit.corpus.trees.formats import TREE_FORMATS
from thematicfit.errors import InputError, UsageError

PARQUET = Format("parquet", (".parquet", ".pq"), prepare_table)
FORMATS = {
    format.name: format
    for format in (
        Format("counts", (), prepare_table),
        PARQUET,
        Format("dissect", (".sm",), prepare_dissect, companions=(".rows", ".cols")),
        Format("wordspace", (), prepare_wordspace),
        Format("dm", (), prepare_tensor, holds_scores=True),
        *TREE_FORMATS,
    )
}
# Several formats use these endings, so the first lines must settle it.
SHARED_SUFFIXES = (".tsv", ".csv", ".tab", ".txt", ".dat", "")
SAMPLE_BYTES = 1 << 15
NGRAM = re.compile(r"[^\t]+\t[^\t]+/[^\t/]+/[^\t/]+/[0-9]+\t[0-9]+(\t|$)")


def named_format(name: str) -> Format:
    if (key := name.strip().lower()) not in FORMATS:
        raise UsageError(f"Unknown format {name!r}. Choose from: {', '.join(FORMATS)}.")
    return FORMATS[key]


def implied_format(file: File, encoding: str) -> Format:
    """The format that a file's name implies or, if that leaves several, its first lines prove."""
    if file.suffix in SHARED_SUFFIXES:
        return FORMATS[_recognise(file, encoding)]
    for format in FORMATS.values():
        if file.suffix in format.suffixes:
            return format
    raise _unknown(file, f"the ending {file.suffix} names no format")


def without_companions(files: list[File]) -> list[File]:
    """A companion is read with the file that it belongs to."""
    companions = {
        file.beside(suffix)
        for format in FORMATS.values()
        for suffix in format.companions
        for file in files
        if file.suffix in format.suffixes
    }
    return [file for file in files if file.path not in companions]


def _recognise(file: File, encoding: str) -> str:
    with closing(read_blocks(file.name, file.path)) as blocks:
        chunks = cut_chunks(file.name, decode(file.name, blocks, encoding), b"\n", SAMPLE_BYTES)
        chunk = next((chunk for chunk in chunks if not chunk.data.isspace()), None)
    if chunk is None:
        return "counts"
    lines = [line for line in first_lines(chunk) if line.strip()]
    if b"\x00" in chunk.data[:2]:
        raise InputError(file.name, 1, f"the text is not {encoding}", "Try --encoding utf-16-le.")
    if 2 * sum(bool(NGRAM.match(line)) for line in lines) > len(lines):
        return "ngrams"
    if is_tensor(chunk):
        return "dm"
    if is_triplets(chunk):
        return "wordspace"
    if file.suffix == ".txt" and _is_prose(lines):
        return "text"
    if find_table(chunk):
        return "counts"
    raise _unknown(file, "its first lines are not clearly in any format", NAME_COLUMNS)


def _is_prose(lines: list[str]) -> bool:
    """Most lines of a table, a matrix or a treebank have tabs, markup, or a cell like a number."""
    return 2 * sum(map(_is_record, lines)) < len(lines)


def _is_record(line: str) -> bool:
    line = line.strip()
    cells = re.split(r'"?[,;| ]+"?', line)
    is_short = len(line.split()) <= 6 and not line.endswith((".", "!", "?"))
    return (
        "\t" in line
        or line.startswith(("<", "# "))
        or (is_short and any(is_number(cell.strip('"')) for cell in cells))
        or (is_short and bool(re.search(r"\S[,;|]\S+[,;|]\S|\w-[nv]\b", line)))
    )


def _unknown(file: File, cause: str, hint: str = "") -> InputError:
    remedy = f"Name the format with --as ({', '.join(FORMATS)}), or leave the file out. {hint}"
    return InputError(file.name, None, cause, remedy.strip())
