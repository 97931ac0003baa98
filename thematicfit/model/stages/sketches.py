"""The stage that files every triple under both of its words, for word sketches."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from thematicfit.corpus.corpus import NUMBERED_TRIPLES, Corpus
from thematicfit.corpus.labels import LEMMA_AND_POS
from thematicfit.model.blocks import Array, lists, run_offsets
from thematicfit.model.headings import Side, sides
from thematicfit.model.norms.lists import packaged_lists
from thematicfit.model.ranking import ranked_order
from thematicfit.model.spool import regrouped
from thematicfit.model.stages.stage import Rows, Sources, Stage
from thematicfit.model.threads import on_threads
from thematicfit.model.triples import batches, totals
from thematicfit.progress import progress

_ENTRIES = pl.Schema(
    {"word": pl.Int32, "side": pl.Int32, "collocate": pl.Int32, "count": pl.Float64}
)
_LISTS_A_STEP = 2_000_000  # empty ones included


@dataclass(frozen=True)
class Sketches:
    corpus: Corpus
    words: pl.DataFrame  # all of the corpus's
    relations: pl.DataFrame


def _gather(sources: Sources) -> Sketches | None:
    """Only counts of dependency triples make sketches: not scores, paths or windows."""
    corpus = sources.read_fillers(None)
    if not sources.recipe.roles or corpus.holds_scores:
        return None
    seen = totals(corpus)
    words = corpus.words.with_row_index("id").with_columns(
        as_head=seen.head,
        as_dependent=seen.dependent,
        **LEMMA_AND_POS,
    )
    words = words.with_columns(
        is_hidden=(_is_marked() | _drops_its_g()) if sources.recipe.norms else False
    )
    rates = pl.DataFrame(
        {"label": corpus.relations, "rate": seen.relation / seen.relation.sum() ** 2}
    )
    relations = pl.DataFrame(sides(corpus.relations), Side._fields, infer_schema_length=None)
    relations = relations.with_row_index("id").join(rates, on="label", maintain_order="left")
    return Sketches(corpus, words, relations)


def _is_marked() -> pl.Expr:
    """The norms mark nouns. A slur is one as an adjective too, but `dry` is a word as one."""
    nouns = packaged_lists().nouns
    mark = pl.col("lemma").replace_strict(nouns["noun"], nouns["mark"], default=None)
    return mark.eq_missing("offensive") | (mark.is_not_null() & (pl.col("pos") == "n"))


def _drops_its_g() -> pl.Expr:
    """Parsers take goin', havin' and gettin' for verbs of their own."""
    verbs = packaged_lists().slots["verb"].unique().implode()
    lemma, stem = pl.col("lemma"), pl.col("lemma").str.head(-2)
    has_verb = pl.any_horizontal(s.is_in(verbs) for s in (stem, stem + "e", stem.str.head(-1)))
    return pl.col("label").str.ends_with("in-v") & has_verb & ~lemma.is_in(verbs)


def _rows(sketches: Sketches) -> Rows:
    words, n_sides = sketches.words, sketches.relations.height
    word_totals = (words["as_head"] + words["as_dependent"]).to_numpy()
    two_way = sketches.relations.filter("as_head", "as_dependent")["id"].to_list()

    def step(entries: pl.DataFrame) -> pl.DataFrame:
        return _ranked(_both_orders_as_one(entries, two_way), n_sides, word_totals)

    with progress("Storing word sketches", int(np.count_nonzero(word_totals))) as advance:
        most_words = 1 + _LISTS_A_STEP // n_sides
        for rows in on_threads(
            step, regrouped(_ENTRIES, _entries(sketches), words.height, most_words)
        ):
            advance(rows.height)
            yield rows


def _entries(sketches: Sketches) -> Iterator[pl.DataFrame]:
    """Each triple under both of its words. The collocates of a one-way side are in order of id."""
    as_head, as_dependent = (
        sketches.relations.filter(end)["id"].to_numpy() for end in ("as_head", "as_dependent")
    )
    for head, relation, dependent, count in batches(sketches.corpus):
        forward, back = as_head[relation], as_dependent[relation]
        yield pl.DataFrame([head, forward, dependent, count], _ENTRIES, orient="col")
        inverse = pl.DataFrame([dependent, back, head, count], _ENTRIES, orient="col")
        # Coordination has both orders in one list, but "day and day" only once.
        yield inverse.filter(pl.Series((forward != back) | (head != dependent)))


def _both_orders_as_one(entries: pl.DataFrame, two_way: list[int]) -> pl.DataFrame:
    is_two_way = pl.col("side").is_in(two_way)
    summed = entries.filter(is_two_way).group_by("word", "side", "collocate").sum()
    return pl.concat([entries.filter(~is_two_way), summed.sort("collocate")])


def _ranked(entries: pl.DataFrame, n_sides: int, word_totals: Array) -> pl.DataFrame:
    """A row a word. Its lists are in order of Dice's coefficient, and so of logDice."""
    word, side, collocate, count = (column.to_numpy() for column in entries)
    start = int(word.min())
    list_of = (word - start).astype(np.int64) * n_sides + side
    sizes, sums = np.bincount(list_of), np.bincount(list_of, count)
    order = ranked_order(list_of, count / (sums[list_of] + word_totals[collocate]))

    filled = np.flatnonzero(sizes)
    sizes, sums, owners = sizes[filled], sums[filled], filled // n_sides + start
    by_word = run_offsets(owners)
    entries_by_word = np.append(0, np.cumsum(sizes))[by_word]
    return pl.DataFrame(
        {
            "word": owners[by_word[:-1]],
            "relations": lists(filled % n_sides, by_word),
            "sizes": lists(sizes, by_word),
            "totals": lists(sums, by_word),
            "collocates": lists(collocate[order], entries_by_word),
            "counts": lists(count.astype(np.float32)[order], entries_by_word),
        }
    )


def _digest(sketches: Sketches) -> str:
    corpus = sketches.corpus
    digest = hashlib.sha256(repr([corpus.words["label"].to_list(), corpus.relations]).encode())
    for name in NUMBERED_TRIPLES:
        for batch in corpus.batches():
            digest.update(batch[name].to_numpy().data)
    return digest.hexdigest()


SKETCHES = Stage[Sketches](
    "sketches",
    1,
    (),
    _gather,
    {
        "sketch_relations": lambda sketches: [sketches.relations],
        "sketch_words": lambda sketches: [
            sketches.words.filter(pl.col("as_head") + pl.col("as_dependent") > 0)
        ],
        "sketches": _rows,
    },
    _digest,
)
