-- WO for several n in one pass: the join runs at the largest, and each smaller n is a filter on it.

CREATE OR REPLACE FUNCTION thematicfit_store.scores_by_n(
    request thematicfit_store.request, words integer[], ns integer[], with_cosine boolean
) RETURNS TABLE (word integer, n integer, score double precision)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    whole thematicfit_store.request;
    proto record;
    prototype integer[];
BEGIN
    -- Summing prototypes is most of the work, and cosine's is the one that WO needs in `all`.
    IF with_cosine THEN
        whole := thematicfit_store.whole(request);
        proto := thematicfit_store.prototype(whole);
        RETURN QUERY SELECT p.word, 0, sum(p.contribution)
        FROM thematicfit_store.products(whole.model_id, whole.setting, proto.features, proto.weights, words) p
        GROUP BY p.word;
    END IF;
    IF whole.setting = request.setting THEN
        prototype := (proto.features)[:request.n];
    ELSE
        prototype := (thematicfit_store.prototype(request)).features;
    END IF;

    RETURN QUERY
    SELECT w.id, cut, sum(bands.contribution) FILTER (WHERE bands.first_n <= cut)
    FROM unnest(words) w (id), thematicfit_store.top_features(request, w.id) f, LATERAL (
        -- A shared feature counts from the first n that reaches both of its ranks.
        SELECT ns[1 + width_bucket(greatest(o.a_rank, o.b_rank) - 1, ns)] AS first_n,
               sum(thematicfit_store.summable(o.contribution)) AS contribution
        FROM thematicfit_store.overlap(prototype, f.features, request.n) o
        GROUP BY 1
    ) bands, unnest(ns) AS cut
    GROUP BY w.id, cut;
END $$;

COMMENT ON FUNCTION thematicfit_store.scores_by_n IS
    'WO of words with one prototype at each of the ascending ns, and cosine as n = 0. Where no '
    'feature is shared the score is NULL or has no row.';


CREATE OR REPLACE FUNCTION thematicfit.fit_by_n(
    verbs text[], roles text[], fillers text[], ns integer[], model text DEFAULT NULL,
    k integer DEFAULT 50, setting text DEFAULT NULL, with_cosine boolean DEFAULT false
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
            words, cuts, with_cosine) s
    )
    SELECT item, nullif(n, 0), CASE WHEN status IN ('ok', 'ambiguous') THEN coalesce(score, 0) END,
           status
    FROM (SELECT *, unnest(CASE WHEN with_cosine THEN cuts || 0 ELSE cuts END) AS n FROM items) wanted
    FULL JOIN scores USING (slot, word, n)
    ORDER BY 1, 2;
END $$;

COMMENT ON FUNCTION thematicfit.fit_by_n IS
    'WO of many items at each of several n, for little more than the cost of the largest. '
    'with_cosine adds each item''s cosine, as a row whose n is NULL.';
