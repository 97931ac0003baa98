"""Exporting and importing curated prototypes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar, Unpack

from msgspec import structs
from psycopg.errors import InvalidParameterValue
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from thematicfit.errors import InputError, ThematicFitError, UsageError
from thematicfit.jobs.prototypes import files
from thematicfit.jobs.prototypes.curating import lemmas_by_line
from thematicfit.jobs.prototypes.files import Prototype, Typed, folded
from thematicfit.progress import log
from thematicfit.query.options import as_words
from thematicfit.store import catalogue, listing, queries
from thematicfit.store.database import Database
from thematicfit.store.transfer.files import drafts, user_path
from thematicfit.tables.options import FileOptions, Reading
from thematicfit.tables.typed_formats import Frame
from thematicfit.validation import Flag, OptionalText, checked

_Named = TypeVar("_Named", Prototype, Typed)
_SLOT = """
SELECT (thematicfit_store.find_word_as(id, :verb, 'v')).lemma,
       (thematicfit_store.role_named(id, :role)).name
FROM thematicfit_store.model_id(:model) id
"""


class Importing(Reading, total=False):
    name: OptionalText  # for a single prototype
    replace: Flag


def export_prototypes(
    database: Database, path: str | Path, names: Iterable[str], replace: bool
) -> list[str]:
    path = user_path(path)
    if path.suffix.lower() != ".json":
        raise UsageError("End with a .json file, as in: prototype export fruit fruit.json")
    stored = [
        Prototype(
            p["name"], p["fillers"], p["verb"], p["role"], p["note"], p["credit"] or p["author"]
        )
        for p in listing.view(database, "curated_prototypes").records()
    ]
    chosen = _chosen(stored, names, "The database")
    with drafts([path], replace=replace) as (draft,):
        draft.write_bytes(files.as_json(chosen))
    log.info("Exported %s to %s.", _described(chosen), path)
    return [prototype.name for prototype in chosen]


def import_prototypes(
    database: Database,
    source: "str | Path | Frame",
    names: Iterable[str],
    model: str | None,
    **options: Unpack[Importing],
) -> list[str]:
    """In one transaction. An export holds lemmas; the words of a table are read by the model."""
    options = checked(Importing, options)
    source = user_path(source) if isinstance(source, str | Path) else source
    with database.writing() as connection:
        if isinstance(source, Path) and files.is_export(source):
            file = str(source)
            prototypes = _chosen(files.read_export(source), names, file)
        else:
            file, typed = files.read_typed(source, FileOptions.among(options))
            prototypes = [
                _resolved(connection, model, file, t) for t in _chosen(typed, names, file)
            ]
        if (name := options.get("name")) is not None:
            if prototypes[1:]:
                raise UsageError(f"--name is for one prototype. Say which of those in {file}.")
            prototypes[0].name = name
        _store(connection, file, prototypes, options.get("replace", False))
    log.info("Imported %s.", _described(prototypes))
    return [folded(prototype.name) for prototype in prototypes]


def _chosen(prototypes: Sequence[_Named], names: Iterable[str], holder: str) -> list[_Named]:
    """Those that are named, or all if none is."""
    known, wanted = [folded(p.name) for p in prototypes], set(map(folded, as_words(names)))
    if not known:
        raise ThematicFitError(f"{holder} has no curated prototype.")
    if unknown := sorted(wanted.difference(known)):
        raise UsageError(f"{holder} has no prototype {unknown[0]!r}. It has: {', '.join(known)}.")
    return [p for p, name in zip(prototypes, known, strict=True) if name in wanted or not wanted]


def _resolved(connection: Connection, model: str | None, file: str, typed: Typed) -> Prototype:
    lemmas = lemmas_by_line(connection, model, file, typed.nouns)
    prototype = Prototype(typed.name, list(lemmas.values()), **typed.details)
    if prototype.verb and prototype.role:
        slot = {"verb": prototype.verb, "role": prototype.role}
        (found,) = queries.fetch(connection, _SLOT, model=model, **slot).rows
        for (part, written), known in zip(slot.items(), found, strict=True):
            if known is None:
                name = catalogue.get_model(connection, model).name
                cause = f"the model {name!r} has no {part} {written!r}"
                raise InputError(file, min(typed.nouns), cause, "Check the spelling.")
        prototype.verb, prototype.role = found
    return prototype


def _store(connection: Connection, file: str, prototypes: list[Prototype], replace: bool) -> None:
    names = Counter(folded(prototype.name) for prototype in prototypes)
    if twice := [name for name, times in names.items() if times > 1]:
        raise InputError(file, None, f"it has two prototypes called {twice[0]!r}", "Rename one.")
    # The database would refuse too, but only the first of them.
    if not replace and (taken := [n for n in names if queries.has_prototype(connection, n)]):
        raise ThematicFitError(
            f"Nothing was imported, since these prototypes exist: {', '.join(taken)}. Give "
            "--replace, list the others after the file, or import one under another --name."
        )
    # In one order, so that two imports at once cannot wait for each other.
    for prototype in sorted(prototypes, key=lambda prototype: folded(prototype.name)):
        try:
            queries.rows_of(
                connection, "import_prototype", **structs.asdict(prototype), replace=replace
            )
        except DBAPIError as error:
            if not isinstance(error.orig, InvalidParameterValue):
                raise
            cause = f"the prototype {prototype.name[:200]!r} is refused"
            raise InputError(file, None, cause, str(error.orig.diag.message_primary)) from None


def _described(prototypes: Sequence[Prototype]) -> str:
    names = ", ".join(repr(prototype.name) for prototype in prototypes)
    return f"{len(prototypes)} prototype{'s' * (len(prototypes) > 1)} ({names})"
