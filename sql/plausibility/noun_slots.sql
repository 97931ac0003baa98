-- One noun rated in many slots.

CREATE OR REPLACE FUNCTION thematicfit_store.require_noun_slots(model integer)
RETURNS void LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF NOT EXISTS (SELECT FROM thematicfit_store.noun_slots s WHERE s.model_id = model) THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = (
            SELECT format('The model %L cannot list a noun''s verbs. %s', m.name, CASE
                WHEN thematicfit_store.has_plausibility(model)
                THEN 'It was built before they were indexed. ' || thematicfit_store.rebuild_advice(m.name)
                ELSE 'It was built without plausibility. Build it again with --replace --plausibility.'
            END) FROM thematicfit_store.models m WHERE m.id = model);
    END IF;
END $$;


-- The best of a noun's slots, in one role or in any. A frequent noun has thousands, so only its
-- closest ties are rated.
CREATE OR REPLACE FUNCTION thematicfit_store.rated_slots(
    request thematicfit_store.request, noun integer, wanted_role integer, top integer
) RETURNS SETOF thematicfit.rated_slot LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    -- Over all roles, far fewer are tried. Hundreds of slots rate a common noun near 7, and those
    -- that would win say least about it: a car is what one steps from, before what one drives.
    tried bigint := greatest(top, 20)::bigint * CASE WHEN top IS NULL THEN NULL WHEN wanted_role IS NULL THEN 2 ELSE 15 END;
    n thematicfit_store.plausibility_nouns;
    all_words boolean := thematicfit_store.lists_all_words();
BEGIN
    SELECT * INTO n FROM thematicfit_store.plausibility_nouns p WHERE p.model_id = request.model_id AND p.word = noun;
    RETURN QUERY
    WITH best AS (
        SELECT tie.verb, tie.role, r.score, (r.seen * w.unit)::real AS count
        FROM (
            SELECT * FROM (
                SELECT unnest(t.verbs) AS verb, unnest(t.roles)::integer AS role FROM thematicfit_store.noun_slots t
                WHERE t.model_id = request.model_id AND t.noun = rated_slots.noun
            ) tie WHERE tie.role = coalesce(wanted_role, tie.role) LIMIT tried
        ) tie
        JOIN thematicfit_store.plausibility_weights w ON w.model_id = request.model_id AND w.role = tie.role
        CROSS JOIN LATERAL (
            SELECT r.* FROM thematicfit_store.plausibility_slots s
            LEFT JOIN thematicfit_store.plausibility_verbs v ON v.model_id = request.model_id AND v.verb = tie.verb,
                 thematicfit_store.rated(w, s, v, n) r
            WHERE s.model_id = request.model_id AND s.slot = CASE WHEN request.with_norms THEN (
                SELECT p.slot FROM thematicfit_store.plausibility_slots p
                WHERE p.model_id = request.model_id AND p.verb = tie.verb AND p.role = tie.role AND p.standing IS NOT NULL
            ) ELSE (
                SELECT p.id FROM thematicfit_store.slots p
                WHERE p.model_id = request.model_id AND p.verb = tie.verb AND p.role = tie.role
            ) END LIMIT 1
        ) r
        ORDER BY r.score DESC, tie.verb, tie.role
    )
    SELECT (row_number() OVER ())::integer, verb.spelling COLLATE "default",
           (SELECT r.name FROM thematicfit_store.roles r WHERE r.model_id = request.model_id AND r.id = best.role),
           best.score, best.count::double precision
    FROM best, thematicfit_store.listed_verb(request, best.verb) verb
    WHERE all_words OR NOT verb.is_hidden LIMIT top;
END $$;


-- A verb as a list shows it: with its suffix if its lemma is read as another verb, as saw is.
CREATE OR REPLACE FUNCTION thematicfit_store.listed_verb(request thematicfit_store.request, verb integer)
RETURNS TABLE (spelling text, is_hidden boolean) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT w.lemma || CASE WHEN verb = (
               thematicfit_store.find_form(request.model_id, w.lemma, 'v', request.with_norms)).id THEN '' ELSE '-v' END,
           EXISTS (SELECT FROM thematicfit_store.rated_words n
                   WHERE n.model_id = request.model_id AND n.lemma = w.lemma AND n.pos = 'n' AND n.mark = 'offensive')
           OR EXISTS (SELECT FROM thematicfit_store.sketch_words s
                      WHERE s.model_id = request.model_id AND s.lemma = w.lemma AND s.pos = 'v' AND s.is_hidden)
    FROM (
        SELECT w.lemma FROM thematicfit_store.words w WHERE w.model_id = request.model_id AND w.id = verb
        UNION ALL
        SELECT w.lemma FROM thematicfit_store.rated_words w WHERE w.model_id = request.model_id AND w.id = verb
        LIMIT 1
    ) w LIMIT 1
$$;
