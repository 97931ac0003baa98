"""Which nouns fill each role of each verb, ranked by PLMI."""

import numpy as np
import polars as pl

from thematicfit.model.blocks import Array
from thematicfit.model.recipe import Recipe
from thematicfit.model.triples import Triples

FILLERS = pl.Schema(
    {
        "verb": pl.Int32,
        "filler": pl.Int32,
        "count": pl.Float64,
        "plmi": pl.Float32,
        "role": pl.Int32,
    }
)


def frequent_verbs(triples: Triples, recipe: Recipe) -> Array:
    """Which words, by id, are verbs that head enough triples to have slots."""
    named = triples.in_relations(recipe.role_relations)
    totals = np.bincount(triples.head[named], triples.count[named], triples.words.height)
    verbs: Array = triples.has_pos("v") & (totals >= recipe.min_count) & (totals > 0)
    return verbs


def rank_fillers(
    triples: Triples, recipe: Recipe, verb_ids: Array, noun_ids: Array
) -> pl.DataFrame:
    """FILLERS, a row for each verb, role and filler, best first in each slot.

    The two arrays give the model's id for each word of the corpus, and -1 to leave it out.
    """
    plmi = triples.count if triples.holds_scores else _plmi(triples, recipe)
    verb, filler = verb_ids[triples.head], noun_ids[triples.dependent]
    seen = pl.DataFrame(
        {"verb": verb, "filler": filler, "count": triples.count, "plmi": plmi.astype(np.float32)}
    )
    usable = (verb >= 0) & (filler >= 0)
    roles = []
    for role, relations in enumerate(recipe.roles.values()):
        rows = seen.lazy().filter(pl.Series(usable & triples.in_relations(relations)))
        if len(relations) > 1:
            rows = rows.group_by("verb", "filler").agg(pl.sum("count"), pl.max("plmi"))
        roles.append(rows.with_columns(role=pl.lit(role, pl.Int32)))
    order = ["verb", "role", "plmi", "filler"]
    return pl.concat(roles).sort(order, descending=[False, False, True, False]).collect()


def _plmi(triples: Triples, recipe: Recipe) -> Array:
    """O ln(O / E), where E takes head, relation and dependent to be independent."""
    counted = triples.count * triples.in_relations(recipe.role_relations)
    expected: Array = np.bincount(triples.head, counted)[triples.head]
    expected *= np.bincount(triples.relation, counted)[triples.relation]
    expected *= np.bincount(triples.dependent, counted)[triples.dependent]
    expected /= counted.sum() ** 2
    # E is 0 only for triples of other relations, which no role reads.
    with np.errstate(divide="ignore"):
        plmi: Array = triples.count * np.log(triples.count / expected)
    return plmi
