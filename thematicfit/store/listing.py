"""What a database holds, and what would miss a part of it."""

from sqlalchemy import text

from thematicfit.errors import UsageError
from thematicfit.store import catalogue
from thematicfit.store.catalogue import Kind
from thematicfit.store.database import Database, EmptyDatabaseError
from thematicfit.store.queries import Table, fetch

_COLUMNS = ["kind", "name", "default", "fingerprint", "words", "triples", "slots", "by", "at"]
_EVERYTHING = """
SELECT 'corpus', name, NULL, fingerprint, n_words, n_triples, NULL, loaded_by, loaded_at
FROM thematicfit.corpora
UNION ALL
SELECT 'model', name, is_default, fingerprint, n_words, NULL, n_slots, built_by, built_at
FROM thematicfit.models
ORDER BY 1, 2
"""


def everything(database: Database) -> Table:
    try:
        with database.reading() as connection:
            return Table(_COLUMNS, fetch(connection, _EVERYTHING).rows)
    except EmptyDatabaseError:
        return Table(_COLUMNS, [])


def view(database: Database, name: str) -> Table:
    """A public view of named things, by name."""
    try:
        with database.reading() as connection:
            return fetch(connection, f"SELECT * FROM thematicfit.{name} ORDER BY name")
    except EmptyDatabaseError:
        return Table(["name"], [])


def kind_of(database: Database, name: str) -> Kind:
    """Whether a name or fingerprint is a model's or a corpus's."""
    entries = everything(database).records()
    kinds = {entry["kind"] for entry in entries if name in (entry["name"], entry["fingerprint"])}
    if len(kinds) > 1:
        raise UsageError(
            f"Both a model and a corpus are named {name!r}. Put `model` or `corpus` before it."
        )
    if not kinds:
        known = ", ".join(sorted({entry["name"] for entry in entries})) or "nothing"
        raise UsageError(f"No model or corpus is named {name!r}. The database holds: {known}.")
    return "model" if "model" in kinds else "corpus"


def dependents(database: Database, kind: Kind, name: str) -> list[str]:
    """What dropping this would mean for the rest, in sentences."""
    with database.reading() as connection:
        name = catalogue.get(connection, kind, name).name
        if kind == "corpus":
            query = "SELECT name FROM thematicfit.models WHERE :name IN (corpus, fillers_from)"
            return [
                f"The model {model!r} was built from it. It keeps working, but cannot be rebuilt."
                for model in connection.scalars(text(f"{query} ORDER BY 1"), {"name": name})
            ]
        query = "SELECT is_default FROM thematicfit.models WHERE name = :name"
        if connection.scalar(text(query), {"name": name}):
            return ["It is the default model: queries that name no model will fail until `use`."]
        return []
