"""Counts become small corpora, and corpora merge into one, on disk where they outgrow memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import polars as pl
from numpy.typing import NDArray

from thematicfit.corpus.chunks import FORMS_SEEN, Counts
from thematicfit.corpus.corpus import FORMS, NUMBERED_TRIPLES, WORDS, Corpus
from thematicfit.corpus.labels import distinct
from thematicfit.errors import ThematicFitError
from thematicfit.progress import Advance

SORT_ROWS = 3_000_000  # triples that are sorted at once
BATCH_ROWS = 1_000_000

# Triples, each packed into one integer that sorts as they do, and their counts.
Run = tuple[NDArray[np.int64], NDArray[np.float64]]


class Numbering:
    """Ids in byte order for words and relations, and the packing of three ids into a key."""

    def __init__(self, sorted_labels: pl.Series, relations: Iterable[str]) -> None:
        self.labels = sorted_labels.rechunk()
        self.relations = tuple(sorted(set(relations)))
        self.n_words = len(self.labels)
        self.keys_per_head = self.n_words * len(self.relations)
        if self.n_words * self.keys_per_head >= 2**63:
            raise ThematicFitError(
                f"{self.n_words:,} words with {len(self.relations):,} relations are more than "
                "one corpus can hold. Load less, or load it as several corpora."
            )
        self._relation_id = {name: number for number, name in enumerate(self.relations)}

    def word_ids(self, labels: pl.Series) -> NDArray[np.int64]:
        return self.labels.search_sorted(labels, "left").to_numpy().astype(np.int64)

    def relation_ids(self, relations: Iterable[str]) -> NDArray[np.int64]:
        return np.array([self._relation_id[name] for name in relations], np.int64)

    def pack(
        self, head: NDArray[np.int64], relation: NDArray[np.int64], dependent: NDArray[np.int64]
    ) -> NDArray[np.int64]:
        return head * self.keys_per_head + relation * self.n_words + dependent

    def unpack(self, run: Run) -> list[pl.DataFrame]:
        """As one batch, or none if it is empty."""
        head, rest = np.divmod(run[0], self.keys_per_head)
        ids = (column.astype(np.int32) for column in (head, *np.divmod(rest, self.n_words)))
        return [pl.DataFrame([*ids, run[1]], NUMBERED_TRIPLES, orient="col")] if len(head) else []

    def corpus(
        self,
        frequency: NDArray[np.float64],
        forms: pl.DataFrame,
        batches: Callable[[], Iterator[pl.DataFrame]],
        holds_scores: bool,
    ) -> Corpus:
        words = pl.DataFrame({"label": self.labels, "frequency": frequency}, WORDS)
        return Corpus(words, self.relations, batches, holds_scores, forms.clone)


def tally(counts: Counts, holds_scores: bool = False) -> Corpus:
    """Number one chunk's words and add up its equal triples."""
    heads, head_at = distinct(counts.triples["head"])
    relations, relation_at = distinct(counts.triples["relation"])
    dependents, dependent_at = distinct(counts.triples["dependent"])
    tokens = WORDS.to_frame() if counts.tokens is None else counts.tokens
    seen = FORMS_SEEN.to_frame() if counts.forms is None else counts.forms
    columns = [heads, dependents, tokens["label"], seen["label"]]
    labels, place = distinct(pl.concat(columns, rechunk=True))
    # A fragment's word may have a form and be in no triple. It is then no word of the corpus.
    is_word = np.bincount(place[: len(place) - seen.height], minlength=len(labels)) > 0
    order = labels.arg_sort().to_numpy()
    order, names = order[is_word[order]], relations.to_list()
    numbering, word_id = Numbering(labels.gather(order), names), np.full(len(labels), -1)
    word_id[order] = np.arange(len(order))
    ids = np.split(word_id[place], np.cumsum([len(column) for column in columns]))
    head, dependent = ids[0][head_at], ids[1][dependent_at]
    count = counts.triples["count"].to_numpy()

    frequency = np.zeros(numbering.n_words)
    if counts.tokens is None:
        np.add.at(frequency, head, count)
        np.add.at(frequency, dependent, count)
    else:
        np.add.at(frequency, ids[2], tokens["frequency"].to_numpy())
    forms = _add_forms([seen.with_columns(word=ids[3]).filter(ids[3] >= 0)])
    keys = numbering.pack(head, numbering.relation_ids(names)[relation_at], dependent)
    batches = numbering.unpack(_combine([(keys, count)], holds_scores))
    # A bound method and no lambda, because a worker may have to send the corpus back.
    return numbering.corpus(frequency, forms, batches.__iter__, holds_scores)


