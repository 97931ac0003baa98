-- Row types of the public functions. Analysts build views on them, so they only ever gain
-- columns, at the end.

CREATE TYPE thematicfit.resolved_word AS (lemma text, status text, frequency double precision);

CREATE TYPE thematicfit.scored_item AS (
    item integer, verb text, role text, filler text, score double precision, status text,
    verb_lemma text, filler_lemma text, frequency double precision, n_fillers integer
);

CREATE TYPE thematicfit.shared_feature AS (
    feature text, prototype_rank integer, filler_rank integer, contribution double precision
);

CREATE TYPE thematicfit.scored_filler AS (
    rank integer, filler text, score double precision, count double precision,
    frequency double precision
);

CREATE TYPE thematicfit.ranked_feature AS (rank integer, feature text, weight real);

-- A word as typed, looked up. `id` is NULL where the model does not have it.
CREATE TYPE thematicfit_store.found_word AS (
    id integer, lemma text, pos text, status text, frequency double precision, has_vector boolean
);

-- What to score against, checked and in ids. The prototype is made of `members` where they are
-- given, and otherwise of the first k fillers of `slot` (see found_slot).
CREATE TYPE thematicfit_store.request AS (
    model_id integer, measure text, k integer, n integer, setting integer, slot integer,
    members integer[]
);

-- A verb's role as typed, looked up. `id` is NULL where there is no prototype. A curated prototype
-- stands in as a slot under its own id, negated.
CREATE TYPE thematicfit_store.found_slot AS (
    id integer, setting integer, n_fillers integer, verb_lemma text, status text
);
