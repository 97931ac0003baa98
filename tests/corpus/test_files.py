import gzip
import re
from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from tests.corpus.loading import SENTENCE, TABLE, TRIPLES, read, write
from thematicfit.corpus.formats import choose_formats
from thematicfit.corpus.sources import find_files
from thematicfit.corpus.stream import as_utf8, cut_chunks
from thematicfit.errors import InputError, UsageError
from thematicfit.tables.options import FileOptions
from thematicfit.tables.text import MAX_LINE_BYTES


@pytest.mark.parametrize("packed", ["gz", "bz2", "xz", "zst"])
def test_an_archive_is_read_whole_or_not_at_all(tmp_path, packed):
    path = tmp_path / f"c.tsv.{packed}"
    with xopen(path, "w", threads=0) as file:
        file.write(TABLE)
    whole = path.read_bytes()
    assert read(path) == TRIPLES
    path.write_bytes(whole * 2)
    assert read(path) == {triple: 2 * count for triple, count in TRIPLES.items()}
    for cut in (whole[:-3], whole[:20], whole + whole[:20], b""):
        path.write_bytes(cut)
        with pytest.raises(InputError, match="download it again"):
            read(path, skip_bad=True)


@pytest.mark.parametrize(("encoding", "line"), [("latin-1", 4), ("utf-16-le", r"\d")])
def test_another_encoding_must_be_named(tmp_path, encoding, line):
    path = write(tmp_path, "c.tsv", TABLE.encode(encoding))
    with pytest.raises(InputError, match=f"line {line}: .*--encoding"):
        read(path, skip_bad=True)
    assert read(path, encoding=encoding) == TRIPLES


@given(st.text("aé\n\r\ufeff", max_size=60), st.integers(1, 9), st.integers(1, 9))
def test_chunks_hold_the_text_in_whole_records(text, block, size):
    data = (text + "a").encode()
    blocks = (data[at : at + block] for at in range(0, len(data), block))
    chunks = list(cut_chunks("f", as_utf8("f", blocks, "utf-8"), rb"\n\n", size))
    expected = re.sub("\r\n?", "\n", text).replace("\ufeff", "") + "a\n"
    assert b"".join(chunk.data for chunk in chunks).decode() == expected
    assert all(chunk.data.endswith(b"\n\n") for chunk in chunks[:-1])
    for at, chunk in enumerate(chunks):
        assert chunk.first_line == 1 + sum(before.data.count(b"\n") for before in chunks[:at])


@pytest.mark.parametrize("bad", [b"\xe9", b"\xed\xa0\x80", b"\xc0\x80", b"\xff\xfea\x00"])
def test_bytes_that_are_not_utf8_are_named_by_their_line_in_a_later_block(bad):
    blocks = [b"one\ntwo\n", b"three\n\n", bad + b"\nsix\n"]
    with pytest.raises(InputError, match="line 5: the text is not utf-8"):
        list(as_utf8("f", blocks, "utf-8"))


def test_endless_lines_and_sentences_are_refused_without_reading_on():
    def endless(text):
        yield "one\ntwo\n"
        yield from repeat(text * 100_000)

    with pytest.raises(InputError, match="line 3: the line is longer than 4 MB"):
        list(cut_chunks("f", endless("a"), rb"\n", 1000))
    with pytest.raises(InputError, match="no sentence ends"):
        list(cut_chunks("f", endless("a\n"), rb"\n\n", 1000))
    assert len(list(cut_chunks("f", ["a" * MAX_LINE_BYTES, "\nb\n"], rb"\n", 1 << 30))) == 1


def test_a_folder_is_read_but_for_documents_and_hidden_files(tmp_path):
    write(tmp_path, "deep/er/c.TSV.gz", gzip.compress(TABLE.encode()))
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    others = [write(tmp_path, name, "x") for name in (".DS_Store", "README.txt", "SOURCES.md")]
    assert read(tmp_path) == TRIPLES
    assert find_files(tmp_path, tmp_path).passed_over == [str(path) for path in others]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("c.tsv.bak", TABLE, "the ending .bak names no format"),
        ("notes.txt", "The counts are from May.\n", "plain text among"),
    ],
)
def test_a_file_of_another_kind_in_a_folder_stops_the_load(tmp_path, name, text, cause):
    write(tmp_path, "c.tsv", TABLE)
    write(tmp_path, name, text)
    with pytest.raises(InputError, match=cause):
        read(tmp_path)


def test_nothing_to_read(tmp_path):
    with pytest.raises(UsageError, match="no file to load"):
        read(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "gone.tsv")
    with pytest.raises(UsageError, match="Cannot load a"):
        read([3])


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("a.txt", "The head role of an argument is 4\nCats sleep.\nIt was in 1999.\n", "text"),
        ("a.txt", "Cats sleep all day.\nHer head role: argument.\nDogs bark at night.\n", "text"),
        ("a.txt", "cats sleep\ndogs bark\n", "text"),
        ("a.txt", "verb,role,noun,note\neat,obj,pie,as it was said in the first book.\n", "counts"),
        ("arcs.03-of-99", "eat\teat/VB/ROOT/0 pie/NN/dobj/1\t12\t1999,12\n", "ngrams"),
        ("a.txt", SENTENCE, None),
        ("a.txt", "eat pie 3\ndrink tea 4\n", None),
        ("a.txt", "eat-v obj pie-n\n", None),
        ("a", "Cats sleep.\n", None),
    ],
)
def test_the_content_tells_the_format_of_a_txt_file_or_it_is_refused(tmp_path, name, text, format):
    files = find_files(write(tmp_path, name, text), tmp_path).files
    if format:
        assert choose_formats(files, None, FileOptions())[0][1].name == format
    else:
        with pytest.raises(InputError, match="--as"):
            choose_formats(files, None, FileOptions())


def test_trees_that_give_almost_no_triples_are_refused(tmp_path):
    barren = SENTENCE.replace("NOUN\tNNS", "PRON\tPRP")
    with pytest.raises(InputError, match="201 sentences gave only 1 triple"):
        read(write(tmp_path, "a.conllu", SENTENCE + barren * 200))
