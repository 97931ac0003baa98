-- The evidence behind the measure plausibility. Counts are in sightings: the corpus's over `unit`.
-- Lists of nouns are in order of id, each with a list of numbers beside it.

CREATE TABLE thematicfit_store.plausibility_weights (
    model_id    integer NOT NULL,
    role        integer NOT NULL,
    baseline    double precision NOT NULL,
    association double precision NOT NULL,
    resemblance double precision NOT NULL,
    prominence  double precision NOT NULL,
    company     double precision NOT NULL,
    role_use    double precision NOT NULL,
    unit        double precision NOT NULL,
    of_scores   boolean NOT NULL,  -- the corpus held ready scores, not counts
    PRIMARY KEY (model_id, role)
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.plausibility_nouns (
    model_id         integer NOT NULL,
    word             integer NOT NULL,
    share            double precision NOT NULL,  -- of all fillers of all slots
    neighbours_share double precision NOT NULL,  -- the neighbours' shares, weighted by likeness
    unlinked         real NOT NULL,  -- from 0 to 1: how little its links are to be trusted
    vector           real[] NOT NULL,
    neighbours       integer[] NOT NULL,
    likenesses       real[] NOT NULL,
    links            integer[] NOT NULL,  -- nouns that it is attached to in sentences
    strengths        real[] NOT NULL,
    PRIMARY KEY (model_id, word)
) WITH (vacuum_truncate = off, toast_tuple_target = 8160);

CREATE TABLE thematicfit_store.plausibility_slots (
    model_id integer NOT NULL,
    slot     integer NOT NULL,
    verb     integer NOT NULL,
    role     integer NOT NULL,
    total    double precision NOT NULL,
    role_use double precision NOT NULL,  -- ln of how much oftener than others the verb has the role
    centroid real[] NOT NULL,
    fillers  integer[] NOT NULL,
    counts   real[] NOT NULL,
    PRIMARY KEY (model_id, slot)
) WITH (vacuum_truncate = off, toast_tuple_target = 8160);

-- The nouns most typical of a verb, in any role.
CREATE TABLE thematicfit_store.plausibility_verbs (
    model_id integer NOT NULL,
    verb     integer NOT NULL,
    nouns    integer[] NOT NULL,
    weights  real[] NOT NULL,
    PRIMARY KEY (model_id, verb)
) WITH (vacuum_truncate = off, toast_tuple_target = 8160);

ALTER TABLE thematicfit_store.plausibility_nouns
    ALTER vector SET STORAGE EXTERNAL, ALTER vector SET STATISTICS 0,
    ALTER neighbours SET STORAGE EXTERNAL, ALTER neighbours SET STATISTICS 0,
    ALTER likenesses SET STORAGE EXTERNAL, ALTER likenesses SET STATISTICS 0,
    ALTER links SET STORAGE EXTERNAL, ALTER links SET STATISTICS 0,
    ALTER strengths SET STORAGE EXTERNAL, ALTER strengths SET STATISTICS 0;
ALTER TABLE thematicfit_store.plausibility_slots
    ALTER centroid SET STORAGE EXTERNAL, ALTER centroid SET STATISTICS 0,
    ALTER fillers SET STORAGE EXTERNAL, ALTER fillers SET STATISTICS 0,
    ALTER counts SET STORAGE EXTERNAL, ALTER counts SET STATISTICS 0;
ALTER TABLE thematicfit_store.plausibility_verbs
    ALTER nouns SET STORAGE EXTERNAL, ALTER nouns SET STATISTICS 0,
    ALTER weights SET STORAGE EXTERNAL, ALTER weights SET STATISTICS 0;
