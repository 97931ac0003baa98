"""Chooses how a given noun updates a fit, by cross-validation over the verbs of DTFit's triples."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click
import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sqlalchemy import text

from fitting import data as sets
from thematicfit import Model, Store
from thematicfit.cli.options import pass_store
from thematicfit.corpus.labels import LABEL
from thematicfit.model.stages import companions
from thematicfit.store import bulk, catalogue
from thematicfit.store.corpora import read_corpus
from thematicfit.store.queries import fetch

TRIPLES = "dtfit/TypicalityRatings_Triples.sentences"
SMOOTHINGS = (0.03, 0.1, 0.3, 1)
FOLDS = 10
K = 50

_IDS = """
SELECT (thematicfit_store.find_word_as(:model, word, :pos)).id
FROM unnest(CAST(:words AS text[])) WITH ORDINALITY AS w (word, place) ORDER BY place
"""
_WO = """
SELECT word, score FROM thematicfit_store.models m, thematicfit_store.scores(jsonb_populate_record(
    thematicfit_store.new_request(m.name, 'wo', 50, 2000, 'so'),
    jsonb_build_object('members', CAST(:members AS integer[]))), :words)
WHERE m.id = :model
"""


def cross_validate(
    scores: pd.DataFrame, items: pd.DataFrame
) -> tuple["pd.Series[float]", list[str]]:
    """Each item's score by the variant that is best on the other folds, and those variants."""
    folds = sets.fold_of(items["verb"], FOLDS)
    held_out, winners = pd.Series(np.nan, items.index), []
    for fold in range(FOLDS):
        rest = folds != fold
        winner = str(scores[rest].corrwith(items["rating"][rest], method="spearman").idxmax())
        # As ranks among the other folds' scores, since the variants' scales differ.
        held_out[~rest] = np.searchsorted(np.sort(scores[winner][rest]), scores[winner][~rest])
        held_out[~rest] /= rest.sum()
        winners.append(winner)
    return held_out, winners


def triples(data: Path, file: str, model: Model, model_id: int) -> pd.DataFrame:
    """The items whose words the model has, with the words as ids."""
    ratings = sets.rating_set(data, file, model, role="patient")
    items = ratings.items.join(ratings.context)
    with model.database.reading() as connection:
        for column, pos in (("agent", "n"), ("verb", "v"), ("filler", "n")):
            asked = {"model": model_id, "words": items[column].tolist(), "pos": pos}
            items[f"{column}_id"] = pd.array(connection.scalars(text(_IDS), asked).all(), "Int32")
    return items.dropna()


def variants(
    items: pd.DataFrame, links: csr_array, events: csr_array, model: Model, model_id: int
) -> Iterator[tuple[str, "pd.Series[float]"]]:
    from_verb = model.score(items)["wo"]
    agent, filler = (items[f"{column}_id"].to_numpy(int) for column in ("agent", "filler"))
    seen = links[np.minimum(agent, filler), np.maximum(agent, filler)]
    expected = companions.reach(links)[agent] * companions.reach(links)[filler]
    lifts = {f"lift {a}": (seen + a) / (expected + a) for a in SMOOTHINGS}

    prototypes = {"no prototype": pd.Series(1.0, items.index)}
    for name, pairs in (("events", events), ("links", links)):
        lengths, nouns = companions.closest(pairs)
        closest = np.split(nouns, np.cumsum(lengths))
        scores = prototypes[f"prototype of {name}"] = pd.Series(0.0, items.index)
        with model.database.reading() as connection:
            for _, rows in items.groupby("agent_id"):
                words, members = rows["filler_id"], closest[rows["agent_id"].iloc[0]][:K]
                asked = {"model": model_id, "members": members.tolist(), "words": words.tolist()}
                found: dict[int, float] = dict(fetch(connection, _WO, **asked).rows)
                scores[rows.index] = words.map(found).fillna(0).astype(float)

    yield "the verb alone", from_verb
    for (a, prototype), (b, lift) in product(prototypes.items(), {"no lift": 1, **lifts}.items()):
        yield f"{a}, {b}", from_verb * prototype * lift


@click.command()
@sets.data_argument
@sets.model_option
@pass_store
def main(store: Store, data: Path, name: str | None) -> None:
    """Compare the variants of the product. DATA holds judgments/."""
    model = store.model(name).pinned()
    with store.database.reading() as connection:
        entry = catalogue.get_model(connection, model.key)
        corpus = catalogue.get_corpus(connection, entry.fillers_from)
        words = bulk.read_whole(connection, "words", model_id=entry.id).with_columns(label=LABEL)
        links, events = companions.read_links(
            lambda relations: read_corpus(connection, corpus, relations), words
        )

    items, reported = (triples(data, file, model, entry.id) for file in (TRIPLES, sets.BICKNELL))
    items = sets.without(items, reported, ["agent_id", "verb_id", "filler_id"])
    scores = pd.DataFrame(dict(variants(items, links, events, model, entry.id))).dropna()
    items = items.loc[scores.index]

    click.echo(scores.corrwith(items["rating"], method="spearman").round(3).to_string())
    held_out, winners = cross_validate(scores, items)
    rho = held_out.corr(items["rating"], method="spearman")
    click.echo(f"\nCross-validated ρ on {len(items)} items: {rho:.3f}. Folds won:")
    click.echo(pd.Series(winners).value_counts().to_string())


if __name__ == "__main__":
    main()
