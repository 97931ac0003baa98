-- A table with a column `corpus_id` is part of a corpus and is deleted with it. Bulk rows have no
-- foreign keys, whose checks would cost more than the load. Vacuum never truncates their tables,
-- because that takes a lock which stalls readers.

CREATE TABLE thematicfit_store.corpora (
    id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name         text NOT NULL UNIQUE,
    fingerprint  text NOT NULL,
    holds_scores boolean NOT NULL,
    n_words      integer NOT NULL,
    n_triples    bigint NOT NULL,
    total        double precision NOT NULL,
    recipe       jsonb NOT NULL,
    options      jsonb NOT NULL,
    inputs       jsonb NOT NULL,
    version      text NOT NULL,
    loaded_by    text NOT NULL DEFAULT session_user,
    loaded_at    timestamptz NOT NULL DEFAULT now()
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.corpus_words (
    corpus_id integer NOT NULL,
    id        integer NOT NULL,
    frequency double precision NOT NULL,
    lemma     text COLLATE "C" NOT NULL,
    pos       text COLLATE "C" NOT NULL,
    PRIMARY KEY (corpus_id, id)
) WITH (vacuum_truncate = off);
CREATE INDEX corpus_words_by_lemma ON thematicfit_store.corpus_words (lemma, corpus_id);

CREATE TABLE thematicfit_store.corpus_relations (
    corpus_id integer NOT NULL,
    id        integer NOT NULL,
    label     text COLLATE "C" NOT NULL,
    PRIMARY KEY (corpus_id, id)
) WITH (vacuum_truncate = off);

-- One row holds every dependent of a head in one relation, in order of id.
CREATE TABLE thematicfit_store.triples (
    corpus_id  integer NOT NULL,
    head       integer NOT NULL,
    relation   integer NOT NULL,
    dependents integer[] NOT NULL,
    counts     double precision[] NOT NULL,
    PRIMARY KEY (corpus_id, head, relation)
) WITH (vacuum_truncate = off, toast_tuple_target = 8160);

-- Compressing the arrays, or gathering statistics on their elements, only costs time.
ALTER TABLE thematicfit_store.triples
    ALTER dependents SET STORAGE EXTERNAL, ALTER dependents SET STATISTICS 0,
    ALTER counts SET STORAGE EXTERNAL, ALTER counts SET STATISTICS 0;
