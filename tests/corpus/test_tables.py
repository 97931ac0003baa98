import csv
import io
from collections import Counter

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpus.loading import HEADER, TABLE, TRIPLES, read, write
from thematicfit.errors import InputError

ROWS = [line.split("\t") for line in TABLE.splitlines()]
BODY = TABLE.removeprefix(HEADER)
BARE = TABLE.replace("-v", "").replace("-n", "")


def table(rows, separator="\t"):
    return "".join(separator.join(row) + "\n" for row in rows)


def quoted(rows):
    return [[f'"{cell}"' for cell in row] for row in rows]


SAVINGS = {
    "as it is": TABLE,
    "BOM and CRLF": "\ufeff" + TABLE.replace("\n", "\r\n"),
    "CR": TABLE.replace("\n", "\r"),
    "no final line end": TABLE.rstrip(),
    "commas": table(ROWS, ","),
    "commas and spaces": table(ROWS, ", "),
    "bars": table(ROWS, "|"),
    "aligned": table([[f" {cell:12}" for cell in row] for row in ROWS], " "),
    "decimal commas": table(ROWS, ";").replace(".", ","),
    "quoted decimal commas": table(quoted(ROWS), ",").replace(".", ","),
    "quoted tabs": table(quoted(ROWS)),
    "R": table(quoted([ROWS[0], *([str(n), *r] for n, r in enumerate(ROWS[1:], 1))]), " "),
    "pandas index": table([[str(n or ""), *row] for n, row in enumerate(ROWS)], ","),
    "capitals": TABLE.upper(),
    "decomposed accent": TABLE.replace("é", "e\u0301"),
    "titles": "Counts of verb role filler\nExported\t2026\n\n" + TABLE,
    "title without header": "My counts\n\n" + BODY,
    "empty rows": TABLE.replace("3\n", "3\n\n \n\t\t\t\n") + "\n\n",
    "comment and total": TABLE + "# end\nTotal\t\t\t17.5\n",
    "trailing separators": TABLE.replace("\n", "\t\n"),
    "reversed": table([row[::-1] for row in ROWS]),
    "no header": BODY,
    "reversed without header": table([row[::-1] for row in ROWS[1:]]),
    "header sorted in": table([ROWS[1], ROWS[2], ROWS[0], ROWS[3]]),
    "cat": table(ROWS[:2]) + "\ufeff" + HEADER + table(ROWS[2:]),
    "other names": "Verb\tDepRel\tFiller\tFreq\n" + BODY,
    "spaCy's names": "head\tdep\tchild\tn\n" + BODY,
    "numbered words": table([["word1", "link", "word2", "f"]])
    + table([[d, r, h, n] for h, r, d, n in ROWS[1:]]),
    "other relations": TABLE.replace("obj", "dobj").replace("sbj", "nsubj"),
    "abbreviations": TABLE.replace("obj", "Obj.").replace("sbj", "ｓｕｂｊ"),
    "other tags": TABLE.replace("-v", "/VB").replace("-n", "_NOUN"),
    "no suffixes": BARE,
    "tag columns": table(
        [[*ROWS[0], "head_pos", "dependent_pos"]]
        + [[*line.split("\t"), "VERB", "n"] for line in BARE.splitlines()[1:]]
    ),
    "repeats and zeros": TABLE.replace("12", "5\neat-v\tobj\tApple-n\t7\nsee-v\tobj\tsea-n\t0"),
}


