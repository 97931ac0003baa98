"""python -m fitting.fit_events DATA --model demo [--write]"""

from pathlib import Path

import click
import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit
from sqlalchemy import Connection, text

from fitting import data as sets
from fitting.argument_rows import treebank_rows
from fitting.weights import Weights, print_weights, write_option
from thematicfit import Model, Store
from thematicfit.cli.options import pass_store
from thematicfit.evaluation.statistics import Floats, pair_outcomes, spearman
from thematicfit.model.stages.events import WEIGHTS_FILE
from thematicfit.store import catalogue
from thematicfit.store.queries import resolve_many, rows_of

DTFIT = {"Triples": "patient", "Instr": "instrument", "Loc": "location"}
GROUPS = {"core": True, "other": False}
PAIR_TERMS = ["baseline", "lift", "likeness", "same_kind", "scene", "nearest", "same_verbs"]
TERMS = [(group, term) for group in GROUPS for term in ("own", *PAIR_TERMS)]
# DTFit's nouns all suit their verbs, so by itself it would teach that their own ratings hardly
# matter. But a real event should also beat itself with its agent and patient swapped.
FOR_WEIGHTS = {"Triples": 1, "Instr": 0.3, "Loc": 0.4, "swapped": 0.1}
# Half of its events are odd, so the baselines are then fitted again, with real events too.
FOR_BASELINES = {"Triples": 1, "Instr": 0.3, "Loc": 0.4, "real": 2}
REAL_RATING = 5.8
REAL_EVENTS = 3000
FOLDS = 10
_STEEPNESS = 2  # of the preference for a real event over its swap

_PARTS = text("""
SELECT event, is_core, other_item IS NOT NULL AS is_pair, (terms).*,
       CASE WHEN in_context > 0 THEN thematicfit_store.own_evidence((reading).rating) END AS own
FROM thematicfit_store.event_parts(
    thematicfit_store.judging_request(:model), :events, :verbs, :roles, :fillers)
""")
_SET_WEIGHTS = text(
    "UPDATE thematicfit_store.event_weights SET "
    + ", ".join(f"{term} = :{term}" for term in ("own", *PAIR_TERMS))
    + " WHERE model_id = :model AND is_core = :is_core"
)


def dtfit(data: Path) -> pd.DataFrame:
    """A row an argument. Events that differ only in their last argument share a `frame`."""
    names = {"SUBJECT": "agent", "VERB": "verb", "OBJECT": "patient", "mean_rat": "rating"}
    parts = []
    for name, last in DTFIT.items():
        file = data / "judgments" / "dtfit" / f"TypicalityRatings_{name}.sentences"
        rows = pd.read_csv(file, sep="\t").rename(columns=lambda c: names.get(c, c.lower()))
        roles = list(dict.fromkeys(["agent", "patient", last]))
        rows = rows.assign(
            set=name,
            event=name + rows.index.astype(str),
            frame=rows[["verb", *roles[:-1]]].agg(" ".join, axis="columns"),
            triple=rows[["agent", "verb", "patient"]].agg(" ".join, axis="columns"),
        )
        kept = ["set", "event", "frame", "triple", "typicality", "rating", "verb"]
        parts.append(rows.melt(kept, roles, "role", "filler"))
    return pd.concat(parts)


def real_and_swapped(data: Path) -> pd.DataFrame:
    rows = treebank_rows(data, ["train"])
    nouns = rows[rows["head_pos"] == "NOUN"]
    events = nouns["event"][nouns["event"].duplicated()].drop_duplicates()
    real = rows[rows["event"].isin(events.sample(REAL_EVENTS, random_state=0))]
    core = nouns[nouns["role"].isin(["agent", "patient"])]
    swapped = core[core.groupby("event")["role"].transform("nunique") == 2]
    originals = swapped.assign(set="original", event="original " + swapped["event"])
    swapped = originals.assign(
        set="swapped",
        event="swapped " + originals["event"],
        role=swapped["role"].replace({"agent": "patient", "patient": "agent"}),
    )
    return pd.concat([real.assign(set="real", rating=REAL_RATING), originals, swapped])


def as_arrays(arguments: pd.DataFrame, model: Model) -> dict[str, object]:
    arrays = {f"{name}s": arguments[name].tolist() for name in ("event", "verb", "role", "filler")}
    return {**arrays, "model": model.key}


def terms_of(connection: Connection, arguments: pd.DataFrame, model: Model) -> pd.DataFrame:
    """For each event that has a pair, the number that each weight multiplies."""
    parts = pd.read_sql(_PARTS, connection, params=as_arrays(arguments, model))  # type: ignore[arg-type]
    parts = parts[parts["is_pair"] | parts["own"].notna()]
    n_alike = parts.groupby(["event", "is_pair"])["event"].transform("size")
    shares = parts[["own", *PAIR_TERMS]].astype(float).div(n_alike, axis="index")
    by_group = {
        group: shares[parts["is_core"] == is_core].groupby(parts["event"]).sum()
        for group, is_core in GROUPS.items()
    }
    paired = parts["event"][parts["is_pair"]].unique()
    return pd.concat(by_group, axis="columns").reindex(paired).fillna(0)[TERMS]


