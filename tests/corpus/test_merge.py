import os
import random
import time
from collections import Counter
from dataclasses import replace

import polars as pl
import pytest

from tests.corpus.loading import HEADER, SENTENCE, as_dict, read, write
from thematicfit.corpus import cache, counting, formats, merge
from thematicfit.corpus.chunks import TRIPLES, Counts
from thematicfit.corpus.labels import categorical, distinct
from thematicfit.errors import InputError, ThematicFitError

WORDS = [f"{a}{b}-{pos}" for a in "aZé字" for b in ("", "-", "b", "'") for pos in "nv"]


def random_rows(seed, n):
    draw = random.Random(seed)
    words = draw.sample(WORDS, 12)
    return [
        (
            draw.choice(words),
            draw.choice(["obj", "in", "Ü"]),
            draw.choice(words),
            draw.randint(1, 9),
        )
        for _ in range(n)
    ]


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr(merge, "SORT_ROWS", 70)
    monkeypatch.setattr(merge, "BATCH_ROWS", 50)
    monkeypatch.setattr(counting, "PART_ROWS", 90)
    for name in ("counts", "conllu", "dissect"):
        monkeypatch.setitem(formats.FORMATS, name, replace(formats.FORMATS[name], chunk_size=400))


@pytest.mark.parametrize("holds_scores", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_merging_on_disk_equals_a_dictionary(tmp_path, little_memory, seed, holds_scores):
    chunks = [random_rows(10 * seed + at, n) for at, n in enumerate([80, 0, 1, 200, 60, 90])]
    expected, frequency = Counter(), Counter()
    for head, relation, dependent, count in (row for rows in chunks for row in rows):
        before = expected[head, relation, dependent]
        expected[head, relation, dependent] = max(before, count) if holds_scores else before + count
    for (head, _, dependent), count in expected.items():
        frequency[head] += count
        frequency[dependent] += count

    frames = [pl.DataFrame(rows, TRIPLES, orient="row") for rows in chunks]
    parts = [merge.tally(Counts(frame), holds_scores) for frame in frames]
    corpus = merge.merge(parts.copy, tmp_path, holds_scores)
    if holds_scores:
        corpus = merge.with_totals_as_frequencies(corpus)

    assert as_dict(corpus) == expected
    assert corpus.words.rows() == sorted(frequency.items(), key=lambda item: item[0].encode())
    batches = list(corpus.batches())
    ids = [row[:3] for batch in batches for row in batch.rows()]
    assert ids == sorted(set(ids))
    assert len(batches) > 3
    assert sum(batch["head"].n_unique() for batch in batches) == len({row[0] for row in ids})


def test_too_many_ids_for_a_key_are_refused():
    labels = pl.int_range(4_000_000, eager=True).cast(pl.String)
    with pytest.raises(ThematicFitError, match="more than one corpus can hold"):
        merge.Numbering(labels, map(str, range(600_000)))


def test_a_file_of_many_chunks_and_parts(tmp_path, little_memory):
    rows, expected = random_rows(1, 600), Counter()
    for *triple, count in rows:
        expected[tuple(text.lower() for text in triple)] += count
    text = HEADER + "".join("\t".join(map(str, row)) + "\n" for row in rows)
    assert read(write(tmp_path, "c.tsv", text)) == expected
    with pytest.raises(InputError, match="line 602"):
        read(write(tmp_path, "c.tsv", text + "a-v\tobj\tb-n\t-1\n"))


def test_sentences_and_mirrored_cells_across_chunks(tmp_path, little_memory):
    assert read(write(tmp_path, "a.conllu", SENTENCE * 50)) == {("sleep-v", "sbj", "cat-n"): 50}
    cells = [f"{n}-n obj-1:eat-v 2\n" for n in range(99)] + [
        f"eat-v obj:{n}-n 2\n" for n in range(99)
    ]
    expected = {("eat-v", "obj", f"{n}-n"): 2 for n in range(99)}
    assert read(write(tmp_path, "m.sm", "".join(cells))) == expected


def test_pruning_takes_the_oldest_and_spares_the_last_week(tmp_path, monkeypatch):
    monkeypatch.setenv("THEMATICFIT_CACHE", str(tmp_path))
    days = {"a.counts": 30, "b.counts": 20, "c.counts": 1, "mine.tsv": 40}
    for name in days:
        write(tmp_path, name, "x" * 10)
    for name, age in {"scratch-dead": 9, "scratch-busy": 0}.items():
        (tmp_path / name).mkdir()
        days[name] = age
    for name, age in days.items():
        os.utime(tmp_path / name, (time.time() - age * 86400,) * 2)

    monkeypatch.setattr(cache, "MAX_BYTES", 20)
    cache.prune()
    assert {p.name for p in tmp_path.iterdir()} == set(days) - {"a.counts", "scratch-dead"}
    monkeypatch.setattr(cache, "MAX_BYTES", 0)
    cache.prune()
    assert {p.name for p in tmp_path.iterdir()} == {"c.counts", "mine.tsv", "scratch-busy"}


@pytest.mark.parametrize("n_rows", [0, 1, 2, 50, 5000])
@pytest.mark.parametrize("kind", ["strings", "categories", "strings whose hashes collide"])
def test_each_distinct_string_is_listed_once_and_gives_back_its_rows(monkeypatch, n_rows, kind):
    draw = random.Random(n_rows)
    words = [draw.choice(["", draw.choice(WORDS) + str(draw.random())[:4]]) for _ in range(n_rows)]
    column = pl.Series(words, dtype=pl.String)
    if "collide" in kind:
        monkeypatch.setattr(pl.Series, "hash", lambda self: self.str.len_bytes().cast(pl.UInt64))
    values, position = distinct(categorical(column) if kind == "categories" else column)
    assert sorted(values) == sorted(set(words))
    assert values.gather(position).to_list() == words