@pytest.mark.parametrize("suffix", [".csv", ".txt"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_the_file_gives_the_same_triples(tmp_path, saving, suffix):
    assert read(write(tmp_path, "counts" + suffix, SAVINGS[saving])) == TRIPLES


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        ("\t", ["1e3", "2.0", " 3 "], [1000, 2, 3]),
        ("\t", ["1,234", "2.5"], [1234, 2.5]),
        (";", ["1.234", "2,5"], [1234, 2.5]),
        (";", ["1,234", "0,5"], [1.234, 0.5]),
        (";", ["1\u00a0234", "1.234.567"], [1234, 1234567]),
        (",", ["1.234", "0.500"], [1.234, 0.5]),
    ],
)
def test_the_other_numbers_tell_what_a_mark_means(tmp_path, separator, cells, expected):
    rows = [ROWS[0], *(["eat-v", "obj", f"{n}-n", cell] for n, cell in enumerate(cells))]
    assert list(read(write(tmp_path, "c.csv", table(rows, separator))).values()) == expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("eat-v\tobj\tpie-n\t-1", "is negative"),
        ("eat-v\tobj\tpie-n\tmany", "is not a number"),
        ("eat-v\tobj\tpie-n\tnan", "is not a number"),
        ("eat-v\tobj\tpie-n\tinf", "is too large"),
        ("eat-v\tobj\tpie-n", "count is missing"),
        ("\tobj\tpie-n\t1", "head is missing"),
        ("eat-v\tobj\tpie-n\t1\t2", "too many cells"),
        ("eat-v\tobj\tpie\t1", "lacks a part of speech"),
        ("eat-v\tobj\tp\0ie-n\t1", "NUL byte"),
        (f"eat-v\tobj\t{'a' * 501}-n\t1", "longer than 500"),
    ],
    ids=lambda value: value[-12:].replace("\0", ""),
)
def test_a_broken_row_is_named_or_skipped(tmp_path, row, cause):
    good = "eat-v\tobj\tapple-n\t6\n"
    path = write(tmp_path, "c.tsv", f"Title\n{HEADER}{good}\n{row}\n{good}")
    with pytest.raises(InputError, match=rf"c\.tsv, line 5: .*{cause}.*--skip-bad"):
        read(path)
    assert read(path, skip_bad=True) == {("eat-v", "obj", "apple-n"): 12}
    with pytest.raises(InputError, match="line 5"):  # now from the cache
        read(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BARE.removeprefix(HEADER), "cannot be told apart"),
        (TABLE.replace("count", "lmi"), "no column is called count"),
        ("verb\tnoun\tcount\neat\tpie\t3\n", "no relation column"),
        ("head\trelation\tdependent\tcount\tCount\n", "two columns are called"),
        (TABLE.replace("obj", "obj-1"), "line 2: the relation obj-1 is an inverse"),
        ("word\tcount\npie-n\t3\n", "not clearly in any format"),
        (HEADER + "eat-v\tobj\tpie-n\tx\n", "Nothing in the file could be read"),
    ],
)
def test_what_is_ambiguous_is_refused_even_when_skipping(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(write(tmp_path, "c.tsv", text), skip_bad=True)


def test_bare_words_take_the_part_of_speech_of_their_relation(tmp_path):
    text = (
        'verb,role,noun\nsee,obj,null\nsee,obj,null\nsee,ARG0,NaN\nsee,pmod+with,"a,""b"\n'
        "pie,amod,none\npie,compound,vitamin-a\n"
    )
    assert read(write(tmp_path, "c.csv", text)) == {
        ("see-v", "obj", "null-n"): 2,
        ("see-v", "arg0", "nan-n"): 1,
        ("see-v", "with", 'a,"b-n'): 1,
        ("pie-n", "amod", "none-j"): 1,
        ("pie-n", "compound", "vitamin-a-n"): 1,
    }


@pytest.mark.parametrize("last", ["note", ""])
def test_a_hashtag_is_no_comment(tmp_path, last):
    text = f"noun,rel,verb,freq,{last}\n#vegan,obj,use,3,\n#todo\n# by, and, for, us\n"
    assert read(write(tmp_path, "c.csv", text)) == {("use-v", "obj", "#vegan-n"): 3}


def test_an_unpaired_quote_is_a_word(tmp_path):
    text = TABLE + 'say-v\tobj\t"-n\t1\n#-n\tconj\t"-n\t2\n'
    extra = {("say-v", "obj", '"-n'): 1, ("#-n", "conj", '"-n'): 2}
    assert read(write(tmp_path, "c.tsv", text)) == TRIPLES | extra


lemmas = st.text("ab,;\"'#-é| ", min_size=1, max_size=5).map(str.strip).filter(bool)
# An apostrophe before a leading minus only guards against spreadsheets, and is removed on reading.
lemmas = lemmas.filter(lambda lemma: not f"{lemma}-".lstrip("'").startswith("-"))


@settings(max_examples=40)
@given(
    rows=st.lists(st.tuples(lemmas, lemmas, st.integers(1, 10**6)), min_size=1, max_size=8),
    separator=st.sampled_from("\t,;| "),
    order=st.permutations(range(4)),
)
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator, order):
    rows = [(f"{verb}-v", "obj", f"{noun}-n", count) for verb, noun, count in rows]
    text, expected = io.StringIO(), Counter()
    csv.writer(text, delimiter=separator).writerows([r[i] for i in order] for r in [ROWS[0], *rows])
    for *triple, count in rows:
        expected[tuple(triple)] += count
    assert read(write(tmp_path_factory.mktemp("csv"), "c.csv", text.getvalue())) == expected


def test_frames_and_parquet(tmp_path):
    frame = pd.read_csv(io.StringIO(TABLE), sep="\t").assign(note=["a\nb", 1, None])
    polars = pl.read_csv(TABLE.encode(), separator="\t").with_columns(ids=[1, 2])
    polars.write_parquet(tmp_path / "c.parquet")
    for source in (
        frame,
        frame.astype({"head": "category"}),
        frame.groupby(["head", "relation", "dependent"])[["count"]].sum(),
        pd.DataFrame(ROWS[1:]),
        [frame[:1], polars[1:]],
        polars.lazy(),
        tmp_path / "c.parquet",
    ):
        assert read(source) == TRIPLES
    with pytest.raises(InputError, match="the DataFrame, line 2: the count is missing"):
        read(frame.assign(count=[1, None, 2]))
    with pytest.raises(InputError, match="not a whole Parquet file"):
        read(write(tmp_path, "cut.parquet", (tmp_path / "c.parquet").read_bytes()[:-9]))
