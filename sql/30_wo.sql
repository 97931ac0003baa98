-- Weighted overlap (Santus et al. 2017). The join has one row a shared feature: a score is the sum
-- of their contributions, and an explanation is the rows themselves.

INSERT INTO thematicfit_store.measures (name, uses_k, uses_n, uses_setting, description)
VALUES ('wo', true, true, true, 'Weighted overlap of the top n features of prototype and filler');


CREATE OR REPLACE FUNCTION thematicfit_store.overlap(
    model integer, setting integer, prototype integer[], words integer[], n integer
) RETURNS TABLE (
    word integer, feature integer, prototype_rank integer, filler_rank integer,
    contribution double precision
) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT filler.word, feature, proto.rank, filler.rank,
           2::double precision / (proto.rank + filler.rank)  -- 1 / the average of the two ranks
    FROM (
        -- The top n features of each word: a range of the rank index, unfolded.
        SELECT b.word,
               unnest(b.features[:n - b.first_rank + 1]) AS feature,
               generate_series(b.first_rank, least(b.first_rank + cardinality(b.features) - 1, n)) AS rank
        FROM thematicfit_store.word_features b
        WHERE b.model_id = model AND b.setting = overlap.setting AND b.word = ANY (words)
          AND b.first_rank <= n
    ) filler
    JOIN (
        SELECT unnest(prototype) AS feature, generate_series(1, cardinality(prototype)) AS rank
    ) proto USING (feature)
$$;

COMMENT ON FUNCTION thematicfit_store.overlap IS
    'Weighted overlap: the features in both a prototype (its top n, in rank order) and a word''s top n.';


CREATE OR REPLACE FUNCTION thematicfit_store.wo_scores(request thematicfit_store.request, words integer[])
RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    prototype integer[] := (thematicfit_store.prototype(request)).features;
BEGIN
    RETURN QUERY SELECT o.word, sum(o.contribution)
    FROM thematicfit_store.overlap(request.model_id, request.setting, prototype, words, request.n) o
    GROUP BY o.word;
END $$;

COMMENT ON FUNCTION thematicfit_store.wo_scores IS 'WO of some words with one prototype.';


CREATE OR REPLACE FUNCTION thematicfit_store.wo_explanation(request thematicfit_store.request, word integer)
RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    prototype integer[] := (thematicfit_store.prototype(request)).features;
    words integer[] := ARRAY[word];
BEGIN
    RETURN QUERY SELECT thematicfit_store.feature_label(request.model_id, o.feature),
                        o.prototype_rank, o.filler_rank, o.contribution
    FROM thematicfit_store.overlap(request.model_id, request.setting, prototype, words, request.n) o
    ORDER BY o.contribution DESC, o.feature;
END $$;

COMMENT ON FUNCTION thematicfit_store.wo_explanation IS 'The shared features behind one WO.';
