"""python -m fitting.fit_norms DATA --model demo [--write]"""

from pathlib import Path

import click
import numpy as np
import pandas as pd
import polars as pl
from scipy.optimize import minimize
from scipy.special import expit

from fitting import data as sets
from fitting.weights import Weights, print_cross_validation, print_weights, write_option
from thematicfit import Model, Store
from thematicfit.cli.options import pass_store
from thematicfit.evaluation.statistics import Floats
from thematicfit.model.recipe import Recipe
from thematicfit.model.stages.norms import terms
from thematicfit.model.stages.norms.knowledge import Knowledge, gather
from thematicfit.model.stages.norms.vocabulary import vocabulary
from thematicfit.model.stages.norms.weights import BASELINE, ROLE_GROUP, WEIGHTS_FILE
from thematicfit.store import bulk, catalogue
from thematicfit.store.corpora import read_corpus

FROM_CORPUS = ["association", "dominance", "like_seen"]
# A model stores these by role, so a slot without lists takes them from its role's group.
BY_ROLE = ["association", "dominance", "often_unlikely", "noun_frequency"]
WITHOUT_LISTS = ["similar_verbs", "like_seen"]
TERMS = [
    *("constant", "has_lists", "breadth", "verb_frequency", "often_unlikely", "noun_frequency"),
    *("liked", "disliked", "kind", "like_listed", "similar_verbs", "scene", "own_verbs"),
    *FROM_CORPUS,
]
# No evidence may count backwards. A general corpus adds little to the norms, so the ratings would
# give counts next to no weight. They get enough for a domain's corpus to make itself heard.
LOWEST: dict[str, float | None] = {
    **dict.fromkeys(["constant", "has_lists", "often_unlikely", "noun_frequency"]),
    **{"association": 0.1, "dominance": 3, "like_seen": 0.2},
}
# People's stimuli are of a kind that the role allows, and often are people. The model-labelled
# ratings hold much nonsense, so they are split into sets, and each set has a total weight.
IMPORTANCE = {
    "ratings, impossible": 0.4,
    "ratings, possible": 0.7,
    "ratings, people": 0.4,
    "SP-10K agents": 0.1,
    "SP-10K patients": 0.1,
    "DTFit instruments": 0.02,
    "DTFit locations": 0.02,
    "treebanks": 0.25,
    "nonsense": 0.05,
}
# A real pair need not be typical. It only must not be flagged, and nonsense must be.
AT_THRESHOLD = ["treebanks", "nonsense"]
_FLAGGED = -1.1  # the evidence for a rating of 2.5
_STEEPNESS = 4


def knowledge(model: Model) -> Knowledge:
    """Of the norms, and of the counts that the model was built from."""
    recipe = Recipe()
    with model.database.reading() as connection:
        entry = catalogue.get_model(connection, model.key)
        words, forms = (
            bulk.read_whole(connection, t, model_id=entry.id) for t in ("words", "forms")
        )
        corpus = catalogue.get_corpus(connection, entry.fillers_from)
        counts = read_corpus(connection, corpus, recipe.role_relations)
        return gather(vocabulary(words, forms), (), counts, recipe)


def located(items: pd.DataFrame, known: Knowledge) -> pd.DataFrame:
    """The items whose words are known, with their slot, word, group and standing."""
    typed = pl.from_pandas(items[["verb", "role", "filler"]].astype(str)).with_row_index("item")
    read = known.vocabulary.read
    found = (
        typed.with_columns(pl.col("verb", "filler").str.to_lowercase().str.replace(" ", "_"))
        .select("item", "role", read("verb", "v"), word=read("filler", "n"))
        .drop_nulls()
        .join(known.slots.with_row_index("slot"), on=["verb", "role"], maintain_order="left")
        .select("item", "slot", "word", "standing", group=ROLE_GROUP)
    )
    return items.reset_index(drop=True).join(found.to_pandas().set_index("item"), how="inner")


def with_terms(items: pd.DataFrame, known: Knowledge) -> pd.DataFrame:
    """The unweighted terms of located items, before any rounding to bits."""
    slot, word = (items[name].to_numpy(np.int64) for name in ("slot", "word"))
    role, verb = slot % len(known.roles), known.slots["verb"].to_numpy()[slot]
    seen, total = known.counts[slot, word], known.counts.sum(axis=1)[slot]
    above = np.where((listed := known.ratings[slot, word]) > 0, listed - 3, 0)
    own_verbs = np.zeros(len(items))
    for i in np.unique(role):
        nouns, sums = terms.own_verbs(known, i)
        at = (role == i) & np.isin(word, nouns)
        own_verbs[at] = np.vecdot(sums[np.searchsorted(nouns, word[at])], known.vectors[verb[at]])
    own, allowed = known.vocabulary.words["kinds"].gather(word), known.slots["kinds"].gather(slot)
    parts = [vectors for _, vectors in terms.slot_vectors(known)]
    by_slot = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return items.assign(
        **{name: np.vecdot(x[slot], known.vectors[word]) for name, x in by_slot.items()},
        **{name: 1.0 * x[slot] for name, x in terms.slot_numbers(known).items()},
        **{name: x[word, role] for name, x in terms.noun_numbers(known).items()},
        constant=1.0,
        liked=above.clip(0),
        disliked=above.clip(None, 0),
        kind=list(map(_kind, own.to_list(), allowed.to_list())),
        own_verbs=own_verbs,
        association=np.log((seen + 1) / (total * known.shares[word] + 1)),
        dominance=np.sqrt(seen / (total + 50)),
        is_person=(own.list.first() == "person").fill_null(False).to_numpy(),
    )


