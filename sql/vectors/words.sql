-- Reading a model's words and their vectors, which are stored as blocks of consecutive ranks.

-- A word's lemma, by its id.
CREATE OR REPLACE FUNCTION thematicfit_store.lemma_of(model integer, word integer)
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN coalesce(
        (SELECT w.lemma FROM thematicfit_store.words w WHERE w.model_id = model AND w.id = word),
        (SELECT w.lemma FROM thematicfit_store.rated_words w WHERE w.model_id = model AND w.id = word));
END $$;


-- A feature's label, such as obj-1:slice-v.
CREATE OR REPLACE FUNCTION thematicfit_store.feature_label(model integer, feature integer)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT f.label FROM thematicfit_store.features f WHERE f.model_id = model AND f.id = feature
$$;


-- Joins blocks of ranks into one array, in which the position is the rank.
CREATE OR REPLACE AGGREGATE thematicfit_store.end_to_end(anycompatiblearray) (
    SFUNC = array_cat, STYPE = anycompatiblearray, PARALLEL = SAFE
);


-- A block of consecutive ranks, one row a feature.
CREATE OR REPLACE FUNCTION thematicfit_store.unfold(first_rank integer, features integer[], weights real[])
RETURNS TABLE (rank integer, feature integer, weight real) LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT generate_series(first_rank, first_rank + cardinality(features) - 1),
           unnest(features), unnest(weights)
$$;


-- A word's features in rank order, to rank n or a little past it: one range of the rank index.
CREATE OR REPLACE FUNCTION thematicfit_store.top_features(request thematicfit_store.request, word integer)
RETURNS TABLE (features integer[]) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT thematicfit_store.end_to_end(blocks.features) FROM (
        SELECT b.features FROM thematicfit_store.word_features b
        WHERE b.model_id = request.model_id AND b.setting = request.setting
          AND b.word = top_features.word AND b.first_rank <= request.n
        ORDER BY b.first_rank
    ) blocks
$$;


-- A word's whole vector in the request's setting.
CREATE OR REPLACE FUNCTION thematicfit_store.vector(request thematicfit_store.request, word integer)
RETURNS TABLE (feature integer, weight real) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT unnest(b.features), unnest(b.weights) FROM thematicfit_store.word_features b
    WHERE b.model_id = request.model_id AND b.setting = request.setting AND b.word = vector.word
$$;


-- Some words' vectors over their lengths, one row a feature.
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


-- The sum of some words' vectors, unranked.
CREATE OR REPLACE FUNCTION thematicfit_store.summed(model integer, setting integer, words integer[])
RETURNS TABLE (feature integer, weight real) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    -- sum(real) would round after every addition.
    SELECT cell.feature, sum(cell.weight::double precision)::real
    FROM (
        SELECT unnest(b.features) AS feature, unnest(b.weights) AS weight
        FROM thematicfit_store.word_features b
        WHERE b.model_id = model AND b.setting = summed.setting AND b.word = ANY (words)
    ) cell
    GROUP BY cell.feature
$$;
