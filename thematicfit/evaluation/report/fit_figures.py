"""The figures of a thematic fit study."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from scipy import stats

from thematicfit.evaluation import statistics
from thematicfit.evaluation.report import plots
from thematicfit.evaluation.report.labels import measure_title, set_title, system_title
from thematicfit.evaluation.report.page import Figure
from thematicfit.evaluation.studies import published
from thematicfit.evaluation.studies.study import Mask, Study, Trial
from thematicfit.evaluation.studies.systems import System

_MOST_POINTS = 2000


@dataclass(frozen=True)
class _Panel:
    title: str
    trial: Trial
    model: str
    rows: Mask

    def rho(self, system: System) -> float:
        scores, gold = self.trial.scores[system], self.trial.gold
        value = statistics.spearman(scores[self.rows], gold[self.rows]).value
        return np.nan if value is None else value


def intervals(study: Study) -> list[Figure]:
    if not study.rated:
        return []
    ours = {system_title(study, s): s for trial in study.rated for s in study.leading(trial)}
    has_published = any(published.results(trial.ratings) for trial in study.rated)
    labels = [*ours, *(published.SYSTEMS if has_published else ())]
    titles = [set_title(trial) for trial in study.rated]
    with plots.panels(titles, 0.7 + 0.27 * len(labels), sharex=True, sharey=True) as (figure, axes):
        for panel, trial in zip(axes, study.rated, strict=True):
            for system in study.leading(trial):
                found, y = trial.estimates[system], labels.index(system_title(study, system))
                colour = _colour(study, system)
                if found.low is not None and found.high is not None:
                    panel.hlines(y, found.low, found.high, color=colour, linewidth=2)
                if found.value is not None:
                    panel.plot(found.value, y, "o", color=colour, markersize=6.5)
            for name, result in published.results(trial.ratings).items():
                panel.plot(result.spearman, labels.index(name), "D", color=plots.GREY, ms=4.5)
            if (people := trial.ratings.people) and people.ceiling is not None:
                panel.axvline(people.ceiling, color=plots.GREY, ls="--", linewidth=1.1)
            plots.label_rows(panel, labels, trial.agreement.name)
    note = f"Bars are 95% intervals from resampling {study.resampled}."
    note += " Grey marks are published figures, from other corpora." * has_published
    has_ceiling = any(trial.ratings.people for trial in study.rated)
    note += " A dashed line is the ceiling that the raters' agreement sets." * has_ceiling
    return [Figure("intervals", "Agreement with human ratings", figure, note)]


def by_n(study: Study) -> list[Figure]:
    panels = [
        _Panel(_title(study, trial, model.name), trial, model.name, trial.shared)
        for model in study.models
        for trial in study.rated
    ]
    return _curves(study, panels, "by-n", "The number of features compared (the paper's Figure 1)")


def by_n_and_role(study: Study) -> list[Figure]:
    panels = [
        _Panel(f"{_title(study, trial, model.name)}, {role}", trial, model.name, rows)
        for model in study.models
        for trial in study.rated
        for role, rows in trial.by_role.items()
    ]
    return _curves(study, panels, "by-role", "Each role apart (the paper's Figure 2)")


def scatter(study: Study) -> list[Figure]:
    shown = [(t, study.headline(t, m.name)) for m in study.models for t in study.rated]
    shown = [(trial, system) for trial, system in shown if trial.shared.any()]
    if not shown:
        return []
    titles = [_title(study, trial, system.model) for trial, system in shown]
    with plots.panels(titles, 2.4, sharey=True) as (figure, axes):
        for panel, (trial, system) in zip(axes, shown, strict=True):
            scores, gold = trial.scores[system][trial.shared], trial.gold[trial.shared]
            share = 100 * stats.rankdata(scores) / len(scores)
            some = np.random.default_rng(statistics.SEED).permutation(len(gold))[:_MOST_POINTS]
            colour = _colour(study, system)
            panel.plot(gold[some], share[some], "o", ms=3.2, mew=0, alpha=0.4, c=colour)
            panel.set_xlabel("human rating")
        axes[0].set_ylabel(f"percentile of {measure_title(shown[0][1].measure)}")
    note = f"One point an item, up to {_MOST_POINTS:,} drawn at random."
    return [Figure("items", "Scores against ratings", figure, note)]


def _colour(study: Study, system: System) -> str:
    """One for each model and measure, in every figure. Dashes and markers tell options apart."""
    kinds = [(s.model, s.measure, s.variant) for trial in study.trials for s in trial.scores]
    return plots.colour(
        [*dict.fromkeys(kinds)].index((system.model, system.measure, system.variant))
    )


def _title(study: Study, trial: Trial, model: str) -> str:
    return f"{model}: {set_title(trial)}" if len(study.models) > 1 else set_title(trial)


def _curves(study: Study, panels: Sequence[_Panel], name: str, title: str) -> list[Figure]:
    if not panels or not any(s.n and s.n != study.plan.ns[-1] for s in panels[0].trial.scores):
        return []
    with plots.panels([panel.title for panel in panels]) as (figure, axes):
        for canvas, panel in zip(axes, panels, strict=True):
            _draw_curves(canvas, study, panel)
        axes[0].set_ylabel("Spearman's ρ")
        plots.legend(figure)
    note = "Level lines are measures that do not depend on n. Each panel has its own scale."
    note += " Each role is in its default setting." * (not study.plan.settings)
    return [Figure(name, title, figure, note)]


def _draw_curves(canvas: Axes, study: Study, panel: _Panel) -> None:
    lines: dict[tuple[str, int | None, str | None, str], list[System]] = {}
    for system in (s for s in study.curves(panel.trial) if s.model == panel.model):
        setting = system.setting if len(study.plan.settings) > 1 else None
        lines.setdefault((system.measure, system.k, setting, system.variant), []).append(system)
    ks = list(reversed(study.plan.ks))
    for (measure, k, setting, variant), line in lines.items():
        label = ", ".join(
            filter(None, [measure_title(measure), f"k = {k}" if k else "", setting, variant])
        )
        colour = _colour(study, line[0])
        dashes = ("-", "--", ":", "-.")[ks.index(k) % 4 if k else 0]
        if line[0].n is None:
            canvas.axhline(panel.rho(line[0]), color=colour, ls=dashes, linewidth=1.1, label=label)
        else:
            marker = "os^Dv"[study.plan.settings.index(setting) % 5 if setting else 0]
            points = [s.n or 0 for s in line], [panel.rho(s) for s in line]
            canvas.plot(
                *points, color=colour, ls=dashes, marker=marker, ms=4.5, lw=1.8, label=label
            )
    canvas.set(xlabel="n, features compared", xticks=study.plan.ns)
    canvas.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    canvas.margins(0.07, 0.1)
    canvas.grid(axis="y")
