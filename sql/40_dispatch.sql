-- From a request's measure to its join. A new measure adds a branch to both functions.

CREATE OR REPLACE FUNCTION thematicfit_store.scores(request thematicfit_store.request, words integer[])
RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    features integer[];
    weights real[];
BEGIN
    CASE request.measure
    WHEN 'wo' THEN
        features := (thematicfit_store.prototype(request)).features;
        RETURN QUERY SELECT o.word, sum(o.contribution)
        FROM thematicfit_store.overlap(request.model_id, request.setting, features, words, request.n) o
        GROUP BY o.word;
    WHEN 'cosine' THEN
        request := thematicfit_store.whole(request);
        SELECT * INTO features, weights FROM thematicfit_store.prototype(request);
        RETURN QUERY SELECT p.word, sum(p.contribution)
        FROM thematicfit_store.products(request.model_id, request.setting, features, weights, words) p
        GROUP BY p.word;
    END CASE;
END $$;

COMMENT ON FUNCTION thematicfit_store.scores IS
    'Scores words against one prototype. A word that shares no feature has no row: its score is 0.';


CREATE OR REPLACE FUNCTION thematicfit_store.explanation(request thematicfit_store.request, word integer)
RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    words integer[] := ARRAY[word];
    features integer[];
    weights real[];
BEGIN
    CASE request.measure
    WHEN 'wo' THEN
        features := (thematicfit_store.prototype(request)).features;
        RETURN QUERY SELECT thematicfit_store.feature_label(request.model_id, o.feature),
                            o.prototype_rank, o.filler_rank, o.contribution
        FROM thematicfit_store.overlap(request.model_id, request.setting, features, words, request.n) o
        ORDER BY o.contribution DESC, o.feature;
    WHEN 'cosine' THEN
        request := thematicfit_store.whole(request);
        SELECT * INTO features, weights FROM thematicfit_store.prototype(request);
        RETURN QUERY SELECT thematicfit_store.feature_label(request.model_id, p.feature),
                            p.prototype_rank, p.filler_rank, p.contribution
        FROM thematicfit_store.products(request.model_id, request.setting, features, weights, words) p
        ORDER BY p.contribution DESC, p.feature;
    END CASE;
END $$;

COMMENT ON FUNCTION thematicfit_store.explanation IS 'The rows behind one score, largest first.';