def fit(events: pd.DataFrame, terms: pd.DataFrame) -> Weights:
    """Logistic regression on the ratings between 2.5 and 7, and on the wins over swaps."""
    events = events[events.index.isin(terms.index) & events["original"].isin(terms.index)]
    is_swapped = (events["set"] == "swapped").to_numpy()
    values = terms.loc[events.index].to_numpy(copy=True)
    originals = terms.loc[events["original"][is_swapped]].to_numpy()
    values[is_swapped] = _STEEPNESS * (originals - values[is_swapped])
    target = np.where(is_swapped, 1, ((events["rating"].fillna(0) - 2.5) / 4.5).clip(0, 1))
    sizes = events.groupby("set")["set"].transform("size")

    def loss(weights: Floats, share: Floats) -> tuple[float, Floats]:
        evidence = values @ weights
        value = share @ (np.logaddexp(0, evidence) - target * evidence)
        return value, (share * (expit(evidence) - target)) @ values

    def solved(importance: dict[str, float], bounds: list[tuple[float, float]]) -> list[float]:
        share = (events["set"].map(importance).fillna(0) / sizes).to_numpy()
        found = minimize(loss, np.zeros(len(TERMS)), (share,), jac=True, bounds=bounds, tol=1e-12)
        return list(found.x.round(3).tolist())

    any_number = (-np.inf, np.inf)
    # No evidence may count backwards. `same_kind` takes back a part of `likeness`.
    first = solved(
        FOR_WEIGHTS,
        [any_number if t in ("baseline", "same_kind") else (0, np.inf) for _, t in TERMS],
    )
    settled = [
        any_number if t == "baseline" else (w, w) for (_, t), w in zip(TERMS, first, strict=True)
    ]
    fitted = dict(zip(TERMS, solved(FOR_BASELINES, settled), strict=True))
    return {group: {t: w for (g, t), w in fitted.items() if g == group} for group in GROUPS}


def ratings_with(
    connection: Connection, weights: Weights, arguments: pd.DataFrame, model: Model
) -> "pd.Series[float]":
    """By event, from SQL itself. The model has these weights only for the one query."""
    with connection.begin_nested() as savepoint:
        model_id = catalogue.get_model(connection, model.key).id
        for group, is_core in GROUPS.items():
            connection.execute(
                _SET_WEIGHTS, {**weights[group], "model": model_id, "is_core": is_core}
            )
        rated = rows_of(connection, "event_plausibility_many", **as_arrays(arguments, model))
        savepoint.rollback()
    return pd.Series(rated.column("plausibility"), rated.column("event"), dtype=float)


def figures(events: pd.DataFrame) -> str:
    scored = events.dropna(subset="score")
    rho = spearman(scored["score"].to_numpy(), scored["rating"].to_numpy()).value
    typical, atypical = (events[events["typicality"] == label] for label in ("T", "AT"))
    pairs = typical.merge(atypical, on="frame")
    won = pair_outcomes(pairs["score_x"].to_numpy(), pairs["score_y"].to_numpy()).mean()
    return f"ρ {rho:.3f} on {len(scored)} of {len(events)} events, {won:.1%} of {len(pairs)} pairs"


@click.command()
@sets.data_argument
@sets.model_option
@write_option
@pass_store
def main(store: Store, data: Path, name: str | None, write: bool) -> None:
    """Fit the weights of events. DATA holds judgments/ and corpus/conllu/.

    The model gives each argument's own rating, so build it anew after fitting.fit_norms.
    """
    model = store.model(name).pinned()
    arguments = pd.concat([dtfit(data), real_and_swapped(data)], ignore_index=True)
    numbers = {label: number for number, label in enumerate(arguments["event"].unique())}
    originals = arguments["event"].str.removeprefix("swapped ").map(numbers)
    arguments = arguments.assign(event=arguments["event"].map(numbers), original=originals)
    events = arguments.groupby("event").first()
    reported = sets.rating_set(data, sets.BICKNELL, model)
    triples = (
        reported.context["agent"] + " " + reported.items["verb"] + " " + reported.items["filler"]
    )
    may_fit = ~events["triple"].isin(triples)

    with store.database.writing() as connection:
        connection.execute(text("SET LOCAL jit = off"))
        terms = terms_of(connection, arguments, model)
        lemmas = resolve_many(connection, model.key, events["verb"].tolist(), "v").column("lemma")
        fold = sets.fold_of(pd.Series(lemmas, events.index).fillna(events["verb"]), FOLDS)
        is_rated = arguments["set"].isin(list(DTFIT))
        events["score"] = pd.concat(
            ratings_with(
                connection,
                fit(events[may_fit & (fold != i)], terms),
                arguments[is_rated & (arguments["event"].map(fold) == i)],
                model,
            )
            for i in range(FOLDS)
        )
    for title in DTFIT:
        result = figures(events[events["set"] == title])
        click.echo(f"{title}, cross-validated by verb: {result}", err=True)

    print_weights(fit(events[may_fit], terms), save_to=WEIGHTS_FILE if write else None)


if __name__ == "__main__":
    main()