def _kind(own: list[str] | None, allowed: list[str] | None) -> float:
    if allowed is None:
        return 0
    if not (own and allowed):
        return 0.6
    return 1 if own[0] in allowed else 0.65 * bool({*own} & {*allowed})


def fitting_items(data: Path, store: Store, model: Model) -> pd.DataFrame:
    known = knowledge(model)
    real = sets.treebank_pairs(data, store, ["train", "dev"])
    parts = [
        sets.norm_ratings(data).query("for_fitting").assign(set="ratings"),
        sets.rated_for_fitting(data, model),
        real.assign(set="treebanks", rating=7),
    ]
    reported = located(sets.reporting_items(data, model), known)
    items = with_terms(
        sets.without(located(pd.concat(parts), known), reported, ["slot", "word"]), known
    )
    possible = (items["rating"] > 0) & (items["kind"] > 0)
    people = possible & items["is_person"] & (items["group"] == "core")
    split = np.select(
        [people, possible], ["ratings, people", "ratings, possible"], "ratings, impossible"
    )
    nonsense = items[items["rating"] == 0].assign(set="nonsense")
    items = items.assign(set=items["set"].where(items["set"] != "ratings", split))
    both = pd.concat([items, nonsense], ignore_index=True)
    return both.assign(rating=both["rating"].clip(1))


def fit(items: pd.DataFrame, names: list[str], settled: Floats) -> dict[str, float]:
    """Logistic regression on the rating. `settled` is the evidence that is not being fitted."""
    values, target = items[names].to_numpy(float), (items["rating"].to_numpy() - 1) / 6
    share = (items["share"] / items["share"].sum()).to_numpy()

    at_threshold = items["set"].isin(AT_THRESHOLD)
    steepness, origin = np.where(at_threshold, _STEEPNESS, 1), np.where(at_threshold, _FLAGGED, 0)

    def loss(weights: Floats) -> tuple[float, Floats]:
        evidence = steepness * (settled + values @ weights - origin)
        value = share @ (np.logaddexp(0, evidence) - target * evidence)
        return value, (share * steepness * (expit(evidence) - target)) @ values

    bounds = [(LOWEST.get(name, 0), None) for name in names]
    options = {"ftol": 1e-13, "gtol": 1e-7}
    found = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds, options=options)  # type: ignore[call-overload]
    return dict(zip(names, found.x.round(3).tolist(), strict=True))


def fit_all(items: pd.DataFrame) -> Weights:
    """Each item counts once with the corpus and once without, since a user's may be tiny."""
    sizes = items.groupby("set")["set"].transform("size")
    items = items.assign(share=items["set"].map(IMPORTANCE) / sizes)
    both = pd.concat([items, items.assign(**dict.fromkeys(FROM_CORPUS, 0.0))], ignore_index=True)
    fitted = {
        str(group): fit(rows, TERMS, np.full(len(rows), BASELINE))
        for group, rows in both[both["standing"] != "unlisted"].groupby("group")
    }
    # A verb without lists may have no vector either, and then only the corpus speaks.
    both = pd.concat([both, items.assign(similar_verbs=0.0)], ignore_index=True)
    by_role = _evidence(both, fitted, both["group"], BY_ROLE)
    return fitted | {"unlisted": fit(both, WITHOUT_LISTS, BASELINE + by_role)}


def predict(items: pd.DataFrame, fitted: Weights) -> "pd.Series[float]":
    slot_group = items["group"].where(items["standing"] != "unlisted", "unlisted")
    by_slot = _evidence(items, fitted, slot_group, [name for name in TERMS if name not in BY_ROLE])
    evidence = BASELINE + _evidence(items, fitted, items["group"], BY_ROLE) + by_slot
    return pd.Series(1 + 6 * expit(evidence), index=items.index)


def _evidence(
    items: pd.DataFrame, fitted: Weights, groups: "pd.Series[str]", names: list[str]
) -> Floats:
    weights = pd.DataFrame(fitted).T.fillna(0).reindex(groups)[names].to_numpy()
    evidence: Floats = np.vecdot(weights, items[names].to_numpy(float))
    return evidence


@click.command()
@sets.data_argument
@sets.model_option
@write_option
@pass_store
def main(store: Store, data: Path, name: str | None, write: bool) -> None:
    """Fit the weights of models with norms. DATA holds norms/, judgments/ and corpus/conllu/."""
    items = fitting_items(data, store, store.model(name).pinned())
    print_cross_validation(items, fit_all, predict, unreported=AT_THRESHOLD)
    print_weights(fit_all(items), save_to=WEIGHTS_FILE if write else None)


if __name__ == "__main__":
    main()
