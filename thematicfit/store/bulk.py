"""Whole frames into tables, by binary COPY."""

from collections.abc import Iterable, Mapping
from importlib.metadata import version
from typing import Any

import polars as pl
from pgpq import ArrowToPostgresBinaryEncoder
from psycopg import sql
from psycopg.types.json import Jsonb
from sqlalchemy import Connection, column, insert, table, text

from thematicfit.store.catalogue import STORE, TABLES, Kind
from thematicfit.store.database import driver

_TYPES: dict[str, pl.DataType] = {
    "boolean": pl.Boolean(),
    "smallint": pl.Int16(),
    "integer": pl.Int32(),
    "bigint": pl.Int64(),
    "real": pl.Float32(),
    "double precision": pl.Float64(),
    "text": pl.String(),
    "bytea": pl.Binary(),
}


def add_entry(connection: Connection, kind: Kind, values: Mapping[str, Any]) -> int:
    """Add a corpus or a model to the catalogue and return its id."""
    row = {
        name: Jsonb(value) if isinstance(value, dict | list) else value
        for name, value in {"version": version("thematicfit"), **values}.items()
    }
    entries = table(TABLES[kind], *map(column, row), schema=STORE)
    return int(connection.execute(insert(entries).values(row).returning(column("id"))).scalar_one())


def table_schema(connection: Connection, name: str) -> pl.Schema:
    query = text(
        "SELECT attname, format_type(atttypid, NULL) FROM pg_attribute"
        " WHERE attrelid = CAST(:table AS regclass) AND attnum > 0 AND NOT attisdropped"
        " ORDER BY attnum"
    )
    columns = connection.execute(query, {"table": f"{STORE}.{name}"})
    return pl.Schema(
        (label, pl.List(_TYPES[kind[:-2]]) if kind.endswith("[]") else _TYPES[kind])
        for label, kind in columns
    )


def copy(connection: Connection, name: str, frames: Iterable[pl.DataFrame], **owner: int) -> None:
    """Append frames to a table. `owner` is the id column that all of their rows share."""
    # The server reads binary values blindly, so they are cast to the table's own types.
    schema = table_schema(connection, name)
    columns = [
        (pl.lit(owner[label]) if label in owner else pl.col(label)).cast(kind).alias(label)
        for label, kind in schema.items()
    ]
    encoder = ArrowToPostgresBinaryEncoder(pl.DataFrame(schema=schema).to_arrow().schema)
    statement = sql.SQL("COPY {} FROM STDIN (FORMAT binary)").format(sql.Identifier(STORE, name))
    with driver(connection).cursor() as cursor, cursor.copy(statement) as stream:
        stream.write(encoder.write_header())
        for frame in frames:
            for batch in frame.select(columns).to_arrow().to_batches():
                stream.write(encoder.write_batch(batch))
        stream.write(encoder.finish())
