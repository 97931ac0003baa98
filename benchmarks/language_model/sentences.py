"""Raw sentences: real ones beside their twins with a misfit, and those that people have rated."""

import random
import re
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from benchmarks.language_model.accuracy import report_agreement, report_figure
from benchmarks.sentence_flags import read_trees, swaps
from benchmarks.timing import best_of, compare
from thematicfit import Model
from thematicfit.evaluation.statistics import AUC, SPEARMAN, pair_outcomes

if TYPE_CHECKING:
    from benchmarks.language_model.gpt2 import Gpt2

DTFIT = {"objects": "Triples", "instruments": "Instr", "locations": "Loc"}
NOTHING_FOUND = 7.0  # a sentence with nothing to rate passes
FALSE_ALARMS = 0.05
TIMED_SENTENCES = 2000


def compare_sentences(data: Path, gpt2: "Gpt2", models: list[Model]) -> None:
    _compare_on_swaps(data, gpt2, models)
    for name, part in DTFIT.items():
        path = data / "judgments" / "dtfit" / f"TypicalityRatings_{part}.sentences"
        if path.exists():
            items = pd.read_csv(path, sep="\t")
            scores = _scores(items["sentence"].str.replace(" .", ".").tolist(), gpt2, models)
            report_agreement(f"DTFit {name}", SPEARMAN, *scores, items["mean_rat"], items["VERB"])
    _compare_speed(data, gpt2, models[0])


def _treebanks(data: Path, part: str) -> list[Path]:
    return [data / "corpus" / "conllu" / f"{name}-{part}.conllu.xz" for name in ("ewt", "gum")]


def _scores(
    texts: list[str], gpt2: "Gpt2", models: list[Model]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    ours = pd.DataFrame({model.name: model.check(texts)["plausibility"] for model in models})
    theirs = pd.DataFrame(
        {
            "sum": own.log_probabilities.sum(),
            "mean": own.log_probabilities.mean(),
            "worst word": min(own.between(*word.span()) for word in re.finditer(r"\S+", text)),
            "worst token": own.log_probabilities.min(),
        }
        for text, own in zip(texts, gpt2(texts), strict=True)
    )
    return ours.fillna(NOTHING_FOUND), theirs


def _compare_on_swaps(data: Path, gpt2: "Gpt2", models: list[Model]) -> None:
    twins = [pair for path in _treebanks(data, "test") for pair in swaps(read_trees(path))]
    texts = [tree.text for pair in twins for tree in pair]
    scores = _scores(texts, gpt2, models)
    number = pd.Series(range(len(texts)))
    report_agreement("Real or swapped", AUC, *scores, number % 2 == 0, number // 2)

    def caught(scores: np.ndarray) -> float:
        return (scores[1::2] < np.quantile(scores[::2], FALSE_ALARMS, method="lower")).mean()

    def ordered(scores: np.ndarray) -> float:
        return pair_outcomes(scores[::2], scores[1::2]).mean()

    report_figure(f"Swaps caught at {FALSE_ALARMS:.0%} false alarms", caught, *scores)
    report_figure("Real sentence above its own twin", ordered, *scores)


def _compare_speed(data: Path, gpt2: "Gpt2", model: Model) -> None:
    """Each is timed once, since the parser is quicker on words that it has met."""
    texts = [tree.text for path in _treebanks(data, "train") for tree in read_trees(path)]
    random.Random(1).shuffle(texts)
    sample = texts[:TIMED_SENTENCES]
    gpt2_seconds = best_of(lambda: gpt2(sample), times=1).seconds / len(sample)

    def check(some: list[str]) -> float:
        return best_of(lambda: model.check(some), times=1).seconds

    def report_speed(job: str, seconds: float) -> None:
        compare(f"a sentence: {job}", 1000 * seconds, 1000 * gpt2_seconds, "ms", "GPT-2")

    report_speed(f"the same {len(sample):,}, one core parses", check(sample) / len(sample))
    # More text goes to new processes, which load the parser. That cancels out between two runs.
    fewer = texts[: 2 * TIMED_SENTENCES]
    all_seconds, further = check(texts), len(texts) - len(fewer)
    report_speed(f"{len(texts):,}, with parsers' loading", all_seconds / len(texts))
    report_speed(f"{len(texts):,}, without it", (all_seconds - check(fewer)) / further)
