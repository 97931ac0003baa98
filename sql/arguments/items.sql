-- Items as typed, alone and in batches.

CREATE OR REPLACE FUNCTION thematicfit_store.check_lengths(verbs text[], roles text[], fillers text[])
RETURNS void LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    IF (cardinality(verbs) = cardinality(roles) AND cardinality(roles) = cardinality(fillers)) IS NOT TRUE
       AND num_nonnulls(verbs, roles, fillers) > 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'The arrays must be equally long, but there are %s verbs, %s roles and %s fillers.',
            coalesce(cardinality(verbs), 0), coalesce(cardinality(roles), 0),
            coalesce(cardinality(fillers), 0));
    END IF;
END $$;


-- A longer batch is worked through in slices of this many items, so that its joins stay small.
CREATE OR REPLACE FUNCTION thematicfit_store.slice_size()
RETURNS integer LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 200000
$$;


-- The slices of a batch in order, each with the number of items before it.
CREATE OR REPLACE FUNCTION thematicfit_store.slices(all_verbs text[], all_roles text[], all_fillers text[])
RETURNS TABLE (skipped integer, verbs text[], roles text[], fillers text[])
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT i - i % thematicfit_store.slice_size(),
           array_agg(verb ORDER BY i), array_agg(role ORDER BY i), array_agg(filler ORDER BY i)
    FROM (
        SELECT generate_series(0, cardinality(all_verbs) - 1) AS i,
               unnest(all_verbs) AS verb, unnest(all_roles) AS role, unnest(all_fillers) AS filler
    ) items
    GROUP BY 1 ORDER BY 1
$$;


-- The ids of the commonest item in one query: a verb, a role and a noun in small letters, each as the
-- model lists it. Any other item lacks the row or one of its ids, and is left
-- to for_slot and find_filler.
CREATE OR REPLACE FUNCTION thematicfit_store.plain_item(model integer, typed_verb text, typed_role text, typed_filler text)
RETURNS TABLE (slot integer, setting integer, word integer) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT (SELECT s.id FROM thematicfit_store.slots s
            WHERE s.model_id = model AND s.role = r.id AND s.n_ranked > 0 AND s.verb = (
                SELECT f.word FROM thematicfit_store.forms f
                WHERE f.model_id = model AND f.form = typed_verb COLLATE "C" AND f.pos = 'v')),
           r.setting,
           (SELECT f.word FROM thematicfit_store.forms f
            WHERE f.model_id = model AND f.form = typed_filler COLLATE "C" AND f.pos = 'n')
    FROM thematicfit_store.roles r
    WHERE r.model_id = model AND typed_role COLLATE "default" = ANY (r.spellings)
      AND (typed_verb COLLATE "C" || typed_role || typed_filler) ~ '^[a-z]+$'
    LIMIT 1
$$;


-- Resolves a batch of items, in no order. Each distinct word is looked up once. Those items
-- whose status is ok or ambiguous can be scored.
CREATE OR REPLACE FUNCTION thematicfit_store.find_items(
    request thematicfit_store.request, verbs text[], roles text[], fillers text[]
) RETURNS TABLE (
    item integer, verb text, role text, filler text, status text, verb_lemma text,
    filler_lemma text, frequency double precision, n_fillers integer,
    slot integer, curated integer, setting integer, word integer
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
#variable_conflict use_column
BEGIN
    PERFORM thematicfit_store.check_lengths(verbs, roles, fillers);
    RETURN QUERY
    WITH items AS (
        SELECT i.*, coalesce(i.verb, '') COLLATE "C" AS verb_key,
               coalesce(i.role, '') COLLATE "C" AS role_key,
               coalesce(i.filler, '') COLLATE "C" AS filler_key
        FROM unnest(verbs, roles, fillers) WITH ORDINALITY AS i (verb, role, filler, item)
    ), slot_rows AS MATERIALIZED (
        SELECT verb_key, role_key, (found).* FROM (
            SELECT verb_key, role_key, thematicfit_store.try_slot(request, verb_key, role_key) AS found
            FROM items GROUP BY verb_key, role_key OFFSET 0) looked_up
    ), filler_words AS MATERIALIZED (
        SELECT filler_key, (found).* FROM (
            SELECT filler_key, thematicfit_store.find_filler(request, filler_key) AS found
            FROM items GROUP BY filler_key OFFSET 0) looked_up
    )
    SELECT item::integer, verb, role, filler,
           CASE
               WHEN 'missing' IN (s.status, f.status) THEN 'missing'
               WHEN s.verb_lemma IS NULL OR s.status = 'unknown_role' THEN s.status
               WHEN f.id IS NULL OR s.status = 'ok' THEN f.status
               ELSE s.status
           END,
           s.verb_lemma, f.lemma, f.frequency, s.n_fillers, s.id, s.curated, s.setting, f.id
    FROM items
    FULL JOIN slot_rows s USING (verb_key, role_key)
    FULL JOIN filler_words f USING (filler_key);
END $$;
