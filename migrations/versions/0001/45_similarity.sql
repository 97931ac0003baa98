-- What comparing words needs beside their vectors. The build derives both tables from them.

-- The vectors by feature, so that a search for neighbours reads only the features of its word.
-- A row is a block of the words that have a feature, in order of id, from position `first_rank`.
CREATE TABLE thematicfit_store.feature_words (
    model_id   integer NOT NULL,
    feature    integer NOT NULL,
    first_rank integer NOT NULL,
    words      integer[] NOT NULL,
    weights    real[] NOT NULL,
    PRIMARY KEY (model_id, feature, first_rank)
) WITH (vacuum_truncate = off);

ALTER TABLE thematicfit_store.feature_words
    ALTER words SET STORAGE PLAIN, ALTER words SET STATISTICS 0,
    ALTER weights SET STORAGE PLAIN, ALTER weights SET STATISTICS 0;

-- One row for every word and setting; all zero where the word has no feature in that setting.
CREATE TABLE thematicfit_store.word_totals (
    model_id   integer NOT NULL,
    setting    integer NOT NULL,
    word       integer NOT NULL,
    n_features integer NOT NULL,
    total      double precision NOT NULL,  -- of the weights
    squares    double precision NOT NULL,  -- the sum of their squares
    PRIMARY KEY (model_id, setting, word)
) WITH (vacuum_truncate = off);

CREATE TYPE thematicfit.compared_pair AS (
    item integer, a text, b text, score double precision, status text,
    a_lemma text, a_pos text, a_status text, a_frequency double precision,
    b_lemma text, b_pos text, b_status text, b_frequency double precision
);

CREATE TYPE thematicfit.neighbour AS (
    rank integer, word text, score double precision, pos text, frequency double precision
);
