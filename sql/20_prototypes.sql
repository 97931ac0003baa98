-- Prototypes: read where the build stored them, and otherwise summed on demand. Nothing is written.

CREATE OR REPLACE AGGREGATE thematicfit_store.end_to_end(anycompatiblearray) (
    SFUNC = array_cat, STYPE = anycompatiblearray, PARALLEL = SAFE
);

COMMENT ON AGGREGATE thematicfit_store.end_to_end(anycompatiblearray) IS
    'Joins blocks of ranks into one array, in which the position is the rank.';


CREATE OR REPLACE FUNCTION thematicfit_store.members(request thematicfit_store.request)
RETURNS integer[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF request.members IS NULL AND request.slot < 0 THEN
        RETURN thematicfit_store.curated_members(request.model_id, -request.slot);
    END IF;
    RETURN coalesce(request.members, ARRAY(
        SELECT seen.filler
        FROM (
            SELECT b.first_rank, unnest(b.fillers) AS filler, unnest(b.plmis) AS plmi
            FROM thematicfit_store.filler_rankings b
            WHERE b.model_id = request.model_id AND b.slot = request.slot
              AND b.first_rank <= request.k
        ) seen
        WHERE seen.plmi > 0
        ORDER BY seen.plmi DESC, seen.filler
        LIMIT request.k
    ));
END $$;

COMMENT ON FUNCTION thematicfit_store.members IS 'The nouns whose vectors a prototype sums, best first.';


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

COMMENT ON FUNCTION thematicfit_store.summed IS 'The sum of some words'' vectors, unranked.';


CREATE OR REPLACE FUNCTION thematicfit_store.prototype(
    request thematicfit_store.request, OUT features integer[], OUT weights real[]
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    members integer[];
BEGIN
    SELECT thematicfit_store.end_to_end(blocks.features), thematicfit_store.end_to_end(blocks.weights)
    INTO features, weights
    FROM (
        SELECT b.features, b.weights FROM thematicfit_store.prototype_features b
        WHERE b.model_id = request.model_id AND b.slot = request.slot AND b.k = request.k
          AND b.setting = request.setting AND b.first_rank <= request.n AND request.members IS NULL
        ORDER BY b.first_rank
    ) blocks;
    IF cardinality(features) = request.n THEN
        RETURN;
    ELSIF cardinality(features) > request.n THEN
        features := features[:request.n];
        weights := weights[:request.n];
        RETURN;
    ELSIF cardinality(features) < (
        SELECT m.stored_n FROM thematicfit_store.models m WHERE m.id = request.model_id
    ) THEN
        RETURN;  -- it is short, not cut short
    END IF;

    members := thematicfit_store.members(request);
    SELECT coalesce(array_agg(top.feature), '{}'), coalesce(array_agg(top.weight), '{}')
    INTO features, weights
    FROM (
        SELECT * FROM thematicfit_store.summed(request.model_id, request.setting, members) s
        ORDER BY s.weight DESC, s.feature
        LIMIT request.n
    ) top;
END $$;

COMMENT ON FUNCTION thematicfit_store.prototype IS
    'The top n features of a prototype and their weights. The position in the arrays is the rank.';


CREATE OR REPLACE FUNCTION thematicfit_store.feature_label(model integer, feature integer)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT f.label FROM thematicfit_store.features f WHERE f.model_id = model AND f.id = feature
$$;

COMMENT ON FUNCTION thematicfit_store.feature_label IS 'A feature''s label, such as obj-1:slice-v.';


CREATE OR REPLACE FUNCTION thematicfit_store.labelled_prototype(request thematicfit_store.request)
RETURNS SETOF thematicfit.ranked_feature LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT f.rank::integer, thematicfit_store.feature_label(request.model_id, f.feature), f.weight
    FROM thematicfit_store.prototype(request) p,
         unnest(p.features, p.weights) WITH ORDINALITY AS f (feature, weight, rank)
    ORDER BY f.rank
$$;

COMMENT ON FUNCTION thematicfit_store.labelled_prototype IS 'A prototype, one row a feature.';


CREATE OR REPLACE FUNCTION thematicfit.slot_prototype(
    verb text, role text, model text DEFAULT NULL, k integer DEFAULT 50, n integer DEFAULT 2000,
    setting text DEFAULT NULL
) RETURNS SETOF thematicfit.ranked_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, 'wo', k, n, setting), verb, role);
BEGIN
    RETURN QUERY SELECT * FROM thematicfit_store.labelled_prototype(request);
END $$;

COMMENT ON FUNCTION thematicfit.slot_prototype IS
    'The top n features of the prototype of a verb''s role, for any k and setting, stored or not.';
