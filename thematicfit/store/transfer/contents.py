"""A model's or a corpus's rows into an archive and back, whichever tables it has."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path

import polars as pl
from psycopg import sql
from sqlalchemy import Connection, column, func, select, table, text

from thematicfit.progress import Advance, progress
from thematicfit.store import bulk, catalogue
from thematicfit.store.catalogue import STORE, TABLES, Entry, Kind
from thematicfit.store.database import driver
from thematicfit.store.queries import fetch
from thematicfit.store.transfer import archive
from thematicfit.store.transfer.archive import UPGRADE, Archive

# Each column of a table, and whether a row must give it a value.
_COLUMNS = """
SELECT attname, attnotnull AND NOT atthasdef FROM pg_attribute
WHERE attrelid = CAST(:table AS regclass) AND attnum > 0 AND NOT attisdropped AND attname <> :owner
"""
_ADD_ENTRY = sql.SQL("""
INSERT INTO {table} ({columns})
SELECT {columns} FROM jsonb_populate_record(NULL::{table}, %s::jsonb) RETURNING id
""")


def save(connection: Connection, kind: Kind, entry: Entry, path: Path) -> None:
    owner, parts = f"{kind}_id", catalogue.parts(connection, kind)
    query = text(f"SELECT to_jsonb(e) - 'id' FROM {STORE}.{TABLES[kind]} e WHERE id = :id")
    described = connection.scalar(query, {"id": entry.id})
    n_rows = sum(_count(connection, part, owner, entry.id) for part in parts)

    def frames(part: str, advance: Advance) -> Iterator[pl.DataFrame]:
        for frame in bulk.read(connection, part, **{owner: entry.id}):
            yield frame.drop(owner)
            advance(frame.height)

    with progress("Exporting", n_rows) as advance:
        archive.write(path, kind, described, {part: frames(part, advance) for part in parts})


def restore(connection: Connection, source: Archive, name: str) -> Entry:
    """Store an archive's content under a name, in place of any other of that name."""
    kind, owner = source.kind, f"{source.kind}_id"
    _check_columns(connection, source, TABLES[kind], "id", source.entry)
    schemas = {part: _fitted_schema(connection, source, part) for part in source.sizes}

    catalogue.remove(connection, kind, name)
    statement = _ADD_ENTRY.format(
        table=sql.Identifier(STORE, TABLES[kind]),
        columns=sql.SQL(", ").join(map(sql.Identifier, source.entry)),
    )
    ((entry_id,),) = driver(connection).execute(
        statement, [json.dumps(source.entry | {"name": name})]
    )

    def frames(part: str, advance: Advance) -> Iterator[pl.DataFrame]:
        for frame, size in source.frames(part):
            yield frame
            advance(size)

    with progress("Importing", sum(source.sizes.values())) as advance:
        for part, schema in schemas.items():
            bulk.copy_columns(connection, part, schema, frames(part, advance), {owner: entry_id})
    return catalogue.get(connection, kind, name)


def _count(connection: Connection, part: str, owner: str, entry_id: int) -> int:
    rows = table(part, column(owner), schema=STORE)
    return connection.execute(select(func.count()).where(rows.c[owner] == entry_id)).scalar_one()


def _fitted_schema(connection: Connection, source: Archive, part: str) -> dict[str, pl.DataType]:
    """The columns to fill. No name from the file reaches the server unless it is one of ours."""
    owner = f"{source.kind}_id"
    if part not in catalogue.parts(connection, source.kind):
        raise source.error(f"it has a table {part!r}, which this database lacks", UPGRADE)
    ours, theirs = bulk.table_schema(connection, part), source.schema(part)
    _check_columns(connection, source, part, owner, theirs)
    for label, kind in theirs.items():
        if kind != ours[label]:
            cause = f"its column {part}.{label} is {kind}, and this database's is {ours[label]}"
            raise source.error(cause, UPGRADE)
    return {label: ours[label] for label in (owner, *theirs)}


def _check_columns(
    connection: Connection, source: Archive, name: str, owner: str, given: Collection[str]
) -> None:
    is_required = dict(fetch(connection, _COLUMNS, table=f"{STORE}.{name}", owner=owner).rows)
    for label in given:
        if label not in is_required:
            cause = f"its table {name} has a column {label!r}, which this database lacks"
            raise source.error(cause, UPGRADE)
    for label, required in is_required.items():
        if required and label not in given:
            cause = f"it lacks the column {name}.{label}, which this database needs"
            raise source.error(cause, "Export it again with this version of thematicfit.")
