-- One word against all others.

CREATE OR REPLACE FUNCTION thematicfit_store.sums_with_all(
    request thematicfit_store.request, x thematicfit_store.word_totals
) RETURNS TABLE (word integer, terms double precision, n_shared bigint)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    totals double precision[];  -- word ids run from 0 without a gap, so this stands in for a join
BEGIN
    IF request.measure = 'wo' THEN
        request.members := ARRAY[x.word];
        RETURN QUERY SELECT s.word, s.score, 0::bigint FROM thematicfit_store.scores_in_parallel(
            request, ARRAY(
                SELECT t.word FROM thematicfit_store.word_totals t
                WHERE t.model_id = request.model_id AND t.setting = request.setting AND t.n_features > 0)) s;
        RETURN;
    ELSIF request.measure = 'skew' THEN
        totals := ARRAY(
            SELECT t.total FROM thematicfit_store.word_totals t
            WHERE t.model_id = request.model_id AND t.setting = request.setting ORDER BY t.word);
    END IF;
    -- Planned for this call, so that the measure is chosen once and not for every weight.
    RETURN QUERY EXECUTE $query$
        SELECT word, sum(thematicfit_store.shared_term($3, x, y, ($2).total, $4[word + 1])), count(*)
        FROM (
            SELECT own.weight::double precision AS x, unnest(b.words) AS word, unnest(b.weights) AS y
            FROM thematicfit_store.vector($1, ($2).word) own, LATERAL (
                SELECT * FROM thematicfit_store.feature_words b
                WHERE b.model_id = ($1).model_id AND b.feature = own.feature OFFSET 0
            ) b
        ) shared
        GROUP BY word
    $query$ USING request, x, request.measure, totals;
END $$;

COMMENT ON FUNCTION thematicfit_store.sums_with_all IS
    'A measure''s sum over shared features, for every word that shares one with x. Except for WO, '
    'it reads only those features'' weights.';


CREATE OR REPLACE FUNCTION thematicfit.neighbours(
    word text, top integer DEFAULT 20, model text DEFAULT NULL, measure text DEFAULT 'cosine',
    n integer DEFAULT 2000, setting text DEFAULT 'all'
) RETURNS SETOF thematicfit.neighbour LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
#variable_conflict use_column
DECLARE
    request thematicfit_store.request := thematicfit_store.new_comparison(model, measure, n, setting);
    x thematicfit_store.word_totals := thematicfit_store.totals(
        request, thematicfit_store.vector_id(request, word));
    direction integer := (
        SELECT CASE WHEN m.is_distance THEN 1 ELSE -1 END
        FROM thematicfit.similarity_measures m WHERE m.name = request.measure);
BEGIN
    IF top < 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'top cannot be negative. NULL gives all words.';
    ELSIF x.word IS NULL THEN
        RETURN;
    END IF;
    RETURN QUERY
    WITH scored AS MATERIALIZED (
        -- A word that shares nothing has no sum, and still a score. FULL JOIN is never a nested loop.
        SELECT y.word, thematicfit_store.completed(
                   request.measure, coalesce(s.terms, 0), coalesce(s.n_shared, 0), x, y.totals) AS score
        FROM (
            SELECT t.word, t AS totals FROM thematicfit_store.word_totals t
            WHERE t.model_id = request.model_id AND t.setting = request.setting AND t.n_features > 0
        ) y
        FULL JOIN thematicfit_store.sums_with_all(request, x) s USING (word)
    ), best AS (
        SELECT s.word, s.score, direction * s.score AS distance FROM scored s
        WHERE s.word <> x.word ORDER BY 3, 1 LIMIT top
    )
    SELECT (row_number() OVER (ORDER BY best.distance, best.word))::integer,
           w.lemma COLLATE "default", best.score, w.pos COLLATE "default", w.frequency
    FROM best, LATERAL (
        SELECT * FROM thematicfit_store.words w
        WHERE w.model_id = request.model_id AND w.id = best.word LIMIT 1
    ) w
    ORDER BY 1;
END $$;

COMMENT ON FUNCTION thematicfit.neighbours IS
    'The words closest to one, of any part of speech, closest first; all others if top is NULL. '
    'score is similarity(word, neighbour).';
