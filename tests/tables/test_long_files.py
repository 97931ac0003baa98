"""Files that are read in parts and scored in batches."""

import csv
import gzip
import io
import random
from itertools import chain

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpus.loading import write
from thematicfit.cli import output
from thematicfit.errors import InputError, ThematicFitError
from thematicfit.jobs import items
from thematicfit.query import long_lists
from thematicfit.store.queries import Table
from thematicfit.tables import long_table, spool, text
from thematicfit.tables.long_table import LongTable
from thematicfit.tables.options import FileOptions
from thematicfit.tables.word_lists import FIELDS

VERBS, NOUNS = ["eat", "cut", "blorf"], ["pizza", "bread", "knife", "soup", "zebra", "NA"]
WORD = st.text("aé ", max_size=2)


@pytest.fixture
def in_parts(monkeypatch):
    def shrink():
        monkeypatch.setattr(text, "BLOCK_BYTES", 64)
        monkeypatch.setattr(text, "MAX_BYTES", 64)  # the limit on whole files must not apply
        monkeypatch.setattr(long_table, "PART_BYTES", 3000)
        monkeypatch.setattr(long_lists, "BATCH_ITEMS", 40)
        monkeypatch.setattr(spool, "_BYTES_IN_MEMORY", 100)
        monkeypatch.setattr(output, "_BATCH_CELLS", 20)
        monkeypatch.setattr(output, "_BATCH_CHARACTERS", 300)

    return shrink


def drawn(n_rows=60, **choices):
    draw = random.Random(0).choices
    columns = {name: draw(values, k=n_rows) for name, values in choices.items()}
    return pl.DataFrame(columns).with_row_index("id")


def test_parts_and_batches_change_nothing(small, cli, tmp_path, in_parts):
    frame = drawn(verb=VERBS, role=["obj", "with", "victim"], noun=NOUNS, note=["", "a\r\nb", "=1"])
    frame.write_parquet(parquet := tmp_path / "a.parquet", row_group_size=7)
    events = write(tmp_path, "e.csv", drawn(verb=VERBS, agent=NOUNS, patient=NOUNS).write_csv())
    pairs = drawn(verb=VERBS, congruent=NOUNS, incongruent=NOUNS).write_csv()
    zipped = write(tmp_path, "a.tsv.gz", gzip.compress(frame.write_csv(separator="\t").encode()))
    calls = [
        ("score", zipped, "--details", "--measure", "wo,cosine"),
        ("plausibility", parquet, "--format", "json"),
        ("judge", write(tmp_path, "a.jsonl", frame.write_ndjson()), "--format", "tsv"),
        ("score", events, "--role", "patient", "--given", "agent", "--format", "csv"),
        ("event", events),
        ("score", "-", "--format", "csv"),
    ]

    def results():
        done = [cli(command, "--file", *rest, input=pairs) for command, *rest in calls]
        assert [result.exit_code for result in done] == [0] * len(calls)
        return [(result.stdout, result.stderr) for result in done]

    whole = results()
    in_parts()
    assert results() == whole

    rows = list(csv.DictReader(io.StringIO(whole[3][0])))
    assert [row["id"] for row in rows] == [str(n) for n in range(60)]
    assert {row["status"] for row in rows if row["patient"] == "NA"} <= {"missing", "unknown_verb"}
    for row in list(csv.DictReader(io.StringIO(whole[5][0])))[-5:]:
        expected = small.fit(row["verb"], "patient", row["incongruent"])
        assert row["wo_incongruent"] == ("" if expected is None else str(expected))


def test_what_only_late_rows_show_is_heeded(small, cli, in_parts):
    """The location is nearly always there, and the unnamed column once."""
    in_parts()
    rows = ["verb,patient,location,", *["eat,soup,,"] * 15, *["eat,soup,bread,"] * 1000]
    result = cli("score", "--file", "-", "--format", "csv", input="\n".join([*rows, "eat,,,late"]))
    assert "scoring the location" in result.stderr
    assert result.stdout.splitlines()[-1] == "eat,,,late,,missing"


def test_a_late_failure_prints_nothing(small, store, cli, in_parts, monkeypatch):
    in_parts()
    rows = "verb,role,filler\n" + "".join(f"eat,obj,noun{n}\n" for n in range(400))
    result = cli("score", "--file", "-", "--format", "csv", input=f"{rows}eat,obj,egg,pie\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "standard input, line 402: 4 cells" in result.stderr

    def score_and_replace(*arguments, score_frame=items.score_frame, **options):
        scored = score_frame(*arguments, **options)
        store.build("small", replace=True, min_count=3)
        return scored

    monkeypatch.setattr(items, "score_frame", score_and_replace)
    result = cli("score", "--file", "-", "--format", "csv", input=rows)
    assert result.stdout == ""
    assert f"Unknown model '{small.fingerprint}'" in result.stderr.replace('"', "'")


def test_a_late_lone_quotation_mark_makes_all_marks_text_between_tabs(tmp_path, in_parts):
    in_parts()
    path = write(tmp_path, "a.tsv", "word\tn\n" + '"egg"\t1\n' * 400 + '"pie\t2\n')
    words = [word for part in LongTable(path, FIELDS, FileOptions()) for word in part[0]]
    assert words == [*['"egg"'] * 400, '"pie']


def test_an_unusable_temporary_folder_is_named_as_the_cause(tmp_path, in_parts, monkeypatch):
    in_parts()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    with pytest.raises(ThematicFitError, match="Set TMPDIR"):
        spool.Spool(["x" * 200])


def test_an_endless_line_is_refused():
    with pytest.raises(InputError, match="line 2: the line is longer than 4 MB"):
        list(text.split_lines("a", ["verb\n", *["x" * 2**20] * 5], ""))


@given(st.lists(st.binary(max_size=6).map(lambda cut: bytes(b"a\r\n"[n % 3] for n in cut))))
def test_lines_do_not_depend_on_where_blocks_end(blocks):
    lines = text.split_lines("a", text.decode("a", blocks, "utf-8", keep_line_ends=True), "")
    assert list(lines) == b"".join(blocks).decode().splitlines(keepends=True)


@given(st.lists(st.lists(st.tuples(WORD, WORD), min_size=1), min_size=1))
def test_each_item_is_asked_once_beside_its_slot_in_a_bounded_batch(parts):
    batches = []

    def ask(batch):
        batches.append(sorted(map(tuple, batch)))
        return Table(["both"], [(f"{verb}+{noun}",) for verb, noun in batch])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(long_lists, "BATCH_ITEMS", 3)
        columns, answers = long_lists.answer_parts(parts, ask)
    assert columns == ["both"]
    assert list(answers) == [[(f"{verb}+{noun}",) for verb, noun in part] for part in parts]
    assert [*chain(*batches)] == sorted({*chain(*parts)})
    assert all(0 < len(batch) <= 3 for batch in batches)


def test_the_last_row_can_change_the_look_of_a_column(monkeypatch):
    monkeypatch.setattr(output, "_BATCH_CELLS", 1)
    rows = [("a", 1.0, 20.0, None), ("b\tc", 2.5, -300.0, 7)]
    assert output.aligned(["w", "x", "y", "zz"], rows, decimals=2).splitlines() == [
        "w        x     y  zz",
        "----  ----  ----  --",
        "a     1.00    20",
        "b\\tc  2.50  -300   7",
    ]
