-- WO for several n in one pass: the join runs at the largest, and each smaller n is a filter on it.

CREATE OR REPLACE FUNCTION thematicfit_store.scores_by_n(
    request thematicfit_store.request, words integer[], ns integer[]
) RETURNS TABLE (word integer, n integer, score double precision)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    features integer[] := (thematicfit_store.prototype(request)).features;
BEGIN
    RETURN QUERY
    SELECT o.word, o.n,
           sum(o.contribution) FILTER (WHERE o.prototype_rank <= o.n AND o.filler_rank <= o.n)
    FROM (
        SELECT *, unnest(ns) AS n
        FROM thematicfit_store.overlap(request.model_id, request.setting, features, words, request.n)
    ) o
    GROUP BY o.word, o.n;
END $$;

COMMENT ON FUNCTION thematicfit_store.scores_by_n IS
    'WO of words against one prototype at each n. Where no feature is shared it is NULL or absent.';


CREATE OR REPLACE FUNCTION thematicfit.fit_by_n(
    verbs text[], roles text[], fillers text[], ns integer[], model text DEFAULT NULL,
    k integer DEFAULT 50, setting text DEFAULT NULL
) RETURNS SETOF thematicfit.scored_at_n LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
#variable_conflict use_column
DECLARE
    cuts integer[] := ARRAY(SELECT DISTINCT unnest(ns) ORDER BY 1);
    request thematicfit_store.request;
BEGIN
    -- Checks the smallest n, then the largest, which is NULL if any is.
    PERFORM thematicfit_store.new_request(model, 'wo', k, cuts[1], setting);
    request := thematicfit_store.new_request(model, 'wo', k, cuts[cardinality(cuts)], setting);
    RETURN QUERY
    WITH items AS (
        SELECT * FROM thematicfit_store.find_items(request, verbs, roles, fillers)
    ), batches AS (
        SELECT slot, setting, array_agg(DISTINCT word) AS words
        FROM items WHERE slot IS NOT NULL AND word IS NOT NULL
        GROUP BY slot, setting
    ), scores AS MATERIALIZED (
        SELECT slot, s.word, s.n, s.score
        FROM batches, thematicfit_store.scores_by_n(
            ROW(request.model_id, request.measure, request.k, request.n, setting, slot, NULL),
            words, cuts) s
    )
    SELECT item, n, CASE WHEN status IN ('ok', 'ambiguous') THEN coalesce(score, 0) END, status
    FROM (SELECT *, unnest(cuts) AS n FROM items) wanted
    FULL JOIN scores USING (slot, word, n)
    ORDER BY item, n;
END $$;

COMMENT ON FUNCTION thematicfit.fit_by_n IS
    'WO of many items at each of several n, for little more than the cost of the largest.';
