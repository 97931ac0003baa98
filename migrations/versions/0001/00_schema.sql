-- The version of the whole schema, views and functions included. One row.
CREATE TABLE thematicfit_store.schema_version (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    version  integer NOT NULL
);

-- Filled by the scripts that define the measures.
CREATE TABLE thematicfit_store.measures (
    name         text PRIMARY KEY,
    uses_k       boolean NOT NULL,
    uses_n       boolean NOT NULL,
    uses_setting boolean NOT NULL,
    description  text NOT NULL
);
