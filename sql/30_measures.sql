-- The measures. Each is a join of a prototype with word vectors, one row a shared feature. A score
-- is the sum of its rows' contributions, and an explanation is the rows themselves.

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


CREATE OR REPLACE FUNCTION thematicfit_store.products(
    model integer, setting integer, prototype integer[], weights real[], words integer[]
) RETURNS TABLE (
    word integer, feature integer, prototype_rank integer, filler_rank integer,
    contribution double precision
) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT filler.word, feature, proto.rank, filler.rank,
           proto.weight::double precision * filler.weight / filler.norm
               / (SELECT sqrt(sum(w::double precision * w)) FROM unnest(weights) w)
    FROM (
        SELECT b.word, unnest(b.features) AS feature, unnest(b.weights) AS weight,
               generate_series(b.first_rank, b.first_rank + cardinality(b.features) - 1) AS rank,
               (SELECT w.norm FROM thematicfit_store.words w
                WHERE w.model_id = model AND w.id = b.word) AS norm
        FROM thematicfit_store.word_features b
        WHERE b.model_id = model AND b.setting = products.setting AND b.word = ANY (words)
    ) filler
    JOIN (
        SELECT unnest(prototype) AS feature, unnest(weights) AS weight,
               generate_series(1, cardinality(prototype)) AS rank
    ) proto USING (feature)
$$;

COMMENT ON FUNCTION thematicfit_store.products IS
    'Cosine: the terms of the dot product of a prototype and whole word vectors, over their lengths.';


CREATE OR REPLACE FUNCTION thematicfit_store.whole(request thematicfit_store.request)
RETURNS thematicfit_store.request LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    request.setting := thematicfit_store.setting_id(request.model_id, 'all');
    request.n := 2147483647;
    RETURN request;
END $$;

COMMENT ON FUNCTION thematicfit_store.whole IS 'The same request over every feature, to any rank.';
