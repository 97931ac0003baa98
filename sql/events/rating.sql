-- From the evidence for an event to its rating. Evidence is in log-odds, between 2.5 and 7: nouns
-- that have little to do with each other make an event unusual, but not unlikely.

CREATE OR REPLACE FUNCTION thematicfit_store.possible_rating(evidence double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 2.5 + 4.5 / (1 + exp(-evidence))
$$;


-- The inverse, for an argument's own rating. The ends are cut, so that they stay finite.
CREATE OR REPLACE FUNCTION thematicfit_store.own_evidence(rating double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT -ln(1 / least(greatest((rating - 2.5) / 4.5, 0.02), 0.998) - 1)
$$;


-- A knife is an odd thing to clean with, until it is a fish that is cleaned. A partner's evidence
-- multiplies the odds of a rating, but only as far as 3, where it no longer holds an event back.
CREATE OR REPLACE FUNCTION thematicfit_store.excused(rating double precision, evidence double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT greatest(rating, least(3, 1 + 6 * (rating - 1) / (rating - 1 + (7 - rating) * exp(-evidence))))
$$;


-- An argument under 2.5 holds its event just below its own rating. By 3 it has let go.
CREATE OR REPLACE FUNCTION thematicfit_store.event_rating(weakest double precision, evidence double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN weakest < 2.5 THEN 1 + (weakest - 1) * (0.8 + 0.2 / (1 + exp(-evidence)))
        WHEN weakest < 3 AND thematicfit_store.possible_rating(evidence) > weakest
            THEN weakest + (thematicfit_store.possible_rating(evidence) - weakest) * (weakest - 2.5) / 0.5
        ELSE thematicfit_store.possible_rating(evidence)
    END
$$;


-- A row for each event, in no order.
CREATE OR REPLACE FUNCTION thematicfit_store.rated_events(
    request thematicfit_store.request, events bigint[], verbs text[], roles text[], fillers text[]
) RETURNS SETOF thematicfit.rated_event LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    SELECT event, verb, rating,
           CASE WHEN (reading).verdict IS NOT NULL THEN thematicfit_store.verdict(rating, NOT has_nonsense) END,
           CASE WHEN has_unknown_role THEN 'unknown_role' WHEN n_rated = 0 THEN (reading).status
                WHEN n_rated < n_arguments THEN 'partial' ELSE 'ok' END,
           n_arguments, n_rated,
           CASE WHEN n_rated > 0 THEN item END, CASE WHEN n_rated > 0 THEN role END,
           CASE WHEN n_rated > 0 THEN filler END, CASE WHEN n_rated > 0 THEN (reading).filler_lemma END,
           (reading).rating,
           -- A pair is the reason where it gives the event another verdict than its weakest argument has.
           coalesce(CASE WHEN rating >= 5 AND (reading).rating < 5 OR rating >= 2.5 AND (reading).rating < 2.5
                             THEN best_pair
                         WHEN rating < 5 AND (reading).rating >= 5 THEN worst_pair END, (reading).reason)
    FROM (
        -- The first row is the weakest argument, or else the first that has a filler.
        SELECT DISTINCT ON (event) *,
               (count(*) FILTER (WHERE other_item IS NULL AND is_filled) OVER whole)::integer AS n_arguments,
               (count(in_context) OVER whole)::integer AS n_rated,
               bool_or((reading).status = 'unknown_role') OVER whole AS has_unknown_role,
               bool_or((reading).verdict = 'nonsense') OVER whole AS has_nonsense,
               (array_agg(pair_reason) FILTER (WHERE other_item IS NOT NULL AND evidence > 0) OVER whole)[1] AS best_pair,
               last_value(pair_reason) OVER whole AS worst_pair
        FROM thematicfit_store.event_parts(request, events, verbs, roles, fillers)
        WINDOW whole AS (PARTITION BY event ORDER BY (terms).total DESC NULLS FIRST, item, other_item
                         ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
        ORDER BY event, in_context, other_item NULLS FIRST, NOT is_filled, item
    ) weakest;
END $$;
