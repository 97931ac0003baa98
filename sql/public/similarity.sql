-- Comparing words with one another.

CREATE OR REPLACE VIEW thematicfit.similarity_measures (name, is_distance, description) AS
VALUES ('cosine', false, 'Cosine of the angle between the vectors'),
       ('euclidean', true, 'Length of their difference'),
       ('l1', true, 'Sum of their absolute differences'),
       ('jaccard', false, 'Sum of the smaller weights over sum of the larger'),
       ('kl', true, 'Kullback-Leibler divergence KL(a || b); Infinity if b lacks a feature of a'),
       ('skew', true, 'Skew divergence KL(a || 0.99 b + 0.01 a)'),
       ('wo', false, 'Weighted overlap of the top n features (APSyn)');

COMMENT ON VIEW thematicfit.similarity_measures IS
    'The measures between two words. A distance is smaller for closer words, the others larger.';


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

    -- Each distinct word is looked up once and each distinct pair compared once.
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
    PERFORM thematicfit_store.check_top(top, 'words');
    IF x.word IS NULL THEN
        RETURN;
    END IF;
    RETURN QUERY
    WITH scored AS MATERIALIZED (
        -- A word that shares nothing has no sum, and still a score.
        SELECT y.word, thematicfit_store.completed(
                   request.measure, coalesce(s.terms, 0), coalesce(s.n_shared, 0), x, y.totals) AS score
        FROM (
            SELECT t.word, t AS totals FROM thematicfit_store.word_totals t
            WHERE t.model_id = request.model_id AND t.setting = request.setting AND t.n_features > 0
        ) y
        FULL JOIN thematicfit_store.sums_with_all(request, x) s USING (word)
    ), best AS (
        SELECT s.word, s.score, direction * s.score AS distance FROM scored s
        WHERE s.word <> x.word
          AND s.word NOT IN (SELECT h.id FROM thematicfit_store.hidden_words(request.model_id) h)
        ORDER BY 3, 1 LIMIT top
    )
    SELECT (row_number() OVER (ORDER BY best.distance, best.word))::integer,
           w.lemma COLLATE "default", best.score, w.pos COLLATE "default", w.frequency
    FROM best, LATERAL (
        SELECT * FROM thematicfit_store.words w WHERE w.model_id = request.model_id AND w.id = best.word LIMIT 1
    ) w
    ORDER BY 1;
END $$;

COMMENT ON FUNCTION thematicfit.neighbours IS
    'The words closest to one, of any part of speech, closest first; all others if top is NULL. '
    'score is the similarity of the word and the neighbour in its part of speech, as in spoon-n.';
