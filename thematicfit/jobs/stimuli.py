"""The job that designs stimuli: verbs in, matched nouns for each condition out."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Unpack

import numpy as np
import pandas as pd
import polars as pl
from msgspec import Meta
from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.corpus.frequencies import FrequencyList, FrequencySource
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.progress import log, progress
from thematicfit.query import words
from thematicfit.query.models import StoredModel
from thematicfit.query.options import as_words
from thematicfit.roles import CURATED
from thematicfit.stimuli import matching
from thematicfit.stimuli.candidates import Item, candidates, model_nouns
from thematicfit.stimuli.design import Bands, Design, conditions, kinds_named
from thematicfit.stimuli.items import Items, Verbs, read_items
from thematicfit.stimuli.matching import Cells
from thematicfit.stimuli.result import Details, Stimuli
from thematicfit.store.parallel import read_each
from thematicfit.store.queries import resolve_many
from thematicfit.tables.options import FileOptions, Reading
from thematicfit.tables.writer import unused_name
from thematicfit.validation import LARGEST, Flag, Number, OptionalText, checked

_Whole = Annotated[int, Meta(ge=0, le=LARGEST, description="a whole number that is not negative")]
_Distance = Annotated[float, Meta(ge=0, description="a number that is not negative")]
_COLUMNS = ["verb", "role", "condition", "filler", "plausibility", "frequency", "length"]


class Designing(Reading, total=False):
    """The keywords for reading are about a table of verbs."""

    bands: Bands | None
    reversals: Flag
    agent: OptionalText
    kind: str | Iterable[str]
    among: Iterable[str] | None
    exclude: Iterable[str]
    frequencies: FrequencySource | None
    min_frequency: Number
    max_frequency: Number
    frequency_tolerance: _Distance
    length_tolerance: _Whole
    alternates: _Whole
    seed: _Whole


def stimuli(
    model: StoredModel, verbs: Verbs, role: str | None, **options: Unpack[Designing]
) -> Stimuli:
    options = checked(Designing, options)
    reversals = options.get("reversals", False)
    design = Design(
        conditions(options.get("bands"), reversals),
        options.get("frequency_tolerance", defaults.FREQUENCY_TOLERANCE),
        options.get("length_tolerance", defaults.LENGTH_TOLERANCE),
        options.get("seed", 0),
    )
    items = read_items(verbs, FileOptions.among(options))
    asked = _completed(items.asked, role, options.get("agent"), model.roles)
    if reversals and (role or options.get("bands") or asked["agent"].any()):
        raise UsageError("Reversals choose an agent and a patient, so give no role, agent or band.")
    with model.database.reading() as connection:
        pool = _pool(connection, model, options)
        known, reasons = _resolved(connection, model, asked)

    with progress("Rating nouns", len(known)) as advance:

        def find(connection: Connection, item: int) -> Cells:
            advance(1)
            return candidates(connection, model.key, Item(*known.loc[item]), pool, design)

        found = read_each(model.database, find, known.index.tolist(), defaults.CONNECTIONS)
    cells = dict(zip(known.index, found, strict=True))
    with progress("Matching"):
        chosen = matching.assign(cells, design)
    reasons |= {item: _reason(cells[item], design) for item in cells if item not in chosen}
    unserved = asked[["verb"]].join(pd.Series(reasons, name="reason", dtype=str), how="inner")
    for verb, reason in unserved.itertuples(index=False):
        log.warning("No stimuli for %r. %s", verb, reason)
    if not chosen:
        raise ThematicFitError("No verb could be served.")
    rows = _rows(cells, chosen, design, options.get("alternates", 0))
    return _as_stimuli(rows, Items(asked, items.own), unserved, design)


def _completed(
    asked: pd.DataFrame, role: str | None, agent: str | None, roles: Mapping[str, str]
) -> pd.DataFrame:
    """Each item with its role's own name, and the options where its cells are empty."""
    typed = asked["role"].replace("", role or "patient").str.strip().str.lower()
    if unknown := [name for name in typed if roles.get(name) in (None, CURATED)]:
        known = ", ".join(sorted({*roles.values()} - {CURATED}))
        raise UsageError(f"Unknown role {unknown[0]!r}. Choose from: {known}.")
    asked = asked.assign(role=typed.map(roles), agent=asked["agent"].replace("", agent or ""))
    if ((asked["role"] == "agent") & (asked["agent"] != "")).any():
        raise UsageError("With a given agent, choose nouns for another role.")
    return asked


def _resolved(
    connection: Connection, model: StoredModel, asked: pd.DataFrame
) -> tuple[pd.DataFrame, dict[int, str]]:
    """The items whose words the model knows, by their lemmas, and why it lacks the others."""
    known, reasons = asked.copy(), {}
    for column, kind in (("agent", "noun"), ("verb", "verb")):
        typed = asked[column] if column == "verb" else asked[column][asked[column] != ""]
        found = resolve_many(connection, model.key, typed.tolist(), kind[0], "plausibility")
        for item, word in zip(typed.index, found.records(), strict=True):
            if word["status"] in words.SCORED:
                known.loc[item, column] = word["lemma"]
            else:
                unknown = words.look_up(connection, model, word["typed"], kind[0], "plausibility")
                reasons[item] = words.notice(word["typed"], kind, unknown)
    return known.drop(index=list(reasons)), reasons


