"""From what is known to the rows that SQL rates with."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from thematicfit.model.blocks import Array, lists
from thematicfit.model.matrices import row_sums
from thematicfit.model.norms.codes import DIMENSIONS, encoded
from thematicfit.model.norms.lists import KINDS, packaged_lists
from thematicfit.model.stages.core import ModelData
from thematicfit.model.stages.norms import terms
from thematicfit.model.stages.norms.knowledge import Knowledge
from thematicfit.model.stages.norms.weights import BASELINE, ROLE_GROUP, SLOT_GROUP, weights_for
from thematicfit.model.stages.stage import Rows
from thematicfit.progress import progress

_ROWS_A_FRAME = 4000
_KIND_BITS = pl.col("kinds").list.eval(
    pl.element().replace_strict({kind: 1 << i for i, kind in enumerate(KINDS)})
)


def weight_rows(model: ModelData) -> pl.DataFrame:
    weights = weights_for(pl.DataFrame({"role": list(model.recipe.roles)}), ROLE_GROUP)
    unused = dict.fromkeys(["resemblance", "prominence", "company", "role_use"], 0)
    return weights.with_columns(baseline=BASELINE, **unused).with_row_index("role")


def slot_rows(known: Knowledge, model: ModelData) -> Rows:
    """The terms that are products with a noun's vector are weighted and summed into one probe."""
    with progress("Storing norms for slots"):
        weights = weights_for(known.slots, SLOT_GROUP)
        prior = sum(weights[n].to_numpy() * x for n, x in terms.slot_numbers(known).items())
        rows = known.slots.with_columns(
            prior=weights["constant"] + prior,
            kind_bits=_KIND_BITS.list.sum().fill_null(0),
            kind_weight=weights["kind"],
            verb_weight=weights["own_verbs"],
            total=row_sums(known.counts),
            role_use=0,
            **_sparse(known.ratings, "listed", "ratings"),
            from_lab=lists(known.from_lab.indices, known.from_lab.indptr),
        )
        rows = _numbered(rows, known, model)
        for slots, vectors in terms.slot_vectors(known):
            some = rows[slice(*np.searchsorted(rows["row"], [slots.start, slots.stop]))]
            at = some["row"].to_numpy()
            weighted = {
                name: weights[name].to_numpy()[at, None] * term[at - slots.start]
                for name, term in vectors.items()
            }
            probes = np.zeros((some.height, DIMENSIONS), np.float32)
            for term in weighted.values():
                probes += term
            probe, scale = encoded(probes, probe=True)
            seen_probe, seen_scale = encoded(weighted["like_seen"], probe=True)
            yield some.with_columns(
                probe=probe,
                scale=scale,
                seen_probe=seen_probe,
                seen_scale=seen_scale,
                **_sparse(known.counts[at], "fillers", "counts"),
            )


def noun_rows(known: Knowledge, model: ModelData) -> Rows:
    with progress("Storing norms for nouns"):
        roles = [known.roles.index(role) for role in model.recipe.roles]
        weights = weights_for(pl.DataFrame({"role": known.roles}), ROLE_GROUP)
        priors = sum(weights[n].to_numpy() * x for n, x in terms.noun_numbers(known).items())
        words = known.vocabulary.words
        verb_codes, verb_scales = zip(*_own_verb_codes(known, roles), strict=True)
        rows = words.with_columns(
            word="id",
            share=known.shares,
            neighbours_share=0,
            unlinked=1,
            main_kind=_KIND_BITS.list.first().fill_null(0),
            kind_bits=_KIND_BITS.list.sum().fill_null(0),
            priors=pl.Series(np.asarray(priors)[:, roles]).arr.to_list(),
            verb_codes=pl.concat_list(verb_codes),
            verb_scales=pl.Series(np.column_stack(verb_scales)).arr.to_list(),
            is_hidden=pl.col("mark").is_not_null(),
        )
        for some in rows.filter(pl.col("pos") == "n").iter_slices(_ROWS_A_FRAME):
            code, scale = encoded(known.vectors[some["word"]])
            yield some.with_columns(code=code, scale=scale)


def verb_rows(known: Knowledge) -> Rows:
    words = known.vocabulary.words
    verbs = words.filter(pl.col("pos") == "v", pl.col("packaged").is_not_null())["id"]
    probe, scale = encoded(known.vectors[verbs], probe=True)
    yield pl.DataFrame({"verb": verbs, "probe": probe, "scale": scale})


def use_rows(known: Knowledge) -> Rows:
    ids = known.vocabulary.ids
    uses = packaged_lists().uses.select(
        "role", ids("noun", "n"), ids("verb", "v"), ids("object", "n")
    )
    yield uses.group_by("noun", "role", maintain_order=True).agg(
        verbs="verb", objects=pl.col("object").fill_null(-1)
    )


def name_rows(known: Knowledge) -> Rows:
    names = packaged_lists().names.with_columns(known.vocabulary.read("noun", "n")).drop_nulls()
    yield names.group_by("name", maintain_order=True).agg(nouns="noun")


def _numbered(slots: pl.DataFrame, known: Knowledge, model: ModelData) -> pl.DataFrame:
    """The model's slots of which anything is known. Those that it has already keep their ids."""
    role_ids = {role: i for i, role in enumerate(model.recipe.roles)}
    has_vector = known.vocabulary.words["packaged"].is_not_null().gather(slots["verb"])
    by_similar_verbs = has_vector & pl.col("role").is_in(
        packaged_lists().slots["role"].unique().implode()
    )
    is_known = by_similar_verbs | (pl.col("total") > 0) | (pl.col("listed").list.len() > 0)
    is_new = pl.col("id").is_null()
    return (
        slots.with_row_index("row")
        .filter(is_known)
        .with_columns(pl.col("role").replace_strict(role_ids, default=None, return_dtype=pl.Int32))
        .drop_nulls("role")
        .join(model.slots, on=["verb", "role"], how="left", maintain_order="left")
        .with_columns(
            pl.col("n_ranked").fill_null(0),
            slot=pl.when(is_new).then(model.slots.height + is_new.cum_sum() - 1).otherwise("id"),
        )
    )


def _own_verb_codes(known: Knowledge, roles: list[int]) -> Iterator[tuple[pl.Series, Array]]:
    """For each role, a code and a scale by word."""
    n_words = known.vocabulary.words.height
    for role in roles:
        nouns, vectors = terms.own_verbs(known, role)
        codes, scales = encoded(vectors)
        all_scales = np.zeros(n_words, np.float32)
        all_scales[nouns] = scales
        rows = pl.repeat(None, n_words, dtype=pl.UInt32, eager=True).scatter(
            nouns, np.arange(len(nouns))
        )
        yield codes.gather(rows), all_scales


def _sparse(matrix: csr_array, keys: str, values: str) -> dict[str, pl.Series]:
    """Each row's nouns in order of id, so that SQL can bisect them, and its values."""
    return {keys: lists(matrix.indices, matrix.indptr), values: lists(matrix.data, matrix.indptr)}
