"""The experiment job: items and models in, analyses of variance and a report out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Unpack

import pandas as pd

from thematicfit import defaults
from thematicfit.errors import UsageError
from thematicfit.evaluation.experiments import run as experiments
from thematicfit.evaluation.experiments.analyses import TABLES, summary
from thematicfit.evaluation.experiments.distances import Spaces
from thematicfit.evaluation.experiments.run import Design, Outcome
from thematicfit.evaluation.report.destination import EXPERIMENTS, Destination, Reporting
from thematicfit.evaluation.studies.stored import Source
from thematicfit.evaluation.studies.systems import ModelFacts
from thematicfit.progress import log, progress
from thematicfit.query.models import StoredModel
from thematicfit.query.options import as_words
from thematicfit.store.transfer.files import user_path
from thematicfit.tables.options import FileOptions, Reading
from thematicfit.validation import checked

# Each experiment, and the measure that the paper used for it.
KINDS = {"priming": (experiments.priming, "cosine"), "relations": (experiments.relations, "skew")}


@dataclass(frozen=True)
class _Details:
    kind: str
    outcome: Outcome
    spaces: Spaces
    design: Design


class Experiment(pd.DataFrame):
    """The ANOVA of each model and measure, and the way to everything behind it."""

    _metadata: ClassVar[list[str]] = ["_details"]
    _details: _Details

    def table(self, name: str) -> pd.DataFrame:
        """Any table of the experiment, such as `pairwise` or `tukey`."""
        if name not in TABLES:
            raise UsageError(f"Unknown table {name!r}. Choose from: {', '.join(TABLES)}.")
        return TABLES[name](self._details.outcome)

    def report(self, path: str | Path | None = None, **options: Unpack[Reporting]) -> None:
        """Write the HTML report, or its figures into a folder, or both."""
        destination = Destination.of(path, **options)
        destination.check([EXPERIMENTS[self._details.kind]])
        from thematicfit.evaluation.report.experiment import page

        with progress("Writing the report"):
            page(**vars(self._details)).write(destination)


class Experimenting(Reading, total=False):
    measure: str | Iterable[str]
    n: int
    setting: str
    min_frequency: float
    seed: int
    chains: bool
    distinct_words: bool
    rename: Mapping[str, str] | None
    only: str | Iterable[str]


def experiment(
    models: Sequence[StoredModel],
    kind: str,
    files: Source | Iterable[Source],
    **asked: Unpack[Experimenting],
) -> Experiment:
    """Run "priming" or "relations" on paths or frames, for each model with each measure.

    All are judged on the same items: those whose words every model has often enough.
    """
    if kind not in KINDS:
        raise UsageError(f"Unknown experiment {kind!r}. Choose from: {', '.join(KINDS)}.")
    given = [files] if isinstance(files, str | Path | pd.DataFrame) else list(files)
    sources = [user_path(source) if isinstance(source, str | Path) else source for source in given]
    if not (models and sources):
        raise UsageError("Give at least one model and one file of items.")
    asked = checked(Experimenting, asked)
    design = Design(
        FileOptions.among(asked),
        asked.get("min_frequency", defaults.EXPERIMENT_MIN_FREQUENCY),
        asked.get("seed", defaults.EXPERIMENT_SEED),
        asked.get("chains", False),
        asked.get("distinct_words", False),
        asked.get("rename") or {},
        as_words(asked.get("only", ())),
    )
    if not (design.seed >= 0 and design.min_frequency >= 0):
        raise UsageError("--seed and --min-frequency must be 0 or more.")
    run, usual = KINDS[kind]
    names = as_words(asked.get("measure", ())) or [usual]
    measures = list(dict.fromkeys(name.strip().lower() for name in names))
    database = models[0].database
    with database.reading() as connection:
        facts = {model.name: ModelFacts.read(connection, model.name) for model in models}
    n, setting = asked.get("n", defaults.N), asked.get("setting", defaults.SIMILARITY_SETTING)
    spaces = Spaces(database, list(facts.values()), measures, n, setting)
    outcome = run(spaces, sources, design)
    log.info(
        "%s items. Left out: %s.", f"{outcome.n_items:,}", experiments.reasons(outcome.left_out)
    )
    for caveat in experiments.caveats(outcome):
        log.warning("%s", caveat)
    result = Experiment(summary(outcome))
    result._details = _Details(kind, outcome, spaces, design)
    return result