def merge(
    parts: Callable[[], Iterable[Corpus]],
    scratch: Path,
    holds_scores: bool = False,
    advance: Advance = lambda _: None,
) -> Corpus:
    """Add up corpora. They are read in full now; the result may read from `scratch` later."""
    numbering = _number_all(parts())
    frequency = np.zeros(numbering.n_words)
    spilled = SpilledRuns(numbering, scratch, holds_scores)
    pending: list[Run] = []
    forms = [FORMS.to_frame()]
    for part in parts():
        word = numbering.word_ids(part.words["label"])
        relation = numbering.relation_ids(part.relations)
        frequency[word] += part.words["frequency"].to_numpy()
        its_forms = part.forms()
        forms.append(its_forms.with_columns(word=word[its_forms["word"].to_numpy()]))
        if sum(frame.height for frame in forms[1:]) > forms[0].height + BATCH_ROWS:
            forms = [_add_forms(forms)]
        for batch in part.batches():
            if sum(len(keys) for keys, _ in pending) >= SORT_ROWS:
                spilled.add(_combine(pending, holds_scores))
                pending = []
            heads, relations, dependents, counts = (column.to_numpy() for column in batch)
            keys = numbering.pack(word[heads], relation[relations], word[dependents])
            pending.append((keys, counts))
            advance(len(keys))

    if spilled.folders:
        spilled.add(_combine(pending, holds_scores))
        return numbering.corpus(frequency, _add_forms(forms), spilled.batches, holds_scores)

    def batches() -> Iterator[pl.DataFrame]:
        # Sorted at the first reading, which can overlap with storing the words.
        pending[:] = [_combine(pending, holds_scores)]
        yield from numbering.unpack(pending[0])

    return numbering.corpus(frequency, _add_forms(forms), batches, holds_scores)


def with_totals_as_frequencies(corpus: Corpus) -> Corpus:
    """For scores: merging keeps only the highest of equal triples, so totals must be redone."""
    frequency = np.zeros(corpus.words.height)
    for batch in corpus.batches():
        add_totals(frequency, batch)
    return replace(corpus, words=corpus.words.with_columns(frequency=frequency))


def add_totals(totals: NDArray[np.float64], batch: pl.DataFrame) -> None:
    """Add each triple's count to the totals of both of its words."""
    for side in ("head", "dependent"):
        np.add.at(totals, batch[side].to_numpy(), batch["count"].to_numpy())


class SpilledRuns:
    """Sorted runs on disk, which are read back together, a range of heads at a time."""

    def __init__(self, numbering: Numbering, scratch: Path, holds_scores: bool) -> None:
        self.numbering, self.scratch, self.holds_scores = numbering, scratch, holds_scores
        self.folders: list[Path] = []
        self.rows_per_head = np.zeros(numbering.n_words, np.int64)

    def add(self, run: Run) -> None:
        folder = Path(mkdtemp(dir=self.scratch))
        np.save(folder / "keys.npy", run[0])
        np.save(folder / "counts.npy", run[1])
        self.folders.append(folder)
        first_keys = np.arange(self.numbering.n_words + 1) * self.numbering.keys_per_head
        self.rows_per_head += np.diff(np.searchsorted(run[0], first_keys))

    def batches(self) -> Iterator[pl.DataFrame]:
        batch_of_head = np.cumsum(self.rows_per_head) // BATCH_ROWS
        edges = [*np.unique(batch_of_head, return_index=True)[1], self.numbering.n_words]
        for heads in pairwise(edges):
            limits = np.array(heads) * self.numbering.keys_per_head
            slices = [self._read(folder, limits) for folder in self.folders]
            yield from self.numbering.unpack(_combine(slices, self.holds_scores))

    @staticmethod
    def _read(folder: Path, limits: NDArray[np.int64]) -> Run:
        keys, counts = (
            np.load(folder / name, mmap_mode="r") for name in ("keys.npy", "counts.npy")
        )
        start, stop = np.searchsorted(keys, limits)
        return np.array(keys[start:stop]), np.array(counts[start:stop])


def _number_all(parts: Iterable[Corpus]) -> Numbering:
    labels = pl.Series(dtype=pl.String)
    relations: set[str] = set()
    n_distinct = 0
    for part in parts:
        labels.append(part.words["label"])
        relations.update(part.relations)
        if len(labels) > 2 * n_distinct + BATCH_ROWS:
            labels = labels.unique()
            n_distinct = len(labels)
    return Numbering(labels.unique().sort(), relations)


def _add_forms(frames: Sequence[pl.DataFrame]) -> pl.DataFrame:
    rows = pl.concat(frame.select(FORMS.names()).cast(FORMS) for frame in frames)
    return rows.group_by("word", "form").sum().sort("word", "form")


def _combine(runs: Sequence[Run], holds_scores: bool) -> Run:
    """Sort, and make equal triples one: counts add up, and of scores the highest stays."""
    keys = np.concatenate([np.empty(0, np.int64), *(keys for keys, _ in runs)])
    counts = np.concatenate([np.empty(0), *(counts for _, counts in runs)])
    if np.all(keys[1:] > keys[:-1]):
        return keys, counts
    if not holds_scores and np.all(counts == 1):  # occurrences in trees need no order
        keys, repeats = np.unique(keys, return_counts=True)
        return keys, repeats.astype(np.float64)
    # A stable sort is quick on sorted runs, and adds fractions in the same order everywhere.
    order = np.argsort(keys, kind="stable")
    keys, counts = keys[order], counts[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    if len(starts) == len(keys):
        return keys, counts
    return keys[starts], (np.maximum if holds_scores else np.add).reduceat(counts, starts)
