-- A row is a block of consecutive ranks that starts at `first_rank`. The primary keys are the rank
-- indexes: the top n of a ranking is one range scan.

-- Fillers past the slot's `n_ranked` were seen, but have no positive PLMI and so no rank.
CREATE TABLE thematicfit_store.filler_rankings (
    model_id   integer NOT NULL,
    slot       integer NOT NULL,
    first_rank integer NOT NULL,
    fillers    integer[] NOT NULL,
    plmis      real[] NOT NULL,
    counts     double precision[] NOT NULL,
    CONSTRAINT filler_rankings_by_rank PRIMARY KEY (model_id, slot, first_rank)
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.word_features (
    model_id   integer NOT NULL,
    setting    integer NOT NULL,
    word       integer NOT NULL,
    first_rank integer NOT NULL,
    features   integer[] NOT NULL,
    weights    real[] NOT NULL,
    CONSTRAINT word_features_by_rank PRIMARY KEY (model_id, setting, word, first_rank)
) WITH (vacuum_truncate = off);

CREATE TABLE thematicfit_store.prototype_features (
    model_id   integer NOT NULL,
    slot       integer NOT NULL,
    k          integer NOT NULL,
    setting    integer NOT NULL,
    first_rank integer NOT NULL,
    features   integer[] NOT NULL,
    weights    real[] NOT NULL,
    CONSTRAINT prototype_features_by_rank PRIMARY KEY (model_id, slot, k, setting, first_rank)
) WITH (vacuum_truncate = off);

-- A block always fits in a page, so it is read where it lies: not compressed, not moved aside.
ALTER TABLE thematicfit_store.filler_rankings
    ALTER fillers SET STORAGE PLAIN, ALTER fillers SET STATISTICS 0,
    ALTER plmis SET STORAGE PLAIN, ALTER plmis SET STATISTICS 0,
    ALTER counts SET STORAGE PLAIN, ALTER counts SET STATISTICS 0;
ALTER TABLE thematicfit_store.word_features
    ALTER features SET STORAGE PLAIN, ALTER features SET STATISTICS 0,
    ALTER weights SET STORAGE PLAIN, ALTER weights SET STATISTICS 0;
ALTER TABLE thematicfit_store.prototype_features
    ALTER features SET STORAGE PLAIN, ALTER features SET STATISTICS 0,
    ALTER weights SET STORAGE PLAIN, ALTER weights SET STATISTICS 0;
