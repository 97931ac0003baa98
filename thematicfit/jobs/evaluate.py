"""The evaluation job: rating sets and models in, tables and a report out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Unpack

import pandas as pd

from thematicfit import defaults
from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.evaluation import word_pairs
from thematicfit.evaluation.files.ratings import RatingSet
from thematicfit.evaluation.report.destination import FIT, WORD_PAIRS, Destination, Reporting
from thematicfit.evaluation.studies import caveats, results
from thematicfit.evaluation.studies.curated import Curated, common_slot, narrow_sets
from thematicfit.evaluation.studies.scoring import run_study
from thematicfit.evaluation.studies.stored import Source, open_rating_sets, save_study
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.evaluation.studies.systems import AS_EVENT, BASELINES, NO_CONTEXT, ModelFacts, Plan
from thematicfit.progress import log, progress
from thematicfit.query import slots as slot_lists
from thematicfit.query.models import StoredModel
from thematicfit.store.grid import Measure, measures
from thematicfit.tables.options import FileOptions, ItemReading
from thematicfit.validation import checked

if TYPE_CHECKING:
    from thematicfit.evaluation.report.fit import Slot

Datasets = Source | Iterable[Source] | Mapping[str, Source]
Slots = Iterable[tuple[str, str]]

PAPER_SLOTS = (
    ("cure", "agent"),
    ("abandon", "patient"),
    ("eat", "instrument"),
    ("walk", "location"),
)
_SHOWN_FILLERS, _SHOWN_FEATURES, _SHOWN_MISSING = 12, 8, 8


@dataclass(frozen=True)
class _Details:
    study: Study
    models: Sequence[StoredModel]
    options: FileOptions
    run: int | None


class Evaluation(pd.DataFrame):
    """The summary, one row a system and rating set, and the way to everything behind it."""

    _metadata: ClassVar[list[str]] = ["_details"]
    _details: _Details

    @property
    def run(self) -> int | None:
        """The number under which it is stored, if it is."""
        return self._details.run

    @property
    def statistics(self) -> dict[str, tuple[str, ...]]:
        """For each rating set, which of `spearman`, `accuracy` and `auc` apply to it."""
        return {trial.name: trial.figures for trial in self._details.study.trials}

    def table(self, name: str) -> pd.DataFrame:
        """Any table of the study, such as `scores` or `comparisons`."""
        if name not in results.TABLES:
            raise UsageError(f"Unknown table {name!r}. Choose from: {', '.join(results.TABLES)}.")
        table = results.TABLES[name](self._details.study)
        if self._details.study.of_word_pairs:
            table = table.drop(columns=["role", "roles"], errors="ignore")
            return table.rename(columns={"verb": "word1", "verbs": "word1", "filler": "word2"})
        if self._details.study.of_sentences:
            table = table.drop(columns=["verb", "verbs", "role", "roles"], errors="ignore")
            return table.rename(columns={"filler": "sentence", "word": "sentence"})
        return table

    def report(
        self, path: str | Path | None = None, *, slots: Slots = (), **options: Unpack[Reporting]
    ) -> None:
        """Write the HTML report, or its figures into a folder, or both."""
        destination, details = Destination.of(path, **options), self._details
        destination.check([FIT, WORD_PAIRS])
        from thematicfit.evaluation.report import fit

        with progress("Writing the report"):
            models = details.models if details.study.has_slots else ()
            described = _describe_slots(models, list(slots))
            fit.page(details.study, described, details.options, details.run).write(destination)


class Evaluating(ItemReading, total=False):
    measure: str | Iterable[str]
    k: int | Iterable[int]
    n: int | Iterable[int]
    setting: str | Iterable[str] | None
    grid: bool
    combine: str | Iterable[str]
    prototype: str | Iterable[str]
    save: bool


def evaluate(
    models: Sequence[StoredModel], datasets: Datasets, **asked: Unpack[Evaluating]
) -> Evaluation:
    """Cross the models with every value of measure, k, n, setting and combine, on each set.

    The models must be pinned. `datasets` are paths, names or frames; a mapping gives each a name.
    `prototype` names curated prototypes, judged beside the built ones on the items of their slots.
    """
    asked = checked(Evaluating, asked)
    grid, save = asked.get("grid", False), asked.get("save", True)
    named: list[tuple[str | None, Source]] = (
        list(datasets.items())
        if isinstance(datasets, Mapping)
        else [(None, source) for source in _several(datasets)]
    )
    if not (models and named):
        raise UsageError("Give at least one model and one rating set.")
    models = list({model.name: model for model in models}.values())
    database = models[0].database
    with database.reading() as connection:
        facts = [ModelFacts.read(connection, model.name) for model in models]
        known = measures(connection) | dict.fromkeys(BASELINES, Measure(False, False, False))
        between_words = word_pairs.measures(connection)
        curated = [Curated.read(connection, name) for name in _several(asked.get("prototype"))]
    names, ks, ns, settings, combines = (
        _several(asked.get(name)) for name in ("measure", "k", "n", "setting", "combine")
    )
    options = FileOptions.among(asked)
    sets = open_rating_sets(database, named, facts[0].roles, options, common_slot(curated))
    if any(ratings.of_word_pairs for ratings in sets):
        _check_word_pairs(sets, grid=grid, k=ks, combine=combines, prototype=curated)
        known, names = between_words, names or [defaults.SIMILARITY_MEASURE]
    elif any(ratings.of_sentences for ratings in sets):
        names = names or ["plausibility"]
        if grid or curated or {name.strip().lower() for name in names} != {"plausibility"}:
            raise UsageError(
                "Only plausibility rates sentences, so leave out --measure, --grid and --prototype."
            )
    plan = Plan.make(known, names, ks, ns, settings, grid, combines, curated)
    if curated:
        with database.reading() as connection:
            sets = narrow_sets(connection, facts[0].fingerprint, sets, plan.prototypes)

    study = run_study(database, facts, plan, sets)
    with progress("Resampling"):
        result = Evaluation(results.summary(study))
    _say_what_is_left_out(study)
    _say_the_ceilings(study)
    for caveat in caveats.on_norms(study):
        log.warning("%s", caveat)
    result._details = _Details(
        study, models, options, save_study(database, study) if save else None
    )
    return result


def _check_word_pairs(sets: Sequence[RatingSet], **options_of_fit: object) -> None:
    if others := [ratings.name for ratings in sets if not ratings.of_word_pairs]:
        raise UsageError(
            f"{others[0]} rates thematic fit, but others rate word pairs. Their measures differ, "
            "so evaluate them apart."
        )
    if given := [name for name, value in options_of_fit.items() if value]:
        raise UsageError(f"--{given[0]} is for thematic fit, and these ratings are of word pairs.")


def _several(value: Any) -> list[Any]:
    if isinstance(value, Iterable) and not isinstance(value, str | pd.DataFrame):
        return list(value)
    return [] if value is None else [value]


def _say_what_is_left_out(study: Study) -> None:
    for (name, model), lost in results.missing(study).groupby(["dataset", "model"], sort=False):
        words = lost.sort_values("items", ascending=False, kind="stable")["word"]
        listed = ", ".join(words[:_SHOWN_MISSING]) + ", ..." * (len(words) > _SHOWN_MISSING)
        log.info("%s: unscored by %s (%d): %s", name, model, lost["items"].sum(), listed)
    for trial in study.trials:
        _say_what_is_given(trial, study.plan)
        if not trial.ratings.paired and any(
            (trial.covered(system) != trial.shared).any() for system in trial.scores
        ):
            log.info("%s: compared on the %d items that all score.", trial.name, trial.shared.sum())


def _say_the_ceilings(study: Study) -> None:
    for trial in study.trials:
        if (people := trial.ratings.people) and people.ceiling is not None:
            said = "%s: the raters' agreement puts the ceiling for ρ at %.2f (--table people)."
            log.info(said, trial.name, people.ceiling)


def _say_what_is_given(trial: Trial, plan: Plan) -> None:
    name, context, given = trial.name, trial.ratings.context, trial.ratings.given
    ways = {system.combine for system in trial.scores}
    filled = [str(role) for role in context if context[role].any()]
    partial = [role for role in filled if role not in given]
    if partial and set(plan.measures) != {"plausibility"}:
        where = " Only plausibility takes it where it is there." * (AS_EVENT in ways)
        log.warning(
            "%s: some items have no %s, so it is not used.%s", name, " or ".join(partial), where
        )
    if any(system.uses_context for system in trial.scores):
        roles = " and the ".join(filled if AS_EVENT in ways else given.columns)
        log.info("%s: scored given the %s. --combine none leaves that out.", name, roles)
    if ways == {None} and set(plan.combines) - {NO_CONTEXT}:
        log.warning("%s has no column for another role, so --combine does not apply to it.", name)


def _describe_slots(models: Sequence[StoredModel], asked: list[tuple[str, str]]) -> list["Slot"]:
    """A slot that a model lacks is left out: silently if it is only one of the paper's."""
    from thematicfit.evaluation.report.fit import Slot

    slots = []
    for (verb, role), model in product(asked or PAPER_SLOTS, models):
        try:
            fillers = slot_lists.fillers(model, verb, role, _SHOWN_FILLERS).logged()
            features = slot_lists.prototype(model, verb, role, None, n=_SHOWN_FEATURES).table
        except ThematicFitError as error:
            if asked:
                log.warning("%s, slot %s:%s is left out. %s", model.name, verb, role, error)
        else:
            nouns = slot_lists.labels(fillers)
            slots.append(Slot(model.name, verb, role, nouns, features.column("feature")))
    return slots
