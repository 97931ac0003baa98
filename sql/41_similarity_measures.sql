-- Measures between two word vectors x and y (after Lee 1999). Each is a sum over only the features
-- that both words have, completed from the totals of either word.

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


CREATE OR REPLACE FUNCTION thematicfit_store.new_comparison(
    model text, measure text, n integer, setting text
) RETURNS thematicfit_store.request LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    request thematicfit_store.request;
BEGIN
    request.model_id := thematicfit_store.model_id(model);
    request.measure := replace(thematicfit_store.clean(measure), 'apsyn', 'wo');
    request.setting := thematicfit_store.setting_id(request.model_id, coalesce(setting, 'all'));
    request.n := n;
    IF NOT EXISTS (SELECT FROM thematicfit.similarity_measures m WHERE m.name = request.measure) THEN
        PERFORM thematicfit_store.reject(
            'measure', measure, ARRAY(SELECT m.name FROM thematicfit.similarity_measures m));
    ELSIF (n >= 1) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = format('n must be 1 or more, but is %L.', n);
    ELSIF NOT EXISTS (SELECT FROM thematicfit_store.word_totals t WHERE t.model_id = request.model_id) THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE =
            'This model lacks the tables for comparing words. Build it again with --replace.';
    END IF;
    RETURN request;
END $$;

COMMENT ON FUNCTION thematicfit_store.new_comparison IS 'Checks the options of a comparison of words.';


CREATE OR REPLACE FUNCTION thematicfit_store.shared_term(
    measure text, x double precision, y double precision,
    x_total double precision, y_total double precision
) RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN measure IN ('cosine', 'euclidean') THEN x * y
        WHEN measure IN ('l1', 'jaccard') THEN least(x, y)
        WHEN measure = 'kl' THEN x * ln(x / y)
        -- With p and q the weights over their totals, ln(p / (0.99 q + 0.01 p)) is ln(100) less this
        -- logarithm, which is 0 where q is.
        WHEN measure = 'skew' THEN x * ln(1 + 99 * x_total * y / (y_total * x))
    END
$$;

COMMENT ON FUNCTION thematicfit_store.shared_term IS 'What one shared feature adds to a measure''s sum.';


CREATE OR REPLACE FUNCTION thematicfit_store.minus(a double precision, b double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN a - b > 1e-13 * abs(a) THEN a - b ELSE 0 END
$$;

COMMENT ON FUNCTION thematicfit_store.minus IS
    'a - b, but 0 for what is only the rounding of two sums, so that equal vectors are 0 apart.';


CREATE OR REPLACE FUNCTION thematicfit_store.completed(
    measure text, terms double precision, n_shared bigint,
    x thematicfit_store.word_totals, y thematicfit_store.word_totals
) RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE measure
        WHEN 'cosine' THEN least(terms / sqrt(x.squares * y.squares), 1)
        WHEN 'euclidean' THEN sqrt(thematicfit_store.minus(x.squares + y.squares, 2 * terms))
        WHEN 'l1' THEN thematicfit_store.minus(x.total + y.total, 2 * terms)
        WHEN 'jaccard' THEN least(terms / (x.total + y.total - terms), 1)
        WHEN 'kl' THEN CASE
            WHEN n_shared < x.n_features THEN 'Infinity'
            ELSE thematicfit_store.minus(terms / x.total, ln(x.total / y.total))
        END
        WHEN 'skew' THEN thematicfit_store.minus(ln(100::double precision), terms / x.total)
        WHEN 'wo' THEN terms
    END
$$;

COMMENT ON FUNCTION thematicfit_store.completed IS 'A measure, from its sum over the shared features.';


CREATE OR REPLACE FUNCTION thematicfit_store.vector(request thematicfit_store.request, word integer)
RETURNS TABLE (feature integer, weight real) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT unnest(b.features), unnest(b.weights) FROM thematicfit_store.word_features b
    WHERE b.model_id = request.model_id AND b.setting = request.setting AND b.word = vector.word
$$;

COMMENT ON FUNCTION thematicfit_store.vector IS 'A word''s whole vector in the request''s setting.';


CREATE OR REPLACE FUNCTION thematicfit_store.totals(request thematicfit_store.request, word integer)
RETURNS thematicfit_store.word_totals LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN (
        SELECT t FROM thematicfit_store.word_totals t
        WHERE t.model_id = request.model_id AND t.setting = request.setting AND t.word = totals.word);
END $$;

COMMENT ON FUNCTION thematicfit_store.totals IS 'A word''s totals in the request''s setting.';
