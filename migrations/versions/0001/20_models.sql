-- A table with a column `model_id` is part of a model and is deleted with it. Words and features
-- are numbered in byte order of their labels, so `ORDER BY weight DESC, id` breaks ties alike on
-- every server.

CREATE TABLE thematicfit_store.models (
    id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text NOT NULL UNIQUE,
    fingerprint  text NOT NULL,
    corpus       text NOT NULL,
    fillers_from text NOT NULL,
    language     text NOT NULL,
    n_words      integer NOT NULL,
    n_features   integer NOT NULL,
    n_weights    bigint NOT NULL,
    n_slots      integer NOT NULL,
    stored_n     integer NOT NULL,  -- stored prototypes stop at this rank
    recipe       jsonb NOT NULL,
    inputs       jsonb NOT NULL,
    version      text NOT NULL,
    built_by     text NOT NULL DEFAULT session_user,
    built_at     timestamptz NOT NULL DEFAULT now()
) WITH (vacuum_truncate = off);

-- One row. It points by name, so that it outlasts a replace.
CREATE TABLE thematicfit_store.default_model (
    only_row    boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    name        text NOT NULL,
    provisional boolean NOT NULL  -- set by the demo, and given up to the first real model
);

CREATE TABLE thematicfit_store.settings (
    model_id integer NOT NULL,
    id       integer NOT NULL,
    name     text NOT NULL,
    PRIMARY KEY (model_id, id)
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.roles (
    model_id  integer NOT NULL,
    id        integer NOT NULL,
    setting   integer NOT NULL,  -- its default
    name      text NOT NULL,
    relations text[] NOT NULL,
    spellings text[] NOT NULL,
    PRIMARY KEY (model_id, id)
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.words (
    model_id  integer NOT NULL,
    id        integer NOT NULL,
    frequency double precision NOT NULL,
    norm      double precision,  -- of the whole vector; NULL for a verb that has slots but no vector
    lemma     text COLLATE "C" NOT NULL,
    pos       text COLLATE "C" NOT NULL,
    PRIMARY KEY (model_id, id)
) WITH (vacuum_truncate = off);
CREATE UNIQUE INDEX words_by_lemma ON thematicfit_store.words (lemma, pos, model_id);

-- What a typed word means: every lemma, its inflections, and the pronouns.
CREATE TABLE thematicfit_store.forms (
    model_id integer NOT NULL,
    word     integer,  -- NULL for a pronoun
    form     text COLLATE "C" NOT NULL,
    pos      text COLLATE "C" NOT NULL,
    status   text NOT NULL,
    PRIMARY KEY (model_id, form, pos)
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.features (
    model_id integer NOT NULL,
    id       integer NOT NULL,
    label    text COLLATE "C" NOT NULL,
    PRIMARY KEY (model_id, id)
) WITH (vacuum_truncate = off);

-- A verb with a role in which some noun was seen.
CREATE TABLE thematicfit_store.slots (
    model_id integer NOT NULL,
    verb     integer NOT NULL,
    role     integer NOT NULL,
    id       integer NOT NULL,
    n_ranked integer NOT NULL,  -- fillers with a positive PLMI; with none there is no prototype
    PRIMARY KEY (model_id, verb, role)
) WITH (vacuum_truncate = off);
