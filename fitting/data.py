"""The items that may be fitted on, and those that are only reported on."""

import uuid
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
import pandas as pd
import polars as pl
from scipy.stats import mannwhitneyu
from sqlalchemy import text
from xopen import xopen

from thematicfit import Model, Store
from thematicfit.evaluation.files.ratings import ITEM, RatingSet, read_ratings
from thematicfit.tables.options import FileOptions

REPORTING = {
    "Padó": "pado2007/pado.csv",
    "McRae": "mcrae1998/mcrae.csv",
    "Instruments": "ferretti2001/ferretti_instrument.csv",
    "Locations": "ferretti2001/ferretti_location.csv",
}
BICKNELL = "bicknell2010/bicknell.csv"
SHUFFLED = "shuffled pairs"

data_argument = click.argument(
    "data", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
model_option = click.option("--model", "name", metavar="NAME", help="The model of English to use.")


def rating_set(data: Path, file: str, model: Model, **options: Any) -> RatingSet:
    return read_ratings(data / "judgments" / file, file, model.roles, FileOptions(**options))


def rated_for_fitting(data: Path, model: Model) -> pd.DataFrame:
    """set, verb, role, filler and a rating from 1 to 7."""
    sets = {}
    for role, relation in (("agent", "nsubj"), ("patient", "dobj")):
        file = f"sp10k/{relation}_annotation.txt"
        items = rating_set(data, file, model, role=role, columns="verb,filler,rating").items
        sets[f"SP-10K {role}s"] = items.assign(rating=1 + 0.6 * items["rating"])
    for role, part in (("instrument", "Instr"), ("location", "Loc")):
        file = f"dtfit/TypicalityRatings_{part}.sentences"
        sets[f"DTFit {role}s"] = rating_set(data, file, model, role=role).items
    return pd.concat(sets, names=["set"]).reset_index("set")


def reporting_items(data: Path, model: Model) -> pd.DataFrame:
    """Every verb, role and filler of the reporting sets, without its rating."""
    sets = [rating_set(data, file, model) for file in (*REPORTING.values(), BICKNELL)]
    agents = sets[-1].items.assign(role="agent", filler=sets[-1].context["agent"])
    return pd.concat([*(ratings.items for ratings in sets), agents])[ITEM]


def read_counts(path: Path) -> pl.DataFrame:
    with xopen(path, "rb") as file:
        return pl.read_csv(file.read(), separator="\t", quote_char=None)


def treebank_files(data: Path, parts: Sequence[str]) -> list[Path]:
    """Some of EWT's and GUM's train, dev and test."""
    folder = data / "corpus" / "conllu"
    return [folder / f"{bank}-{part}.conllu.xz" for bank in ("ewt", "gum") for part in parts]


def treebank_pairs(data: Path, store: Store, parts: Sequence[str]) -> pd.DataFrame:
    """The distinct subjects and objects of verbs in these parts of the treebanks."""
    name = f"treebanks_{uuid.uuid4().hex[:8]}"
    store.load(name, treebank_files(data, parts))
    query = text(
        "SELECT head AS verb, CASE relation WHEN 'sbj' THEN 'agent' ELSE 'patient' END AS role,"
        " dependent AS filler FROM thematicfit.triples WHERE corpus = :name"
        " AND relation IN ('sbj', 'obj') AND head_pos = 'v' AND dependent_pos = 'n'"
    )
    try:
        with store.database.reading() as connection:
            return pd.read_sql(query, connection, params={"name": name}).sort_values(ITEM)
    finally:
        store.drop("corpus", name)


def with_shuffled(real: pd.DataFrame) -> pd.DataFrame:
    """Real pairs, rated 7, and the same with each role's nouns shuffled, rated 1."""
    permuted = np.random.default_rng(0).permutation
    nouns = real.groupby("role")["filler"].transform(lambda nouns: permuted(nouns.tolist()))
    return pd.concat(
        [real.assign(rating=7.0), real.assign(filler=nouns, rating=1.0)], ignore_index=True
    )


def shuffled_pairs(data: Path, store: Store) -> pd.DataFrame:
    """EWT's and GUM's verb-object pairs, real and shuffled. Half of the verbs are for fitting."""
    real = treebank_pairs(data, store, ["dev", "test", "train"]).query("role == 'patient'")
    pairs = with_shuffled(real)
    return pairs.assign(set=SHUFFLED, for_fitting=fold_of(pairs["verb"], 2) == 0)


def norm_ratings(data: Path) -> pd.DataFrame:
    """The model-labelled ratings, with 0 for nonsense. A fifth of the verbs are not for fitting."""
    items = pd.read_csv(data / "norms" / "ratings.tsv", sep="\t", keep_default_na=False)
    return items.assign(for_fitting=fold_of(items["verb"], 5) > 0)


def without(items: pd.DataFrame, others: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """`key` names resolved words, so that another spelling of an item does not slip through."""
    return items[~items.set_index(key).index.isin(others.set_index(key).index)]


def fold_of(verbs: "pd.Series[str]", folds: int) -> "pd.Series[int]":
    return verbs.map(lambda verb: zlib.crc32(verb.encode()) % folds)


def auc(scores: "pd.Series[float]", real: "pd.Series[bool]") -> float:
    """How often a real pair outscores a shuffled one, ties counting half."""
    return float(mannwhitneyu(scores[real], scores[~real]).statistic / real.sum() / (~real).sum())
