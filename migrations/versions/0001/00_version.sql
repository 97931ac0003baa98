-- The version of the whole schema, views and functions included. One row.
CREATE TABLE thematicfit_store.schema_version (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    version  integer NOT NULL
);
