"""Rows of a verb, a role and a filler, which people have rated."""

from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from benchmarks.language_model.accuracy import report_agreement
from benchmarks.language_model.wording import TEMPLATES, Worded, worded
from benchmarks.timing import best_of, compare
from fitting.data import REPORTING, rating_set
from thematicfit import Model
from thematicfit.evaluation.files.ratings import ITEM
from thematicfit.evaluation.statistics import SPEARMAN
from thematicfit.store.queries import fetch

if TYPE_CHECKING:
    from benchmarks.language_model.gpt2 import Gpt2

NO_EVIDENCE = 3.0  # stands for a missing rating, so that every item counts
_ARRAYS = ", ".join(f"CAST(:{name} AS text[])" for name in ITEM)
_BATCH = f"SELECT * FROM thematicfit.judge_many({_ARRAYS})"
_EACH = f"SELECT * FROM unnest({_ARRAYS}) AS item (v, r, f), thematicfit.judge(v, r, f)"


def compare_rows(data: Path, gpt2: "Gpt2", models: list[Model]) -> None:
    sets = {name: rating_set(data, file, models[0]).items for name, file in REPORTING.items()}
    items = pd.concat(sets, names=["set"]).reset_index("set").reset_index(drop=True)
    ours = pd.DataFrame({m.name: m.judge_many(items[ITEM])["plausibility"] for m in models})
    ours = ours.fillna(NO_EVIDENCE)
    scorings, seconds = zip(*(_scorings(gpt2, items, order) for order in TEMPLATES), strict=True)
    theirs = pd.concat(scorings, axis=1)
    for name, own in items.groupby("set", sort=False):
        scores = ours.loc[own.index], theirs.loc[own.index]
        report_agreement(name, SPEARMAN, *scores, own["rating"], own["verb"])
    _compare_speed(models[0], items[ITEM], min(seconds))


def _scorings(gpt2: "Gpt2", items: pd.DataFrame, order: str) -> tuple[pd.DataFrame, float]:
    """Each way to score the items, and the time that reading their sentences took."""
    rows = list(items[ITEM].itertuples(index=False))
    sentences = [worded(*row, order) for row in rows]
    seconds, scored = best_of(lambda: gpt2([one.text for one in sentences]), times=1)
    second = pd.Series([own.between(*one[1:]) for own, one in zip(scored, sentences, strict=True)])
    # A rare word is improbable anywhere, so it is also set against a first word that says nothing.
    blank = {"verb": "see"} if order == "verb first" else {"filler": "one"}
    neutral = [worded(*row._replace(**blank), order) for row in rows]
    scorings = {
        "sum": [own.log_probabilities.sum() for own in scored],
        "mean": [own.log_probabilities.mean() for own in scored],
        "second word": second,
        "second word's gain": second - _second_words(gpt2, neutral),
    }
    return pd.DataFrame(scorings).add_prefix(f"{order}, "), seconds


def _second_words(gpt2: "Gpt2", sentences: list[Worded]) -> list[float]:
    texts = sorted({one.text for one in sentences})
    scored = dict(zip(texts, gpt2(texts), strict=True))
    return [scored[text].between(start, end) for text, start, end in sentences]


def _compare_speed(model: Model, items: pd.DataFrame, gpt2_seconds: float) -> None:
    """Each way in returns the whole answer, with its reasons, to Python."""
    arrays = {name: items[name].tolist() for name in ITEM}
    with model.database.reading() as connection:
        jobs = {
            "judge_many in Python": lambda: model.judge_many(items),
            "judge_many in SQL, one core": lambda: fetch(connection, _BATCH, **arrays),
            "judge a row in SQL, one core": lambda: fetch(connection, _EACH, **arrays),
        }
        for name, job in jobs.items():
            times = (1000 * seconds / len(items) for seconds in (best_of(job)[0], gpt2_seconds))
            compare(f"a row: {name}", *times, "ms", "GPT-2")
