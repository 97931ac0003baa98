-- Plausibility: five terms of evidence, weighted, summed and bent to the scale from 1 to 7.

INSERT INTO thematicfit_store.measures (name, uses_k, uses_n, uses_setting, description)
VALUES ('plausibility', false, false, false, 'A rating from 1 to 7 that means the same for every verb');


CREATE OR REPLACE FUNCTION thematicfit_store.matches(
    nouns integer[], weights real[], sorted_nouns integer[], amounts real[]
) RETURNS TABLE (noun integer, weight real, amount real) LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    -- width_bucket bisects, so the length of the second list hardly matters.
    SELECT u.noun, u.weight, amounts[width_bucket(u.noun, sorted_nouns)]
    FROM (SELECT unnest(nouns) AS noun, unnest(weights) AS weight) u
    WHERE sorted_nouns[width_bucket(u.noun, sorted_nouns)] = u.noun
$$;

COMMENT ON FUNCTION thematicfit_store.matches IS
    'The nouns that are in two lists, with the number that each list gives them.';


CREATE OR REPLACE FUNCTION thematicfit_store.plausibility_terms(model integer, slot integer, words integer[])
RETURNS TABLE (
    word integer, seen double precision, expected double precision, association double precision,
    resemblance double precision, prominence double precision, company double precision,
    role_use double precision
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    s record;
BEGIN
    -- A slice is a copy in memory. A long array itself would be fetched anew at every look.
    SELECT p.total, p.role_use, p.centroid[:], p.fillers[:], p.counts[:], v.nouns[:], v.weights[:]
    INTO s
    FROM thematicfit_store.plausibility_slots p
    LEFT JOIN thematicfit_store.plausibility_verbs v ON v.model_id = model AND v.verb = p.verb
    WHERE p.model_id = model AND p.slot = plausibility_terms.slot;

    RETURN QUERY
    SELECT e.word, e.seen, e.expected,
           -- One sighting is added to both counts, at the rate at which the neighbours are seen.
           ln((e.seen + (e.neighbours_seen + 0.01) / (e.neighbours_expected + 0.01)) / (e.expected + 1)),
           e.cosine,
           ln(1 + 1000 * e.seen / (s.total + 50)),
           ln((e.company + 0.5) / 1.5),
           s.role_use
    FROM (
        SELECT n.word,
               (SELECT coalesce(sum(m.amount::double precision), 0)
                FROM thematicfit_store.matches(ARRAY[n.word], '{1}', s.fillers, s.counts) m) AS seen,
               s.total * n.share AS expected,
               (SELECT coalesce(sum(m.weight::double precision * m.amount), 0)
                FROM thematicfit_store.matches(n.neighbours, n.likenesses, s.fillers, s.counts) m
               ) AS neighbours_seen,
               s.total * n.neighbours_share AS neighbours_expected,
               (SELECT coalesce(sum(u.a::double precision * u.b), 0)
                FROM (SELECT unnest(n.vector) AS a, unnest(s.centroid) AS b) u) AS cosine,
               (SELECT coalesce(sum(m.weight::double precision * m.amount) + n.unlinked, n.unlinked)
                FROM thematicfit_store.matches(s.nouns, s.weights, n.links, n.strengths) m) AS company
        FROM thematicfit_store.plausibility_nouns n
        WHERE n.model_id = model AND n.word = ANY (words)
        OFFSET 0  -- so that each sum is taken once
    ) e;
END $$;

COMMENT ON FUNCTION thematicfit_store.plausibility_terms IS
    'The unweighted evidence for some nouns in a slot. A term is 0 where it says nothing.';


CREATE OR REPLACE FUNCTION thematicfit_store.plausibility_weighting(request thematicfit_store.request)
RETURNS record LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    weights record;
BEGIN
    IF request.members IS NOT NULL OR request.slot < 0 THEN
        RAISE invalid_parameter_value USING MESSAGE =
            'Plausibility rests on how often nouns were seen with a verb, which a list of nouns '
            'does not tell. Use the measure wo or cosine.';
    END IF;
    SELECT * INTO weights FROM thematicfit_store.plausibility_weights w
    WHERE w.model_id = request.model_id AND w.role = (
        SELECT s.role FROM thematicfit_store.plausibility_slots s
        WHERE s.model_id = request.model_id AND s.slot = request.slot);
    IF NOT FOUND THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = (
            SELECT format(
                'The model %L was built without plausibility. Build it again with --replace '
                '--plausibility, or use the measure wo.', m.name)
            FROM thematicfit_store.models m WHERE m.id = request.model_id);
    END IF;
    RETURN weights;
END $$;

COMMENT ON FUNCTION thematicfit_store.plausibility_weighting IS
    'The fitted numbers for a slot''s role, or an error that says why there are none.';


CREATE OR REPLACE FUNCTION thematicfit_store.rating(evidence double precision)
RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 1 + 6 / (1 + exp(-evidence))
$$;

COMMENT ON FUNCTION thematicfit_store.rating IS 'The logistic curve, from 1 to 7.';


CREATE OR REPLACE FUNCTION thematicfit_store.plausibility_scores(
    request thematicfit_store.request, words integer[]
) RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    w record := thematicfit_store.plausibility_weighting(request);
BEGIN
    RETURN QUERY SELECT t.word, thematicfit_store.rating(
        w.baseline + w.association * t.association + w.resemblance * t.resemblance
        + w.prominence * t.prominence + w.company * t.company + w.role_use * t.role_use)
    FROM thematicfit_store.plausibility_terms(request.model_id, request.slot, words) t;
END $$;

COMMENT ON FUNCTION thematicfit_store.plausibility_scores IS 'The plausibility of some nouns in one slot.';


CREATE OR REPLACE FUNCTION thematicfit_store.lemma_of(model integer, word integer)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT w.lemma FROM thematicfit_store.words w WHERE w.model_id = model AND w.id = word
$$;

COMMENT ON FUNCTION thematicfit_store.lemma_of IS 'A word''s lemma, by its id.';


CREATE OR REPLACE FUNCTION thematicfit_store.sightings(count double precision, of_scores boolean)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT format(
        CASE WHEN count = 0 THEN 'never seen' WHEN of_scores THEN 'scored %s'
             WHEN count = 1 THEN 'seen once' ELSE 'seen %s times' END,
        CASE WHEN count < 1000 THEN count::real::numeric ELSE round(count::numeric) END)
$$;

COMMENT ON FUNCTION thematicfit_store.sightings IS 'A count in words.';


CREATE OR REPLACE FUNCTION thematicfit_store.plausibility_explanation(
    request thematicfit_store.request, word integer
) RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    named constant integer := 8;
    w record := thematicfit_store.plausibility_weighting(request);
    s record;
    n record;
    t record;
    own double precision;
    ranking integer[];
BEGIN
    SELECT p.fillers[:], p.counts[:], v.nouns, v.weights INTO s
    FROM thematicfit_store.plausibility_slots p
    LEFT JOIN thematicfit_store.plausibility_verbs v ON v.model_id = p.model_id AND v.verb = p.verb
    WHERE p.model_id = request.model_id AND p.slot = request.slot;
    SELECT * INTO n FROM thematicfit_store.plausibility_nouns p
    WHERE p.model_id = request.model_id AND p.word = plausibility_explanation.word;
    SELECT * INTO t FROM thematicfit_store.plausibility_terms(request.model_id, request.slot, ARRAY[word]);
    -- The association that the noun would have if its neighbours were seen just as chance has it.
    own := ln((t.seen + 1) / (t.expected + 1));
    request.k := 2147483647;  -- every ranked filler
    ranking := thematicfit_store.members(request);

    RETURN QUERY
    WITH similar_fillers AS (
        SELECT m.noun, m.amount, m.weight::double precision * m.amount AS support,
               row_number() OVER (ORDER BY m.weight * m.amount DESC, m.noun) AS place
        FROM thematicfit_store.matches(n.neighbours, n.likenesses, s.fillers, s.counts) m
    ), similar_rows AS (
        SELECT CASE WHEN count(*) = 1 THEN min(noun) END AS noun, count(*) AS nouns,
               sum(amount) AS amount, sum(support) / sum(sum(support)) OVER () AS portion
        FROM similar_fillers GROUP BY least(place, named + 1)
    ), parts (label, noun, evidence) AS (
        SELECT format('%s here; chance gives %s', thematicfit_store.sightings(t.seen * w.unit, w.of_scores),
                      trim_scale(to_char(t.expected * w.unit, '9.9EEEE')::numeric)),  -- two digits
               word, w.association * own + w.prominence * t.prominence
        UNION ALL
        SELECT CASE WHEN r.nouns IS NULL THEN 'no similar noun seen here'
                    WHEN r.noun IS NULL THEN format('like %s more fillers', r.nouns)
                    ELSE format('like %s, %s', thematicfit_store.lemma_of(request.model_id, r.noun),
                                thematicfit_store.sightings(r.amount * w.unit, w.of_scores)) END,
               r.noun, w.association * (t.association - own) * coalesce(r.portion, 1)
        FROM (SELECT) at_least_one LEFT JOIN similar_rows r ON true
        UNION ALL
        SELECT format('cosine with the fillers as a whole: %s', round(t.resemblance::numeric, 2)),
               NULL, w.resemblance * t.resemblance
        WHERE w.resemblance <> 0
        UNION ALL
        SELECT 'company among the verb''s nouns: ' || coalesce(nullif(array_to_string(ARRAY(
                   SELECT thematicfit_store.lemma_of(request.model_id, m.noun)
                   FROM thematicfit_store.matches(s.nouns, s.weights, n.links, n.strengths) m
                   ORDER BY m.weight * m.amount DESC, m.noun LIMIT 3), ', '), ''), 'none'),
               NULL, w.company * t.company
        WHERE w.company <> 0
        UNION ALL
        SELECT format('the verb has this role %s times as often as most', round(exp(t.role_use)::numeric, 2)),
               NULL, w.role_use * t.role_use
        WHERE w.role_use <> 0
    )
    -- The way from the baseline to the rating is shared out in proportion to the evidence.
    SELECT * FROM (
        SELECT 'baseline', NULL::integer, NULL::integer, thematicfit_store.rating(w.baseline)
        UNION ALL
        SELECT p.label COLLATE "default", array_position(ranking, p.noun), NULL, coalesce(
            p.evidence / nullif(sum(p.evidence) OVER (), 0) * (
                thematicfit_store.rating(w.baseline + sum(p.evidence) OVER ())
                - thematicfit_store.rating(w.baseline)), 0)
        FROM parts p
    ) explained ORDER BY 4 DESC, 1;
END $$;

COMMENT ON FUNCTION thematicfit_store.plausibility_explanation IS
    'The evidence behind one plausibility, in rating points. prototype_rank is a noun''s rank in the slot.';


CREATE OR REPLACE FUNCTION thematicfit.plausibility(verb text, role text, filler text, model text DEFAULT NULL)
RETURNS double precision LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000 AS $$
BEGIN
    RETURN thematicfit.fit(verb, role, filler, model, 'plausibility');
END $$;

COMMENT ON FUNCTION thematicfit.plausibility IS
    'How plausible a noun is in a role of a verb, as people would rate it: from 1 (absurd) to 7 '
    '(typical). Unlike WO it can be compared across verbs, and does not punish rare nouns. NULL '
    'where a word is unknown; fit_many with measure => ''plausibility'' says why, and is faster.';
