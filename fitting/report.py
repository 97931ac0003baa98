"""python -m fitting.report DATA --model demo [--counts-only NAME]"""

from pathlib import Path

import click
import pandas as pd
from sqlalchemy import text

from fitting import data as sets
from thematicfit import Model, Store
from thematicfit.cli.options import pass_store
from thematicfit.evaluation import statistics
from thematicfit.evaluation.files.ratings import ITEM
from thematicfit.model.norms.lists import named_fillers, packaged_lists

FLAGGED_BELOW = 2.5
GENERAL_VERBS = ["have", "need", "buy", "want", "get", "bring", "like"]
FOODS = [
    *("apple", "banana", "bread", "butter", "carrot", "cheese", "chicken", "egg"),
    *("garlic", "milk", "onion", "pasta", "potato", "rice", "tomato"),
]
_LEMMAS = ["verb_lemma", "role", "filler_lemma"]


def rated(items: pd.DataFrame, model: Model) -> pd.DataFrame:
    return model.score(items.reset_index(drop=True), measure="plausibility", details=True)


def is_listed(items: pd.DataFrame, model: Model) -> "pd.Series[bool]":
    """Whether the slot's lists or a noun's own entry name each of some rated items."""
    query = text("SELECT verb, role, filler FROM thematicfit.norms WHERE model = :name")
    with model.database.reading() as connection:
        listed = pd.read_sql(query, connection, params={"name": model.name})
    named = pd.concat([listed, named_fillers(packaged_lists()).select(ITEM).to_pandas()])
    return pd.Series(items.set_index(_LEMMAS).index.isin(named.set_index(ITEM).index), items.index)


def rho(items: pd.DataFrame) -> str:
    scored = items.dropna(subset="plausibility")
    scores, ratings = (scored[name].to_numpy() for name in ("plausibility", "rating"))
    found = statistics.SPEARMAN.estimate(scores, ratings, scored["verb"])
    return f"{found.value:.3f} ({found.low:.2f} to {found.high:.2f})"


def agreement(items: pd.DataFrame, model: Model, counts_only: Model | None) -> dict[str, str]:
    rows: dict[str, str] = {}
    with_norms = rated(items, model)
    unlisted = ~is_listed(with_norms, model)
    scored = {"": with_norms} | (
        {"counts only: ": rated(items, counts_only)} if counts_only else {}
    )
    for label, frame in scored.items():
        errors = frame["plausibility"] - frame["rating"]
        rows |= {
            f"{label}scored": f"{errors.count()} of {len(frame)}",
            f"{label}ρ": rho(frame),
            f"{label}ρ, in no list": rho(frame[unlisted]),
            f"{label}mean absolute error": f"{errors.abs().mean():.2f}",
            f"{label}mean error": f"{errors.mean():.2f}",
        }
    return rows | {"items in no list": str(unlisted.sum())}


def flagging(data: Path, store: Store, model: Model) -> dict[str, float]:
    """Shares of the rated items that fall below 2.5. None of these items was fitted on."""
    pairs = rated(sets.with_shuffled(sets.treebank_pairs(data, store, ["test"])), model)
    real = pairs["rating"] == 7
    foods = [(verb, "patient", food) for verb in GENERAL_VERBS for food in FOODS]
    groups = {
        "nonsense": rated(sets.norm_ratings(data).query("rating == 0 and not for_fitting"), model),
        "real pairs": pairs[real],
        "shuffled pairs": pairs[~real],
        "foods": rated(pd.DataFrame(foods, columns=ITEM), model),
    }
    figures = {}
    for name, items in groups.items():
        scores = items["plausibility"].dropna()
        figures[f"{name}: items"] = float(len(items))
        figures[f"{name}: rated"] = len(scores) / len(items)
        figures[f"{name}: flagged"] = (scores < FLAGGED_BELOW).mean()
    scored = pairs.dropna(subset="plausibility")
    return figures | {"AUC": sets.auc(scored["plausibility"], scored["rating"] == 7)}


@click.command()
@sets.data_argument
@sets.model_option
@click.option("--counts-only", metavar="NAME", help="A model built with --no-norms, to compare.")
@pass_store
def main(store: Store, data: Path, name: str | None, counts_only: str | None) -> None:
    """Print the figures for models with norms. DATA holds norms/, judgments/ and corpus/."""
    model, other = store.model(name), store.model(counts_only) if counts_only else None
    table = {
        title: agreement(sets.rating_set(data, file, model).items, model, other)
        for title, file in sets.REPORTING.items()
    }
    click.echo(pd.DataFrame(table).to_string())
    flags = {each.name: flagging(data, store, each) for each in (model, other) if each}
    click.echo(f"\n{pd.DataFrame(flags).round(3).to_string()}")
    click.echo("\nThe norms are model-labelled, and their model may have met these rating sets.")


if __name__ == "__main__":
    main()
