-- One word against another. For WO the first word stands in as a prototype of one member.

CREATE OR REPLACE FUNCTION thematicfit_store.compare(request thematicfit_store.request, a integer, b integer)
RETURNS double precision LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    x thematicfit_store.word_totals;
    y thematicfit_store.word_totals;
    terms double precision;
    n_shared bigint;
BEGIN
    IF request.measure = 'wo' THEN
        request.members := ARRAY[a];
        RETURN thematicfit_store.wo_score(request, b);
    END IF;
    x := thematicfit_store.totals(request, a);
    y := thematicfit_store.totals(request, b);
    SELECT coalesce(sum(
               thematicfit_store.shared_term(request.measure, u.weight, v.weight, x.total, y.total)), 0),
           count(*)
    INTO terms, n_shared
    FROM thematicfit_store.vector(request, a) u JOIN thematicfit_store.vector(request, b) v USING (feature);
    RETURN thematicfit_store.completed(request.measure, terms, n_shared, x, y);
END $$;

COMMENT ON FUNCTION thematicfit_store.compare IS 'The request''s measure for two words that have vectors.';


CREATE OR REPLACE FUNCTION thematicfit.similarity(
    a text, b text, model text DEFAULT NULL, measure text DEFAULT 'cosine', n integer DEFAULT 2000,
    setting text DEFAULT 'all'
) RETURNS double precision LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.new_comparison(model, measure, n, setting);
BEGIN
    RETURN thematicfit_store.compare(
        request, thematicfit_store.vector_id(request, a), thematicfit_store.vector_id(request, b));
END $$;

COMMENT ON FUNCTION thematicfit.similarity IS
    'How alike two words are, or how far apart: see similarity_measures. n is for WO only. A word '
    'without a suffix (-n, -v, -j, -r) takes its most frequent part of speech. NULL where a word '
    'has no vector; similarity_many says why.';


CREATE OR REPLACE FUNCTION thematicfit.similarity_many(
    firsts text[], seconds text[], model text DEFAULT NULL, measure text DEFAULT 'cosine',
    n integer DEFAULT 2000, setting text DEFAULT 'all'
) RETURNS SETOF thematicfit.compared_pair LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.new_comparison(model, measure, n, setting);
BEGIN
    IF cardinality(firsts) IS DISTINCT FROM cardinality(seconds) THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'The arrays must be equally long, but there are %s first words and %s second words.',
            coalesce(cardinality(firsts), 0), coalesce(cardinality(seconds), 0));
    END IF;

    -- Each distinct word is looked up once and each distinct pair compared once. FULL JOIN keeps
    -- the planner from a nested loop, as in fit_many. With IS NOT NULL it would become a left join.
    RETURN QUERY
    WITH items AS (
        SELECT i.*, coalesce(i.a, '') COLLATE "C" AS a_key, coalesce(i.b, '') COLLATE "C" AS b_key
        FROM unnest(firsts, seconds) WITH ORDINALITY AS i (a, b, item)
    ), words AS MATERIALIZED (
        SELECT key, thematicfit_store.find_any_word(request, key) AS found
        FROM (SELECT a_key FROM items UNION SELECT b_key FROM items) typed (key)
    ), pairs AS MATERIALIZED (
        SELECT p.a_key, p.b_key, u.found AS x, v.found AS y,
               CASE WHEN (u.found).has_vector AND (v.found).has_vector
                    THEN thematicfit_store.compare(request, (u.found).id, (v.found).id) END AS score
        FROM (SELECT DISTINCT a_key, b_key FROM items) p
        FULL JOIN words u ON u.key = p.a_key
        FULL JOIN words v ON v.key = p.b_key
        WHERE num_nonnulls(p.a_key) = 1
    )
    SELECT item::integer, a, b, score,
           CASE WHEN (x).status = 'ok' OR ((x).has_vector AND (y).status <> 'ok')
                THEN (y).status ELSE (x).status END,
           (x).lemma, (x).pos, (x).status, (x).frequency, (y).lemma, (y).pos, (y).status, (y).frequency
    FROM items FULL JOIN pairs USING (a_key, b_key)
    ORDER BY item;
END $$;

COMMENT ON FUNCTION thematicfit.similarity_many IS
    'similarity for many pairs at once, with how each word was read and a status for each NULL.';
