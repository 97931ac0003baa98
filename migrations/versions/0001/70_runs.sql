-- Human judgments, and the evaluations made with them. A result names its model and copies its
-- recipe instead of pointing at it, so that it outlives the model.

CREATE TABLE thematicfit_store.rating_sets (
    id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name        text NOT NULL,
    fingerprint text NOT NULL,
    source      text NOT NULL,
    checksum    text NOT NULL,
    paired      boolean NOT NULL,
    n_items     integer NOT NULL,
    author      text NOT NULL DEFAULT session_user,
    saved_at    timestamptz NOT NULL DEFAULT now(),
    UNIQUE (name, fingerprint, author)
);

CREATE TABLE thematicfit_store.ratings (
    rating_set integer NOT NULL REFERENCES thematicfit_store.rating_sets ON DELETE CASCADE,
    item       integer NOT NULL,
    rating     double precision NOT NULL,
    verb       text NOT NULL,
    role       text NOT NULL,
    filler     text NOT NULL,
    context    jsonb NOT NULL,  -- the fillers of the item's other roles
    PRIMARY KEY (rating_set, item)
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.runs (
    id      integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    version text NOT NULL,
    author  text NOT NULL DEFAULT session_user,
    run_at  timestamptz NOT NULL DEFAULT now()
);

-- One system on one rating set. The arrays follow the set's items.
CREATE TABLE thematicfit_store.run_results (
    run         integer NOT NULL REFERENCES thematicfit_store.runs ON DELETE CASCADE,
    result      integer NOT NULL,
    rating_set  integer NOT NULL REFERENCES thematicfit_store.rating_sets,
    model       text NOT NULL,
    fingerprint text NOT NULL,
    recipe      jsonb NOT NULL,
    measure     text NOT NULL,
    k           integer,
    n           integer,
    setting     text,
    combine     text,
    prototype   text,  -- the curated ones that stood in for the built
    curated     jsonb,  -- their fillers at the time, by name
    spearman    double precision,
    accuracy    double precision,
    low         double precision,
    high        double precision,
    scored      integer NOT NULL,
    items       integer NOT NULL,
    coverage    double precision NOT NULL,
    note        text,
    scores      double precision[] NOT NULL,
    statuses    text[] NOT NULL,
    PRIMARY KEY (run, result)
) WITH (vacuum_truncate = off);
CREATE INDEX run_results_by_rating_set ON thematicfit_store.run_results (rating_set);

CREATE TYPE thematicfit.scored_at_n AS (
    item integer, n integer, score double precision, status text
);
