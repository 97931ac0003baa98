"""Alembic's entry point. It writes SQL, which thematicfit.store.upgrade prints or runs."""

from alembic import context

context.configure(
    dialect_name="postgresql",
    dialect_opts={"paramstyle": "named"},  # or each % would be doubled
    literal_binds=True,
    version_table_schema="thematicfit_store",
    # The caller wraps tables, views and functions in one transaction.
    transactional_ddl=False,
)
context.run_migrations()
