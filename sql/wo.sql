-- Weighted overlap (Santus et al. 2017): how well a noun fits the prototype of a verb's role.
-- Each of the two is a list of features, best first. Cut both to their top n, and then WO is
--
--     SELECT sum(1 / ((prototype.rank + noun.rank) / 2.0)) FROM prototype JOIN noun USING (feature)
--
-- Below, a list is an array of feature ids, in which the position is the rank.

-- The join: a row for each feature in the top n of both lists. A score is the sum of the
-- contributions, and an explanation is the rows themselves.
CREATE OR REPLACE FUNCTION thematicfit_store.overlap(a integer[], b integer[], n integer)
RETURNS TABLE (feature integer, a_rank integer, b_rank integer, contribution double precision)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT feature, ranked_a.rank, ranked_b.rank,
           2::double precision / (ranked_a.rank + ranked_b.rank)  -- 1 / the average of the two ranks
    FROM (
        SELECT generate_series(1, cardinality(a)) AS rank, unnest(a) AS feature LIMIT n
    ) ranked_a
    JOIN (
        SELECT generate_series(1, cardinality(b[:n])) AS rank, unnest(b[:n]) AS feature
    ) ranked_b USING (feature)
$$;


INSERT INTO thematicfit_store.measures (name, uses_k, uses_n, uses_setting, description)
VALUES ('wo', true, true, true, 'Weighted overlap of the top n features of prototype and filler');


-- Adding 16 rounds to a multiple of 2^-48. Such numbers add up exactly, so a WO is the same in any
-- order of rows.
CREATE OR REPLACE FUNCTION thematicfit_store.summable(contribution double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT contribution + 16 - 16
$$;


-- WO of one word with one prototype. It is faster than the join for many words, below.
CREATE OR REPLACE FUNCTION thematicfit_store.wo_score(request thematicfit_store.request, word integer)
RETURNS double precision LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    prototype integer[] := (thematicfit_store.prototype(request)).features;
    filler integer[] := (SELECT f.features FROM thematicfit_store.top_features(request, word) f);
BEGIN
    -- The first list is hashed, and a word's is usually shorter than a prototype's.
    RETURN (
        SELECT coalesce(sum(thematicfit_store.summable(o.contribution)), 0)
        FROM thematicfit_store.overlap(filler, prototype, request.n) o);
END $$;


-- WO of some words with one list of features, which is hashed once for them all.
CREATE OR REPLACE FUNCTION thematicfit_store.overlap_sums(
    request thematicfit_store.request, prototype integer[], words integer[]
) RETURNS TABLE (word integer, score double precision) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT w.id, (
        SELECT coalesce(sum(thematicfit_store.summable(o.contribution)), 0)
        FROM thematicfit_store.overlap(prototype, f.features, request.n) o
    ) FROM unnest(words) w (id), thematicfit_store.top_features(request, w.id) f
$$;


-- WO of some words with one prototype.
CREATE OR REPLACE FUNCTION thematicfit_store.wo_scores(request thematicfit_store.request, words integer[])
RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    prototype integer[];
BEGIN
    IF cardinality(words) = 1 THEN
        RETURN QUERY SELECT words[1], thematicfit_store.wo_score(request, words[1]);
        RETURN;
    END IF;
    prototype := (thematicfit_store.prototype(request)).features;
    RETURN QUERY SELECT * FROM thematicfit_store.overlap_sums(request, prototype, words);
END $$;


-- The features that a word shares with one list.
CREATE OR REPLACE FUNCTION thematicfit_store.overlap_rows(
    request thematicfit_store.request, prototype integer[], word integer
) RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    filler integer[] := (SELECT f.features FROM thematicfit_store.top_features(request, word) f);
BEGIN
    RETURN QUERY
    SELECT e.* FROM thematicfit_store.overlap(prototype, filler, request.n) o,
         thematicfit_store.feature_row(request.model_id, o.feature, o.a_rank, o.b_rank, o.contribution) e
    ORDER BY o.contribution DESC, o.feature;
END $$;


-- The shared features behind one WO.
CREATE OR REPLACE FUNCTION thematicfit_store.wo_explanation(request thematicfit_store.request, word integer)
RETURNS SETOF thematicfit.shared_feature LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT * FROM thematicfit_store.overlap_rows(request, (thematicfit_store.prototype(request)).features, word)
$$;
