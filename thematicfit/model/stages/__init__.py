"""The build, as a list of stages."""

import hashlib
from collections.abc import Iterator
from typing import Any

from thematicfit.model.stages.companions import COMPANIONS
from thematicfit.model.stages.core import CORE
from thematicfit.model.stages.events import EVENTS
from thematicfit.model.stages.forms import FORMS
from thematicfit.model.stages.norms import NORMS
from thematicfit.model.stages.noun_slots import SLOTS_BY_COUNTS, SLOTS_BY_NORMS
from thematicfit.model.stages.noun_vectors import NOUN_VECTORS
from thematicfit.model.stages.plausibility import PLAUSIBILITY
from thematicfit.model.stages.prepositions import PREPOSITIONS
from thematicfit.model.stages.rankings import RANKINGS
from thematicfit.model.stages.sketches import SKETCHES
from thematicfit.model.stages.stage import Result, Rows, Sources, Stage

# Each comes after those that it needs.
STAGES: tuple[Stage[Any], ...] = (
    CORE,
    FORMS,
    RANKINGS,
    COMPANIONS,
    NOUN_VECTORS,
    PLAUSIBILITY,
    NORMS,
    SLOTS_BY_COUNTS,
    SLOTS_BY_NORMS,
    SKETCHES,
    PREPOSITIONS,
    EVENTS,
)


class Build:
    """The results of every stage that applies to these sources."""

    def __init__(self, sources: Sources) -> None:
        self._results: dict[Stage[Any], Any] = {}
        for stage in STAGES:
            if all(need in self._results for need in stage.needs):
                inputs = map(self._results.get, stage.needs + stage.optional)
                result = stage.compute(sources, *inputs)
                if result is not None:
                    self._results[stage] = result

    def __getitem__(self, stage: Stage[Result]) -> Result:
        result: Result = self._results[stage]
        return result

    def fingerprint(self) -> str:
        parts = [(s.name, s.version, s.digest(result)) for s, result in self._results.items()]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def take_tables(self) -> Iterator[tuple[str, Rows]]:
        """Each table's rows, once. The last stage comes first, so that each is freed when done."""
        while self._results:
            stage, result = self._results.popitem()
            for table, rows in stage.tables.items():
                yield table, rows(result)
