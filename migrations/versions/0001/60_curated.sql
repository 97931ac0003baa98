-- Lists of lemmas, not ids, so that they serve under any model and outlive them all.
CREATE TABLE thematicfit_store.curated_prototypes (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name       text NOT NULL UNIQUE,
    fillers    text[] NOT NULL,
    verb       text,  -- with role, the slot that it stands for, if any
    role       text,
    note       text,
    author     text NOT NULL DEFAULT session_user,
    created_at timestamptz NOT NULL DEFAULT now()
) WITH (vacuum_truncate = off);
