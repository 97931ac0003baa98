-- The nouns that a corpus links to a noun. Chance would link two nouns as often as the product of
-- their `reach`. A pair is counted in the row of its lower id.
CREATE TABLE thematicfit_store.companions (
    model_id integer NOT NULL,
    word     integer NOT NULL,
    reach    double precision NOT NULL,
    closest  integer[] NOT NULL,  -- best first
    linked   integer[] NOT NULL,  -- in order of id
    counts   real[] NOT NULL,
    PRIMARY KEY (model_id, word)
) WITH (vacuum_truncate = off, toast_tuple_target = 8160);

ALTER TABLE thematicfit_store.companions
    ALTER closest SET STORAGE EXTERNAL, ALTER closest SET STATISTICS 0,
    ALTER linked SET STORAGE EXTERNAL, ALTER linked SET STATISTICS 0,
    ALTER counts SET STORAGE EXTERNAL, ALTER counts SET STATISTICS 0;

CREATE TYPE thematicfit.item_in_context AS (
    item integer, verb text, role text, filler text, score double precision, status text,
    verb_lemma text, filler_lemma text, frequency double precision, n_fillers integer,
    from_verb double precision, from_given double precision
);

CREATE TYPE thematicfit.sense AS (sense integer, share double precision, fillers text[]);
