"""Our models' figures beside that of GPT-2's best scoring. Scores come as a column a system."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from benchmarks.timing import report
from thematicfit.evaluation.statistics import Agreement


def report_figure(
    job: str, figure: Callable[[np.ndarray], float], ours: pd.DataFrame, theirs: pd.DataFrame
) -> str:
    """Returns GPT-2's best scoring. It is chosen on these very items, which can only favour it."""
    our_figures, their_figures = (side.apply(figure, raw=True) for side in (ours, theirs))
    best = str(their_figures.idxmax())
    shown = ", ".join(f"{name} {value:.3f}" for name, value in our_figures.items())
    report(job, f"{shown}, GPT-2 {their_figures[best]:.3f} ({best})")
    return best


def report_agreement(
    name: str,
    agreement: Agreement,
    ours: pd.DataFrame,
    theirs: pd.DataFrame,
    gold: pd.Series,
    groups: pd.Series,
) -> None:
    """Also each model's lead, with a 95% interval from resampling the groups."""
    truth = gold.to_numpy(float)
    job = f"{name}, {len(truth):,}: {agreement.name}"
    best = report_figure(job, lambda scores: agreement.alone(scores, truth).value, ours, theirs)
    for model, scores in ours.items():
        lead = agreement.difference(scores.to_numpy(), theirs[best].to_numpy(), truth, groups)
        report(
            f"    {model} less GPT-2", f"{lead.value:+.3f} ({lead.low:+.3f} to {lead.high:+.3f})"
        )
