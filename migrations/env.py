"""Alembic's entry point. thematicfit.store.schema supplies the connection and its transaction."""

from alembic import context

connection = context.config.attributes.get("connection")
context.configure(
    connection=connection,
    dialect_name="postgresql" if connection is None else None,
    version_table_schema="thematicfit_store",
    # The caller wraps tables, views and functions in one transaction.
    transactional_ddl=False,
)
context.run_migrations()
