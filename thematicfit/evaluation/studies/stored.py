"""Rating sets by path or by name, and studies into the database."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import isnan
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from sqlalchemy import Connection

from thematicfit.errors import UsageError
from thematicfit.evaluation.files.datasets import DATASETS, LICENCE, fetch
from thematicfit.evaluation.files.ratings import RatingSet, read_ratings
from thematicfit.evaluation.studies.curated import Slot
from thematicfit.evaluation.studies.study import Study, Trial
from thematicfit.evaluation.studies.systems import System
from thematicfit.progress import log
from thematicfit.store import runs
from thematicfit.store.database import Database
from thematicfit.store.transfer.files import user_path
from thematicfit.tables.options import FileOptions
from thematicfit.tables.text import STDIN, uncompressed
from thematicfit.tables.writer import distinct_names

Source = str | Path | pd.DataFrame


def open_rating_sets(
    database: Database,
    sources: Sequence[tuple[str | None, Source]],
    roles: Mapping[str, str],
    options: FileOptions,
    slot: Slot | None,
) -> list[RatingSet]:
    """Open each source, under the name given or its own, and keep the names apart."""
    sets = [_open(database, source, roles, options, slot) for _, source in sources]
    if options.pairs:
        sets = [ratings.as_pairs() for ratings in sets]
    names = distinct_names(given or s.name for (given, _), s in zip(sources, sets, strict=True))
    return [replace(ratings, name=name) for ratings, name in zip(sets, names, strict=True)]


def _open(
    database: Database,
    source: Source,
    roles: Mapping[str, str],
    options: FileOptions,
    slot: Slot | None,
) -> RatingSet:
    if not isinstance(source, str | PathLike):
        return read_ratings(source, "ratings", roles, options, slot)
    path = user_path(source)
    if isinstance(source, Path) or path == STDIN or (path.exists() and not path.is_dir()):
        name = uncompressed(path).stem.encode(errors="replace").decode()
        return read_ratings(path, "ratings" if path == STDIN else name, roles, options, slot)
    if options.compare:
        raise UsageError(f"--compare reads a column of a file, and {source!r} is no file.")
    if dataset := DATASETS.get(source.lower()):
        log.warning("%s: cite %s. Licence: %s.", dataset.name, dataset.citation, LICENCE)
        ratings = read_ratings(fetch(dataset), dataset.name, roles, FileOptions())
        return replace(ratings, source=dataset.name)

    with database.reading() as connection:
        stored = runs.find_rating_set(connection, source)
        if stored is None:
            raise UsageError(
                f"{source!r} is no file, stored rating set or published set. "
                f"The published sets are: {', '.join(DATASETS)}."
            )
        items, context = stored_items(connection, stored.rating_set)
    return RatingSet(
        stored.name, stored.fingerprint, stored.checksum, stored.paired, items, context
    )


def stored_items(connection: Connection, rating_set: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The items of a stored set, and their context."""
    columns, rows = runs.rated_items(connection, rating_set)
    items = pd.DataFrame(rows, columns=columns)
    return items, pd.DataFrame(items.pop("context").tolist(), index=items.index)


def save_study(database: Database, study: Study) -> int | None:
    """Store the run and its rating sets in one transaction, if this connection may write."""
    with database.reading() as connection:
        if not runs.can_save(connection):
            log.warning("The run is not saved, because this connection may only read.")
            return None
    results = []
    with database.writing() as connection:
        # In one order, so that two runs that save the same sets cannot deadlock.
        ids = {
            ratings.name: runs.save_rating_set(
                connection,
                _records(ratings),
                name=ratings.name,
                fingerprint=ratings.fingerprint,
                source=Path(ratings.source).name.encode(errors="replace").decode(),
                checksum=ratings.checksum,
                paired=ratings.paired,
            )
            for ratings in sorted((t.ratings for t in study.trials), key=lambda r: r.name)
        }
        for trial in study.trials:
            results += [
                trial.result(system)
                | {
                    "rating_set": ids[trial.name],
                    **_origin(study, trial, system),
                    "curated": _curated_fillers(study, trial, system),
                    "scores": [None if isnan(score) else score for score in scores.tolist()],
                    "statuses": trial.statuses[system],
                }
                for system, scores in trial.scores.items()
            ]
        run = runs.save_run(connection, results)
    log.info("Saved as run %d.", run)
    return run


def _origin(study: Study, trial: Trial, system: System) -> dict[str, Any]:
    for model in study.models:
        if model.name == system.model:
            return {"fingerprint": model.fingerprint, "recipe": model.recipe}
    return {"fingerprint": trial.ratings.checksum[:16], "recipe": {}}  # scores from the file


def _curated_fillers(study: Study, trial: Trial, system: System) -> dict[str, list[str]] | None:
    """Stored with the result, since the prototype may be replaced or dropped."""
    if not system.prototype:
        return None
    used = set(trial.ratings.curated[system.prototype])
    return {p.name: p.fillers for p in study.plan.prototypes if p.name in used}


def _records(ratings: RatingSet) -> list[dict[Any, Any]]:
    rows = zip(
        ratings.items.to_dict("records"), ratings.context.to_dict("index").values(), strict=True
    )
    return [item | {"context": context} for item, context in rows]
