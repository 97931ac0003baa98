-- Plausibility: terms of evidence, weighted, summed and bent to the scale from 1 to 7.

INSERT INTO thematicfit_store.measures (name, uses_k, uses_n, uses_setting, description)
VALUES ('plausibility', false, false, false, 'A rating from 1 to 7 that means the same for every verb');


-- The logistic curve, from 1 to 7.
CREATE OR REPLACE FUNCTION thematicfit_store.rating(evidence double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 1 + 6 / (1 + exp(-evidence))
$$;


-- One row: a noun's plausibility in a slot. What a lab has rated keeps that rating.
CREATE OR REPLACE FUNCTION thematicfit_store.rated(
    w thematicfit_store.plausibility_weights, s thematicfit_store.plausibility_slots,
    v thematicfit_store.plausibility_verbs, n thematicfit_store.plausibility_nouns
) RETURNS TABLE (score double precision, seen double precision) LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN n.word = ANY (s.from_lab) THEN t.listed_as ELSE thematicfit_store.rating(t.evidence) END,
           t.seen
    FROM thematicfit_store.plausibility_terms(w, s, v, n) t
$$;


CREATE OR REPLACE FUNCTION thematicfit_store.refuse_curated(roles text[])
RETURNS void LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF EXISTS (SELECT FROM unnest(roles) role WHERE thematicfit_store.clean(left(role, 100)) = 'curated') THEN
        RAISE invalid_parameter_value USING MESSAGE =
            'Plausibility rests on how often nouns were seen with a verb, which a list of nouns '
            'does not tell. Use the measure wo or cosine.';
    END IF;
END $$;


-- The rows of a slot, its verb and its role, or an error that says why there are none.
CREATE OR REPLACE FUNCTION thematicfit_store.slot_evidence(
    request thematicfit_store.request, OUT w thematicfit_store.plausibility_weights,
    OUT s thematicfit_store.plausibility_slots, OUT v thematicfit_store.plausibility_verbs
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF request.members IS NOT NULL OR request.curated IS NOT NULL THEN
        PERFORM thematicfit_store.refuse_curated('{curated}');
    END IF;
    SELECT * INTO s FROM thematicfit_store.plausibility_slots p
    WHERE p.model_id = request.model_id AND p.slot = request.slot;
    IF NOT FOUND THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = (
            SELECT format(
                'The model %L was built without plausibility. Build it again with --replace '
                '--plausibility, or use the measure wo.', m.name)
            FROM thematicfit_store.models m WHERE m.id = request.model_id);
    END IF;
    SELECT * INTO w FROM thematicfit_store.plausibility_weights p WHERE p.model_id = s.model_id AND p.role = s.role;
    SELECT * INTO v FROM thematicfit_store.plausibility_verbs p WHERE p.model_id = s.model_id AND p.verb = s.verb;
END $$;


-- The plausibility of some nouns in one slot.
CREATE OR REPLACE FUNCTION thematicfit_store.plausibility_scores(
    request thematicfit_store.request, words integer[]
) RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    slot record := thematicfit_store.slot_evidence(request);
    w thematicfit_store.plausibility_weights := slot.w;
    s thematicfit_store.plausibility_slots := slot.s;
    v thematicfit_store.plausibility_verbs := slot.v;
BEGIN
    RETURN QUERY SELECT n.word, r.score
    FROM thematicfit_store.plausibility_nouns n, thematicfit_store.rated(w, s, v, n) r
    WHERE n.model_id = request.model_id AND n.word = ANY (words);
END $$;


-- The nouns that a model with norms rates highest in one slot. One scan rates them all.
CREATE OR REPLACE FUNCTION thematicfit_store.top_rated(
    w thematicfit_store.plausibility_weights, s thematicfit_store.plausibility_slots,
    v thematicfit_store.plausibility_verbs, top integer
) RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE
SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    all_words boolean := thematicfit_store.lists_all_words();
BEGIN
    RETURN QUERY
    SELECT n.word, r.score FROM thematicfit_store.plausibility_nouns n, thematicfit_store.rated(w, s, v, n) r
    WHERE n.model_id = s.model_id AND (all_words OR NOT n.is_hidden)
    ORDER BY 2 DESC, 1 LIMIT top;
END $$;


-- The same nouns as a list shows them, best first.
CREATE OR REPLACE FUNCTION thematicfit_store.nouns_by_norms(request thematicfit_store.request, top integer)
RETURNS SETOF thematicfit.scored_filler LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    slot record := thematicfit_store.slot_evidence(request);
    w thematicfit_store.plausibility_weights := slot.w;
    s thematicfit_store.plausibility_slots := slot.s;
    v thematicfit_store.plausibility_verbs := slot.v;
BEGIN
    RETURN QUERY
    SELECT (row_number() OVER (ORDER BY best.score DESC, best.word))::integer,
           thematicfit_store.listed_filler(request, best.word) COLLATE "default",
           best.score, coalesce(thematicfit_store.amount(best.word, s.fillers, s.counts) * w.unit, 0)::real::double precision,
           (SELECT r.frequency FROM thematicfit_store.rated_words r WHERE r.model_id = request.model_id AND r.id = best.word)
    FROM thematicfit_store.top_rated(w, s, v, top) best
    ORDER BY 1;
END $$;
