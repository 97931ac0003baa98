"""python -m fitting.fit_counts DATA --model NAME [--write], for a model built with --no-norms"""

from pathlib import Path

import click
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit
from sqlalchemy import text

from fitting import data as sets
from fitting.data import SHUFFLED
from fitting.weights import Weights, print_cross_validation, print_weights, write_option
from thematicfit import Model, Store
from thematicfit.cli.options import pass_store
from thematicfit.evaluation.files.ratings import ITEM
from thematicfit.evaluation.statistics import Floats
from thematicfit.model.stages.plausibility.weights import WEIGHTS_FILE

TERMS = ["association", "resemblance", "prominence", "company", "role_use"]
# How much each set counts for each kind of role. DTFit's bad instruments and locations are still
# tools and places, so alone it would teach nothing about absurd ones: the other sets join in.
_CORE = {"SP-10K agents": 1.0, "SP-10K patients": 1.0, SHUFFLED: 0.5}
IMPORTANCE = {
    "core": _CORE,
    "oblique": _CORE | {"DTFit instruments": 1.25, "DTFit locations": 1.25},
}
KIND = {"agent": "core", "patient": "core", "instrument": "oblique", "location": "oblique"}


def with_terms(items: pd.DataFrame, model: Model) -> pd.DataFrame:
    query = text(Path(__file__).with_name("terms.sql").read_text(encoding="utf-8"))
    lists = {f"{part}s": items[part].tolist() for part in ITEM}
    with model.database.reading() as connection:
        terms = pd.read_sql(query, connection, params={"model": model.key, **lists})
    return items.reset_index(drop=True).join(terms.set_index("item"), how="inner")


def fitting_items(data: Path, store: Store, model: Model) -> pd.DataFrame:
    shuffled = sets.shuffled_pairs(data, store).query("for_fitting")
    allowed = with_terms(pd.concat([sets.rated_for_fitting(data, model), shuffled]), model)
    reported = with_terms(sets.reporting_items(data, model), model)
    return sets.without(allowed, reported, ["slot", "word"])


def fit(items: pd.DataFrame, importance: dict[str, float]) -> dict[str, float]:
    """Logistic regression on the rating, in which no evidence may count backwards.

    SP-10K alone sets the scale. DTFit rates whole sentences, and the shuffled pairs are no ratings
    at all, so each has an intercept and a slope of its own, which are then dropped.
    """
    items = items[items["set"].isin(list(importance))]
    share = items["set"].map(importance) / items.groupby("set")["set"].transform("size")
    source = np.select([items["set"].str.startswith("DTFit"), items["set"] == SHUFFLED], [1, 2])
    terms, target = items[TERMS].to_numpy(), (items["rating"].to_numpy() - 1) / 6

    def loss(numbers: Floats) -> float:
        weights, intercepts, slopes = np.split(numbers, [len(TERMS), len(TERMS) + 3])
        evidence = intercepts[source] + np.append(1, slopes)[source] * (terms @ weights)
        return float(share.to_numpy() @ (np.logaddexp(0, evidence) - target * evidence))

    start = np.array([*[0.1] * len(TERMS), 0, 0, 0, 1, 1])
    bounds = [(0, None)] * len(TERMS) + [(None, None)] * 5
    found = minimize(loss, start, bounds=bounds, options={"ftol": 1e-13, "gtol": 1e-7}).x.round(3)
    return {name: float(found[i]) for i, name in enumerate([*TERMS, "baseline"])}


def fit_all(items: pd.DataFrame) -> Weights:
    return {kind: fit(items, importance) for kind, importance in IMPORTANCE.items()}


def predict(items: pd.DataFrame, fitted: Weights) -> "pd.Series[float]":
    weights = pd.DataFrame([fitted[KIND[role]] for role in items["role"]], index=items.index)
    evidence = weights["baseline"] + (weights[TERMS] * items[TERMS]).sum(axis=1)
    return pd.Series(1 + 6 * expit(evidence.to_numpy()), index=items.index)


@click.command()
@sets.data_argument
@sets.model_option
@write_option
@pass_store
def main(store: Store, data: Path, name: str | None, write: bool) -> None:
    """Fit the weights. DATA holds judgments/ and corpus/conllu/."""
    items = fitting_items(data, store, store.model(name).pinned())
    print_cross_validation(items, fit_all, predict)
    print_weights(fit_all(items), save_to=WEIGHTS_FILE if write else None)


if __name__ == "__main__":
    main()
