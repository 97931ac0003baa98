-- Batches. Each distinct word is looked up once, and each slot's prototype is read once.
--
-- The planner cannot know how long the arrays are, and a nested loop over them would be quadratic.
-- It never runs a FULL JOIN that way. Every row on the right has a match, so these are left joins.

CREATE OR REPLACE FUNCTION thematicfit_store.find_items(
    request thematicfit_store.request, verbs text[], roles text[], fillers text[]
) RETURNS TABLE (
    item integer, verb text, role text, filler text, status text, verb_lemma text,
    filler_lemma text, frequency double precision, n_fillers integer,
    slot integer, setting integer, word integer
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
#variable_conflict use_column
BEGIN
    IF (cardinality(verbs) = cardinality(roles) AND cardinality(roles) = cardinality(fillers)) IS NOT TRUE
       AND num_nonnulls(verbs, roles, fillers) > 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'The arrays must be equally long, but there are %s verbs, %s roles and %s fillers.',
            coalesce(cardinality(verbs), 0), coalesce(cardinality(roles), 0),
            coalesce(cardinality(fillers), 0));
    END IF;

    RETURN QUERY
    WITH items AS (
        SELECT i.*, coalesce(i.verb, '') COLLATE "C" AS verb_key,
               coalesce(i.role, '') COLLATE "C" AS role_key,
               coalesce(i.filler, '') COLLATE "C" AS filler_key
        FROM unnest(verbs, roles, fillers) WITH ORDINALITY AS i (verb, role, filler, item)
    ), verb_words AS MATERIALIZED (
        SELECT verb_key, thematicfit_store.find_word_as(request.model_id, verb_key, 'v') AS v
        FROM items GROUP BY verb_key
    ), filler_words AS MATERIALIZED (
        SELECT filler_key, thematicfit_store.find_word_as(request.model_id, filler_key, 'n') AS f
        FROM items GROUP BY filler_key
    ), role_rows AS MATERIALIZED (
        SELECT role_key, thematicfit_store.find_role(request.model_id, role_key) AS r
        FROM items GROUP BY role_key
    ), slot_rows AS MATERIALIZED (
        SELECT verb_key, role_key, v, (r).id AS role_id, (r).setting, (
            SELECT s FROM thematicfit_store.slots s
            WHERE s.model_id = request.model_id AND s.verb = (v).id AND s.role = (r).id
              AND s.n_ranked > 0
        ) AS s
        FROM (SELECT DISTINCT verb_key, role_key FROM items) pairs
        FULL JOIN verb_words USING (verb_key)
        FULL JOIN role_rows USING (role_key)
    )
    SELECT item::integer, verb, role, filler,
           CASE
               WHEN role_id IS NULL OR 'missing' IN ((v).status, (f).status) THEN 'missing'
               WHEN (v).id IS NULL THEN (v).status
               WHEN (f).id IS NULL THEN (f).status
               WHEN (s).id IS NULL THEN 'no_prototype'
               WHEN 'ambiguous' IN ((v).status, (f).status) THEN 'ambiguous'
               ELSE 'ok'
           END,
           (v).lemma, (f).lemma, (f).frequency,
           CASE WHEN (s).id IS NOT NULL THEN least((s).n_ranked, request.k) END,
           (s).id, coalesce(request.setting, setting), (f).id
    FROM items
    FULL JOIN slot_rows USING (verb_key, role_key)
    FULL JOIN filler_words USING (filler_key);
END $$;

COMMENT ON FUNCTION thematicfit_store.find_items IS
    'Resolves a batch of items, in no order. An item can be scored if it has a slot and a word.';


CREATE OR REPLACE FUNCTION thematicfit.fit_many(
    verbs text[], roles text[], fillers text[], model text DEFAULT NULL, measure text DEFAULT 'wo',
    k integer DEFAULT 50, n integer DEFAULT 2000, setting text DEFAULT NULL
) RETURNS SETOF thematicfit.scored_item LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
#variable_conflict use_column
DECLARE
    request thematicfit_store.request := thematicfit_store.new_request(model, measure, k, n, setting);
BEGIN
    RETURN QUERY
    WITH items AS (
        SELECT * FROM thematicfit_store.find_items(request, verbs, roles, fillers)
    ), batches AS (
        SELECT slot, setting, array_agg(DISTINCT word) AS words
        FROM items WHERE slot IS NOT NULL AND word IS NOT NULL
        GROUP BY slot, setting
    ), scores AS MATERIALIZED (
        SELECT slot, s.word, s.score
        FROM batches, thematicfit_store.scores(
            ROW(request.model_id, request.measure, request.k, request.n, setting, slot, NULL), words) s
    )
    SELECT item, verb, role, filler,
           CASE WHEN status IN ('ok', 'ambiguous') THEN coalesce(score, 0) END,
           status, verb_lemma, filler_lemma, frequency, n_fillers
    FROM items FULL JOIN scores USING (slot, word)
    ORDER BY item;
END $$;

COMMENT ON FUNCTION thematicfit.fit_many IS
    'fit for many items at once, faster than a call a row, with a status that explains each NULL.';
