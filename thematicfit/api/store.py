"""A database of corpora and models, as Python sees it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import Engine

from thematicfit.api.lookups import word_list
from thematicfit.api.model import Model
from thematicfit.errors import UsageError
from thematicfit.progress import log
from thematicfit.store import catalogue, listing, queries
from thematicfit.store.catalogue import Kind
from thematicfit.store.database import Database

if TYPE_CHECKING:
    import pandas as pd

    from thematicfit.api.load_summary import LoadSummary


class Store:
    def __init__(self, target: str | Engine | None = None) -> None:
        self.database = Database(target)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. The embedded server stays up."""
        self.database.close()

    def load(self, name: str, sources: Any, **options: Any) -> LoadSummary:
        """Count files, folders or a frame into a corpus. Options are those of the command."""
        from thematicfit.api.load import load

        return load(self.database, name, sources, **options)

    def build(self, name: str, **options: Any) -> Model:
        """Build a model. Options are those of the command, and any key of a recipe."""
        from thematicfit.api.build import build

        build(self.database, name, **options)
        return self.model(name)

    def demo(self) -> Model:
        """The model `demo`, built first if it is not there."""
        from thematicfit.api.demo import ensure_demo

        ensure_demo(self.database)
        return self.model(catalogue.DEMO)

    def model(self, name: str | None = None) -> Model:
        """A model by name or fingerprint, or else the default."""
        return Model(self.database, name)

    def evaluate(
        self, datasets: Any, models: Sequence[str | None] = (None,), **options: Any
    ) -> Any:
        """Correlate the scores of one or more models with human ratings."""
        from thematicfit.api.evaluate import evaluate

        return evaluate(self._pinned(models), datasets, **options)

    def experiment(
        self, kind: str, files: Any, models: Sequence[str | None] = (None,), **options: Any
    ) -> Any:
        """Run the "priming" or the "relations" experiment on one or more models."""
        from thematicfit.api.experiment import experiment

        return experiment(self._pinned(models), kind, files, **options)

    def models(self) -> pd.DataFrame:
        return self._view("models")

    def corpora(self) -> pd.DataFrame:
        return self._view("corpora")

    def use(self, model: str) -> None:
        """Make a model the default, for everybody."""
        name = self.model(model).name
        with self.database.writing() as connection:
            catalogue.set_default(connection, name)

    def drop(self, kind: Kind, name: str) -> None:
        """Delete a "model" or a "corpus". A model keeps working without its corpus."""
        if kind not in catalogue.TABLES:
            raise UsageError(f"Cannot drop a {kind!r}. Choose from: model, corpus.")
        with self.database.reading() as connection:
            name = catalogue.get(connection, kind, name).name
        with self.database.writing() as connection:
            catalogue.claim(connection, kind, name)
            catalogue.remove(connection, kind, name)
        catalogue.tidy(self.database, kind)
        log.info("Dropped the %s %r.", kind, name)

    def create_prototype(
        self,
        name: str,
        fillers: Iterable[str] = (),
        note: str | None = None,
        *,
        model: str | None = None,
        verb: str | None = None,
        role: str | None = None,
        without: Iterable[str] = (),
        k: int = 50,
        replace: bool = False,
    ) -> list[str]:
        """Save a list of fillers, to be scored as the verb `name` with the role "curated".

        With verb and role it starts from that slot's k best fillers. Returns the lemmas.
        """
        with self.database.writing() as connection:
            ((lemmas,),) = queries.rows_of(
                connection,
                "create_prototype",
                name=name,
                fillers=word_list(fillers),
                note=note,
                model=model,
                verb=verb,
                role=role,
                without=word_list(without),
                k=k,
                replace=replace,
            ).rows
        return list(lemmas)

    def prototypes(self) -> pd.DataFrame:
        """The curated prototypes."""
        return self._view("curated_prototypes")

    def drop_prototype(self, name: str) -> None:
        with self.database.writing() as connection:
            queries.rows_of(connection, "drop_prototype", name=name)

    def export(self, kind: Kind, name: str, path: str | Path, **options: Any) -> None:
        """Write a "model" or a "corpus" to a file."""
        from thematicfit.api.transfer import export

        export(self.database, kind, name, path, **options)

    def import_file(self, path: str | Path, **options: Any) -> str:
        """Store what `export` wrote, and return its name."""
        from thematicfit.api.transfer import import_file

        return import_file(self.database, path, **options)

    def grant(self, user: str, level: str) -> None:
        """Let an existing login be a "reader", "curator" or "maintainer" of this database."""
        from thematicfit.store import access

        access.grant(self.database, user, level)

    def revoke(self, user: str) -> None:
        from thematicfit.store import access

        access.revoke(self.database, user)

    def _pinned(self, models: Sequence[str | None]) -> list[Model]:
        names = [models] if isinstance(models, str) else models
        return [self.model(name).pinned() for name in names]

    def _view(self, name: str) -> pd.DataFrame:
        from thematicfit.api.frames import to_frame

        return to_frame(listing.view(self.database, name))
