-- Whole events. Only a model with norms has rows in these tables.

CREATE TABLE thematicfit_store.event_weights (
    model_id   integer NOT NULL,
    is_core    boolean NOT NULL,
    own        double precision NOT NULL,
    baseline   double precision NOT NULL,
    lift       double precision NOT NULL,
    likeness   double precision NOT NULL,
    same_kind  double precision NOT NULL,
    scene      double precision NOT NULL,
    nearest    double precision NOT NULL,
    same_verbs double precision NOT NULL,
    PRIMARY KEY (model_id, is_core)
) WITH (vacuum_truncate = off);
COMMENT ON TABLE thematicfit_store.event_weights IS
    'One row weighs agents, patients and a pair of the two. The other weighs all other arguments and pairs.';

CREATE TABLE thematicfit_store.noun_scenes (
    model_id integer NOT NULL,
    word     integer NOT NULL,
    scale    real NOT NULL,
    probe    bit varying NOT NULL,
    PRIMARY KEY (model_id, word)
) WITH (vacuum_truncate = off);
COMMENT ON TABLE thematicfit_store.noun_scenes IS
    'The summed vector of the nouns that share events with a noun.';

CREATE TYPE thematicfit_store.pair_terms AS (
    baseline   double precision,
    lift       double precision,
    likeness   double precision,
    same_kind  double precision,
    scene      double precision,
    nearest    double precision,
    same_verbs double precision,
    total      double precision,
    nearest_is integer[]  -- the noun, verb and object of the entry that gave `nearest`
);
COMMENT ON TYPE thematicfit_store.pair_terms IS
    'The unweighted terms for two nouns of an event, NULL where nothing is known, and their weighted total.';

CREATE TYPE thematicfit_store.event_part AS (
    event       bigint,
    item        integer,
    other_item  integer,  -- a pair's second argument
    is_core     boolean,  -- an agent, a patient or a pair of the two
    evidence    double precision,  -- an event's is the sum of its parts'
    verb        text,  -- from here to in_context, for an argument
    role        text,
    filler      text,
    is_filled   boolean,
    reading     thematicfit_store.reading,
    in_context  double precision,  -- the rating with which it can hold its event back; NULL if it does not count
    terms       thematicfit_store.pair_terms,  -- these two for a pair
    pair_reason text,
    rating      double precision  -- of the whole event
);
COMMENT ON TYPE thematicfit_store.event_part IS 'An argument of an event, or a pair of its arguments.';

CREATE TYPE thematicfit.rated_event AS (
    event                bigint,
    verb                 text,
    plausibility         double precision,
    verdict              text,
    status               text,
    n_arguments          integer,
    n_rated              integer,
    weakest_item         integer,
    weakest_role         text,
    weakest_filler       text,
    weakest_lemma        text,
    weakest_plausibility double precision,
    reason               text
);

CREATE TYPE thematicfit.event_evidence AS (
    evidence     text,
    role         text,
    filler       text,
    other_role   text,
    other_filler text,
    value        double precision,
    contribution double precision,
    status       text,
    reason       text
);