def _pool(connection: Connection, model: StoredModel, options: Designing) -> pd.DataFrame:
    """The nouns that pass the filters, with what they are matched on."""
    nouns = model_nouns(connection, model.key)
    if (source := options.get("frequencies")) is not None:
        nouns["frequency"] = FrequencyList.read(source).of(pl.Series(nouns.index + "-n")).to_numpy()

    def lemmas(typed: Iterable[str]) -> list[str | None]:
        found = resolve_many(connection, model.key, as_words(typed), "n", "plausibility")
        return [
            word["lemma"] if word["status"] in words.SCORED else None for word in found.records()
        ]

    if (among := options.get("among")) is None:
        kept = nouns["is_ordinary"] & ~nouns.index.str.contains("[-_ ]")
    else:
        kept = pd.Series(nouns.index.isin(wanted := lemmas(among)), nouns.index)
        if None in wanted:
            log.warning("The model lacks %d of the nouns to choose among.", wanted.count(None))
    kept &= ~nouns.index.isin(lemmas(options.get("exclude", ())))
    kept &= (nouns["frequency"] > 0) & (nouns["frequency"] >= (options.get("min_frequency") or 0))
    if (most := options.get("max_frequency")) is not None:
        kept &= nouns["frequency"] <= most
    if kinds := kinds_named(as_words(options.get("kind", ()))):
        if nouns["kind"].isna().all():
            raise UsageError("Only a model with role norms knows the kinds of nouns.")
        kept &= nouns["kind"].isin(kinds)
    elif options.get("reversals") and among is None:
        kept &= nouns["kind"].isin(kinds_named(["animate"])) | nouns["kind"].isna()
    if not kept.any():
        raise ThematicFitError("No noun passes the filters and has a frequency. Loosen them.")
    pool = nouns[kept]
    return pool.assign(log_frequency=np.log10(pool["frequency"]), length=pool.index.str.len())


def _reason(cells: Cells, design: Design) -> str:
    for condition, cell in zip(design.conditions, cells, strict=True):
        if cell.empty:
            lack = f"No noun suits the condition {condition.name!r}"
            if condition.is_nonsense:
                return f"{lack}, as each makes some sense. --bands typical,atypical leaves it out."
            if condition.reversed_as:
                return f"{lack} and is also possible, but worse, as the {condition.reversed_as}."
            return f"{lack}, from {condition.lowest:g} to {condition.highest:g}."
    if len(matching.matched_sets(cells, design).costs):
        return "Other verbs need the nouns that match."
    sizes = ", ".join(f"{len(c)} {w.name}" for c, w in zip(cells, design.conditions, strict=True))
    return f"Its nouns ({sizes}) do not match in frequency and length. Widen the tolerances."


def _rows(
    cells: Mapping[int, Cells], chosen: Mapping[int, list[str]], design: Design, n_alternates: int
) -> pd.DataFrame:
    taken, rows = {noun for nouns in chosen.values() for noun in nouns}, []
    for item, nouns in chosen.items():
        spare = matching.alternates(cells[item], nouns, taken, design, n_alternates)
        for at, (condition, noun) in enumerate(zip(design.conditions, nouns, strict=True)):
            rows.append(
                {"item": item, "cell": condition.name, "filler": noun.replace("_", " ")}
                | cells[item][at].loc[noun].to_dict()
                | ({"alternates": ", ".join(spare[at]).replace("_", " ")} if n_alternates else {})
            )
    return pd.DataFrame(rows)


def _as_stimuli(
    chosen: pd.DataFrame, items: Items, unserved: pd.DataFrame, design: Design
) -> Stimuli:
    rows = chosen.join(items.asked, on="item").assign(condition=chosen["cell"])
    if others := {c.name: c.reversed_as for c in design.conditions if c.reversed_as}:
        usual = rows.assign(condition="canonical", role=rows["cell"])
        turned = rows.assign(
            condition="reversed", role=rows["cell"].map(others), plausibility=rows["reversed"]
        )
        rows = pd.concat([usual, turned]).sort_values(["item", "condition", "role"])
    rows = rows.reset_index(drop=True)
    further = ["agent"] * any(rows["agent"]) + ["alternates"] * ("alternates" in rows)
    table = Stimuli(rows[[*_COLUMNS, *further]])
    for name, column in items.own.items():
        table[unused_name(str(name), table.columns)] = column[rows["item"]].to_numpy()
    table._details = Details(chosen, rows["item"], unserved.reset_index(drop=True), design.seed)
    return table
