"""For each item and condition, the nouns that could serve, and how far each is from ideal."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from sqlalchemy import Connection

from thematicfit.query.frames import to_frame
from thematicfit.stimuli.design import CONCRETE, POSSIBLE, Condition, Design
from thematicfit.store.queries import fetch, rows_of

# Besides those that the norms or the corpus tie to a slot, this many nouns are drawn for it of
# its usual kinds, and as many of other kinds.
_DRAWN = 200
_MOST_IN_A_CELL = 150
# By how much a noun must be better in its own role than in the reversed one.
_REVERSAL_GAP = 1.0
# A middling rating may only mean that the model knows nothing. So a noun that is meant to be
# possible costs less if the norms list it or the corpus has it. Costs are in points of rating.
_COST_IF_ONLY_SEEN, _COST_IF_UNATTESTED = 2.5, 3.0
# A noun of a kind that the typical ones lack mostly changes the verb's sense: to chop a budget.
_COST_IF_FIGURATIVE, _COST_OF_A_SENSE, _USUAL_SHARE = 3.5, 0.4, 0.15
# Spreads the verbs over equally good nouns, and lets another seed give another set.
_JITTER = 0.3


class Item(NamedTuple):
    verb: str  # a lemma
    role: str
    agent: str  # a lemma, or empty


def model_nouns(connection: Connection, model: str) -> pd.DataFrame:
    """By noun: frequency, its main kind, its number of senses, is_concrete and is_ordinary."""
    query = (
        "SELECT noun, frequency, kinds[1] AS kind, coalesce(cardinality(kinds), 1) AS senses,"
        " is_ordinary FROM thematicfit_store.stimulus_nouns(thematicfit_store.model_id(:model))"
        " ORDER BY noun"
    )
    nouns = to_frame(fetch(connection, query, model=model)).set_index("noun")
    return nouns.assign(is_concrete=nouns["kind"].isin(CONCRETE))


def candidates(
    connection: Connection, model: str, item: Item, pool: pd.DataFrame, design: Design
) -> list[pd.DataFrame]:
    """For each condition, rows of `pool` with their plausibility and cost, cheapest first."""
    random = np.random.default_rng([design.seed, zlib.crc32(item.verb.encode())])
    shuffled = pool.iloc[random.permutation(len(pool))]
    rated: dict[str, pd.DataFrame] = {}
    cells = []
    for condition in design.conditions:
        role = condition.role or item.role
        if role not in rated:
            rated[role] = _rated(connection, model, item, role, shuffled)
        nouns = rated[role][_suits(rated[role], condition, role)]
        if other := condition.reversed_as:
            turned = _rated(connection, model, item, other, nouns[pool.columns])
            rating = turned["plausibility"][turned["kind_fits"]].reindex(nouns.index)
            is_worse = rating.between(POSSIBLE, nouns["plausibility"] - _REVERSAL_GAP)
            nouns = nouns.assign(reversed=rating)[is_worse]
        cost = sum(_costs(nouns, condition)) + _JITTER * random.random(len(nouns))
        cells.append(nouns.assign(cost=cost).sort_values("cost").head(_MOST_IN_A_CELL))
    return cells


def _rated(
    connection: Connection, model: str, item: Item, role: str, pool: pd.DataFrame
) -> pd.DataFrame:
    """The nouns that anything ties to the slot, and the first of the pool, with the evidence."""
    query = "SELECT * FROM thematicfit_store.stimulus_leads(:model, :verb, :role, :agent)"
    leads = to_frame(fetch(connection, query, model=model, **item._replace(role=role)._asdict()))
    evidence = leads.set_index("noun")[["listed_as", "count"]].astype(float).groupby("noun").max()
    nouns = pool.join(evidence)
    allowed, usual = next(iter(leads["kinds"]), None), nouns[nouns["listed_as"] > 5]
    nouns["kind_fits"] = nouns["kind"].isin(allowed) if allowed else True
    shares = usual["kind"].value_counts(normalize=True)
    nouns["is_usual_kind"] = nouns["kind"].isin(shares.index[shares >= _USUAL_SHARE]) | usual.empty
    is_drawn = nouns.groupby("is_usual_kind").cumcount() < _DRAWN
    nouns = nouns[is_drawn | nouns.index.isin(evidence.index)]
    nouns = nouns.drop(index=[item.verb, item.agent], errors="ignore")
    nouns = nouns.join(_judged(connection, model, item.verb, role, nouns.index))
    if item.agent:
        nouns["plausibility"] = _in_event(connection, model, item, nouns.index)
    return nouns


def _judged(
    connection: Connection, model: str, verb: str, role: str, nouns: pd.Index
) -> pd.DataFrame:
    size = len(nouns)
    words = {"verbs": [verb] * size, "roles": [role] * size, "fillers": nouns.tolist()}
    judged = to_frame(rows_of(connection, "judge_many", model=model, **words))
    return judged[["plausibility", "verdict"]].astype({"plausibility": float}).set_axis(nouns)


def _in_event(
    connection: Connection, model: str, item: Item, nouns: pd.Index
) -> "pd.Series[float]":
    size = len(nouns)
    events = rows_of(
        connection,
        "event_plausibility_many",
        events=[*range(size)] * 2,
        verbs=[item.verb] * 2 * size,
        roles=["agent"] * size + [item.role] * size,
        fillers=[item.agent] * size + nouns.tolist(),
        model=model,
    )
    return pd.Series(events.column("plausibility"), nouns, float)


def _suits(nouns: pd.DataFrame, condition: Condition, role: str) -> "pd.Series[bool]":
    rating = nouns["plausibility"]
    in_band = rating.between(condition.lowest, condition.highest) & nouns["verdict"].notna()
    if condition.is_nonsense:
        # A model without norms knows no kinds, and so never says nonsense.
        is_nonsense = (nouns["verdict"] == "nonsense") | nouns["kind"].isna()
        # In a sentence, "with a friend" reads as company and not as an absurd tool.
        is_company = nouns["kind"].isin(["person", "animal", "group"]) & (role == "instrument")
        return in_band & is_nonsense & nouns["count"].isna() & ~is_company
    is_listed = nouns["listed_as"] > 3
    is_possible = is_listed | (nouns["kind_fits"] & nouns["listed_as"].isna())
    return in_band & (is_possible | (condition.lowest < POSSIBLE))


def _costs(nouns: pd.DataFrame, condition: Condition) -> Iterator["pd.Series[float]"]:
    yield (nouns["plausibility"] - condition.aim).abs() * 2
    yield _COST_OF_A_SENSE * (nouns["senses"] - 1)
    if condition.lowest >= POSSIBLE:
        seen = nouns["count"].notna()
        unlisted = seen * _COST_IF_ONLY_SEEN + ~seen * _COST_IF_UNATTESTED
        yield unlisted.where(nouns["listed_as"].isna(), 0)
        yield _COST_IF_FIGURATIVE * ~nouns["is_usual_kind"]
    if condition.reversed_as:
        yield nouns["reversed"] - nouns["plausibility"]
