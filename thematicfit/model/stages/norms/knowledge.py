"""What the norms and the corpus know, as matrices of slots by words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array, get_index_dtype

from thematicfit.corpus.corpus import Corpus
from thematicfit.model.blocks import Array
from thematicfit.model.matrices import mapped, unit_length
from thematicfit.model.norms.codes import DIMENSIONS
from thematicfit.model.norms.lab import LabNorms
from thematicfit.model.norms.lists import SLOT, named_fillers, packaged_lists
from thematicfit.model.norms.vectors import packaged_vectors
from thematicfit.model.recipe import Names, Recipe, union
from thematicfit.model.spool import Spool
from thematicfit.model.stages.norms.merging import merged
from thematicfit.model.stages.norms.vocabulary import Vocabulary
from thematicfit.model.triples import in_relations, one_sighting
from thematicfit.roles import PAPER_ROLES, ROLE_RELATIONS

# The length of a vector that is only guessed from a noun's fellow fillers.
_GUESSED = 0.7
_WORDS_A_STEP = 10_000
_FILLERS = pl.Schema(
    {"slot": pl.Int32, "filler": pl.Int32, "count": pl.Float64, "in_features": pl.Boolean}
)


@dataclass(frozen=True)
class Knowledge:
    """Every verb has a slot for every role, in order of verb and then of role."""

    vocabulary: Vocabulary
    roles: Names  # those of the norms, whether or not the model has them, then the model's own
    slots: pl.DataFrame  # verb, role, kinds, standing
    ratings: csr_array  # of listed nouns
    from_lab: csr_array  # the part of the ratings that a lab gave
    named: csr_array  # the worth of the nouns whose own entries name the slot
    counts: csr_array  # in sightings
    shares: Array  # each word's, of all fillers
    unit: float  # the count of one sighting
    vectors: Array  # by word; zeros where nothing is known


def gather(
    vocabulary: Vocabulary, labs: Sequence[LabNorms], corpus: Corpus, recipe: Recipe
) -> Knowledge:
    words, roles = vocabulary.words, union(tuple(ROLE_RELATIONS), tuple(recipe.roles))
    listed, with_lists = merged(vocabulary, labs)
    slots = _slots(words, roles, with_lists)

    def matrix(rows: pl.DataFrame, value: str) -> csr_array:
        cells = rows.join(slots.select(SLOT).with_row_index("slot"), on=SLOT).drop_nulls("filler")
        # With wider indices, a sum with the counts would widen all of theirs.
        places = tuple(cells[name].cast(pl.Int32).to_numpy() for name in ("slot", "filler"))
        values = cells[value].to_numpy().astype(np.float32)
        return csr_array((values, places), shape=(slots.height, words.height))

    seen = Spool(_FILLERS, _seen(corpus, vocabulary, recipe, roles))
    counts, totals, unit = _sightings(seen, slots.height, words.height)
    ratings = matrix(listed, "rating")
    named = named_fillers(packaged_lists()).with_columns(
        vocabulary.ids("verb", "v"), vocabulary.ids("filler", "n")
    )
    return Knowledge(
        vocabulary,
        roles,
        slots,
        ratings,
        matrix(listed.filter("from_lab"), "rating"),
        matrix(named, "worth"),
        counts,
        totals / (totals.sum() or 1),
        unit,
        _vectors(words, mapped(counts, np.log1p) + liked(ratings)),
    )


def liked(ratings: csr_array) -> csr_array:
    """How far each rating is above 3, which is neither good nor bad."""
    return mapped(ratings, lambda values: (values - 3).clip(0))


def _slots(words: pl.DataFrame, roles: Names, with_lists: pl.DataFrame) -> pl.DataFrame:
    """The standing is `listed`, `lacking` if the norms deny the verb that role, or `unlisted`."""
    verbs = words.filter(pl.col("pos") == "v").select(
        verb="id", in_norms=pl.col("lemma").is_in(packaged_lists().slots["verb"].implode())
    )
    # Few verbs have lists for the further roles, so there a missing list says nothing.
    is_lacking = pl.col("in_norms") & pl.col("role").is_in(PAPER_ROLES)
    standing = (
        pl.when(pl.col("kinds").is_not_null())
        .then(pl.lit("listed"))
        .when(is_lacking)
        .then(pl.lit("lacking"))
        .otherwise(pl.lit("unlisted"))
    )
    return (
        verbs.join(pl.DataFrame({"role": roles}), how="cross", maintain_order="left_right")
        .join(with_lists, on=SLOT, how="left", maintain_order="left")
        .select(*SLOT, "kinds", standing=standing)
    )


def _seen(
    corpus: Corpus, vocabulary: Vocabulary, recipe: Recipe, roles: Names
) -> Iterator[pl.DataFrame]:
    """_FILLERS, in order. Words of the norms count however rare the corpus has them."""
    first_slots = ((vocabulary.words["pos"] == "v").cum_sum().to_numpy() - 1) * len(roles)

    def of_role(triples: pl.DataFrame, role: str, relations: Names) -> pl.DataFrame:
        is_its = in_relations(corpus, relations).take(triples["relation"].to_numpy())
        rows = triples.filter(pl.Series(is_its)).group_by("verb", "noun").agg(pl.sum("count"))
        return rows.with_columns(
            slot=first_slots[rows["verb"].to_numpy()] + roles.index(role),
            filler="noun",
            in_features=set(recipe.feature_relations) >= set(relations),
        )

    for triples in vocabulary.seen_in(corpus):
        rows = pl.concat(of_role(triples, *role) for role in recipe.roles.items())
        yield rows.sort(pl.col("slot").cast(pl.Int64) * vocabulary.words.height + pl.col("filler"))


def _sightings(seen: Spool, n_slots: int, n_words: int) -> tuple[csr_array, Array, float]:
    """The counts in sightings, each word's total as a filler, and the count of one sighting."""
    # As in a model without norms, a role beyond the feature roles changes no other's rating.
    counted = seen.column("count")[seen.column("in_features")]
    unit = one_sighting(counted) if len(counted) else 1
    del counted
    sizes, totals = np.zeros(n_slots + 1, np.int64), np.zeros(n_words)
    sightings, done = np.empty(seen.height, np.float32), 0
    for rows in seen:
        slot, filler, count, in_features = (column.to_numpy() for column in rows)
        np.add.at(sizes, slot + 1, 1)
        np.add.at(totals, filler, count * in_features)
        sightings[done : done + rows.height] = count / unit
        done += rows.height
    offsets: Array = np.cumsum(sizes, dtype=get_index_dtype(maxval=done))
    counts = csr_array((sightings, seen.column("filler"), offsets), shape=(n_slots, n_words))
    return counts, totals, unit


def _vectors(words: pl.DataFrame, fillers: csr_array) -> Array:
    """A noun without a packaged vector gets the mean of those that fill the same slots."""
    vectors = np.zeros((words.height, DIMENSIONS), np.float32)
    is_packaged = words["packaged"].is_not_null().to_numpy()
    vectors[is_packaged] = packaged_vectors().vectors[words["packaged"].drop_nulls()]
    others = np.flatnonzero(~is_packaged)
    # Without the empty slots, which are most.
    offsets = np.unique(fillers.indptr)
    fillers = csr_array((fillers.data, fillers.indices, offsets), (len(offsets) - 1, words.height))
    guesses = fillers.T @ unit_length(fillers @ vectors)
    for some in np.array_split(others, 1 + len(others) // _WORDS_A_STEP):
        vectors[some] = _GUESSED * unit_length(guesses[some])
    return vectors
