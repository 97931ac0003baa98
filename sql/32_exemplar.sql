-- The exemplar model (Erk 2007): a noun's mean cosine with the fillers that were seen, each
-- weighted by how often it was.

INSERT INTO thematicfit_store.measures (name, uses_k, uses_n, uses_setting, description)
VALUES ('exemplar', true, false, false, 'Mean cosine with the k best fillers, weighted by their counts');


CREATE OR REPLACE FUNCTION thematicfit_store.unit_cells(model integer, setting integer, words integer[])
RETURNS TABLE (word integer, feature integer, weight double precision)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT cell.word, cell.feature, cell.weight / cell.norm
    FROM (
        SELECT b.word, unnest(b.features) AS feature, unnest(b.weights) AS weight,
               (SELECT w.norm FROM thematicfit_store.words w
                WHERE w.model_id = model AND w.id = b.word) AS norm
        FROM thematicfit_store.word_features b
        WHERE b.model_id = model AND b.setting = unit_cells.setting AND b.word = ANY (words)
    ) cell
$$;

COMMENT ON FUNCTION thematicfit_store.unit_cells IS 'Some words'' vectors over their lengths, one row a feature.';


CREATE OR REPLACE FUNCTION thematicfit_store.exemplars(request thematicfit_store.request)
RETURNS TABLE (word integer, rank integer, share double precision)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    members integer[] := thematicfit_store.members(request);
    counts double precision[];
BEGIN
    IF request.members IS NULL THEN
        SELECT array_agg(seen.count ORDER BY b.first_rank, seen.place) INTO counts
        FROM thematicfit_store.filler_rankings b, unnest(b.counts) WITH ORDINALITY AS seen (count, place)
        WHERE b.model_id = request.model_id AND b.slot = request.slot AND b.first_rank <= request.k;
    END IF;
    -- Fillers that were chosen, not counted, weigh alike.
    RETURN QUERY
    SELECT m.word, m.rank::integer, coalesce(m.count, 1) / sum(coalesce(m.count, 1)) OVER ()
    FROM unnest(members, counts[:cardinality(members)]) WITH ORDINALITY AS m (word, count, rank);
END $$;

COMMENT ON FUNCTION thematicfit_store.exemplars IS 'A prototype''s fillers, each with its share of their counts.';


CREATE OR REPLACE FUNCTION thematicfit_store.exemplar_scores(request thematicfit_store.request, words integer[])
RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    setting integer := thematicfit_store.setting_id(request.model_id, 'all');
BEGIN
    -- A mean of cosines is one dot product with the mean of the unit vectors.
    RETURN QUERY
    WITH centre AS (
        SELECT cell.feature, sum(e.share * cell.weight) AS weight
        FROM thematicfit_store.exemplars(request) e, LATERAL (
            SELECT * FROM thematicfit_store.unit_cells(request.model_id, setting, ARRAY[e.word]) OFFSET 0
        ) cell
        GROUP BY cell.feature
    )
    SELECT cell.word, sum(cell.weight * centre.weight)
    FROM thematicfit_store.unit_cells(request.model_id, setting, words) cell
    JOIN centre USING (feature)
    GROUP BY cell.word;
END $$;

COMMENT ON FUNCTION thematicfit_store.exemplar_scores IS 'The weighted mean cosine of some words with a slot''s fillers.';


CREATE OR REPLACE FUNCTION thematicfit_store.filler_cosines(
    request thematicfit_store.request, noun integer, fillers integer[]
) RETURNS TABLE (word integer, lemma text, norm double precision, cosine double precision, nearness integer)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    request.members := ARRAY[noun];
    RETURN QUERY
    SELECT c.word, w.lemma COLLATE "default", w.norm, c.score,
           (row_number() OVER (ORDER BY c.score DESC, c.word))::integer
    FROM thematicfit_store.cosine_scores(request, fillers) c, LATERAL (
        SELECT * FROM thematicfit_store.words w
        WHERE w.model_id = request.model_id AND w.id = c.word LIMIT 1
    ) w;
END $$;

COMMENT ON FUNCTION thematicfit_store.filler_cosines IS
    'The fillers that share a feature with a noun, with their cosine and their rank by it.';


CREATE OR REPLACE FUNCTION thematicfit_store.exemplar_explanation(request thematicfit_store.request, word integer)
RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    noun integer := word;
BEGIN
    RETURN QUERY
    SELECT near.lemma, e.rank, near.nearness, e.share * near.cosine
    FROM thematicfit_store.filler_cosines(request, noun, thematicfit_store.members(request)) near
    JOIN thematicfit_store.exemplars(request) e ON e.word = near.word
    ORDER BY 4 DESC, 2;
END $$;

COMMENT ON FUNCTION thematicfit_store.exemplar_explanation IS 'Each filler''s part of one weighted mean.';
