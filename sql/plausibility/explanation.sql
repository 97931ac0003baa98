-- Why a noun has its plausibility.

-- A count in words.
CREATE OR REPLACE FUNCTION thematicfit_store.sightings(count double precision, of_scores boolean)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT format(
        CASE WHEN count = 0 THEN 'never seen' WHEN of_scores THEN 'scored %s'
             WHEN count = 1 THEN 'seen once' ELSE 'seen %s times' END,
        CASE WHEN count < 1000 THEN count::real::numeric ELSE round(count::numeric) END)
$$;


-- What the corpus says. `amount` is weighted evidence, and `noun` a filler whose rank is of interest.
CREATE OR REPLACE FUNCTION thematicfit_store.corpus_evidence(
    w thematicfit_store.plausibility_weights, s thematicfit_store.plausibility_slots,
    v thematicfit_store.plausibility_verbs, n thematicfit_store.plausibility_nouns
) RETURNS TABLE (label text, evidence text, noun integer, value double precision, amount double precision)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
#variable_conflict use_column
DECLARE
    named constant integer := 8;
    t record;
    own double precision;
BEGIN
    SELECT * INTO t FROM thematicfit_store.plausibility_terms(w, s, v, n);
    -- The association that the noun would have if its neighbours were seen just as chance has it.
    own := ln((t.seen + 1) / (t.expected + 1));

    RETURN QUERY
    WITH similar_fillers AS (
        SELECT m.noun, m.amount, m.weight::double precision * m.amount AS support,
               row_number() OVER (ORDER BY m.weight * m.amount DESC, m.noun) AS place
        FROM thematicfit_store.matches(n.neighbours, n.likenesses, s.fillers, s.counts) m
    ), similar_rows AS (
        SELECT CASE WHEN count(*) = 1 THEN min(noun) END AS noun, count(*) AS nouns,
               sum(amount) AS amount, sum(support) / sum(sum(support)) OVER () AS portion
        FROM similar_fillers GROUP BY least(place, named + 1)
    )
    SELECT format('%s here; chance gives %s', thematicfit_store.sightings(t.seen * w.unit, w.of_scores),
                  trim_scale(to_char(t.expected * w.unit, '9.9EEEE')::numeric)),  -- two digits
           'count', n.word, t.seen * w.unit, w.association * own + w.prominence * t.prominence + t.dominance
    UNION ALL
    SELECT CASE WHEN r.nouns IS NULL THEN 'no similar noun seen here'
                WHEN r.noun IS NULL THEN format('like %s more fillers', r.nouns)
                ELSE format('like %s, %s', thematicfit_store.lemma_of(n.model_id, r.noun),
                            thematicfit_store.sightings(r.amount * w.unit, w.of_scores)) END,
           'similar_seen', r.noun, coalesce(r.amount * w.unit, 0),
           w.association * (t.association - own) * coalesce(r.portion, 1)
    FROM (SELECT) at_least_one LEFT JOIN similar_rows r ON true
    WHERE n.neighbours IS NOT NULL
    UNION ALL
    SELECT format('cosine with the fillers as a whole: %s', round(c.cosine::numeric, 2)),
           'like_seen', NULL, c.cosine, c.amount
    FROM (
        SELECT t.resemblance AS cosine, w.resemblance * t.resemblance AS amount WHERE w.resemblance <> 0
        UNION ALL
        SELECT thematicfit_store.code_cosine(n.code, s.seen_probe), thematicfit_store.like_seen(s, n)
        WHERE n.code IS NOT NULL AND s.seen_probe IS NOT NULL
    ) c
    UNION ALL
    SELECT 'company among the verb''s nouns: ' || coalesce(nullif(array_to_string(ARRAY(
               SELECT thematicfit_store.lemma_of(n.model_id, m.noun)
               FROM thematicfit_store.matches(v.nouns, v.weights, n.links, n.strengths) m
               ORDER BY m.weight * m.amount DESC, m.noun LIMIT 3), ', '), ''), 'none'),
           'company', NULL, exp(t.company), w.company * t.company
    WHERE w.company <> 0
    UNION ALL
    SELECT format('the verb has this role %s times as often as most', round(exp(t.role_use)::numeric, 2)),
           'role_use', NULL, exp(t.role_use), w.role_use * t.role_use
    WHERE w.role_use <> 0;
END $$;


-- The part of a noun's likeness to a slot that comes from the corpus.
CREATE OR REPLACE FUNCTION thematicfit_store.like_seen(
    s thematicfit_store.plausibility_slots, n thematicfit_store.plausibility_nouns
) RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(n.scale::double precision * s.seen_scale * thematicfit_store.dot(n.code, s.seen_probe), 0)
$$;


-- What the norms say, in the same columns.
CREATE OR REPLACE FUNCTION thematicfit_store.norm_evidence(
    w thematicfit_store.plausibility_weights, s thematicfit_store.plausibility_slots,
    v thematicfit_store.plausibility_verbs, n thematicfit_store.plausibility_nouns
) RETURNS TABLE (label text, evidence text, noun integer, value double precision, amount double precision)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    own_kinds text[] := (
        SELECT r.kinds FROM thematicfit_store.rated_words r WHERE r.model_id = n.model_id AND r.id = n.word);
    allowed text := (SELECT kind FROM unnest(own_kinds) kind WHERE kind = ANY (s.kinds) LIMIT 1);
    -- Kinds are shown against what a noun of unknown kind gets, so that a wrong one counts against.
    neutral double precision := CASE WHEN s.standing = 'listed' THEN s.kind_weight * 0.6::double precision ELSE 0 END;
    t record;
    nearest record;
BEGIN
    SELECT * INTO t FROM thematicfit_store.plausibility_terms(w, s, v, n);
    SELECT l.noun, l.rating, thematicfit_store.code_cosine(n.code, thematicfit_store.as_probe(other.code)) AS cosine
    INTO nearest
    FROM unnest(s.listed, s.ratings) l (noun, rating), LATERAL (
        SELECT p.code FROM thematicfit_store.plausibility_nouns p WHERE p.model_id = n.model_id AND p.word = l.noun LIMIT 1
    ) other
    WHERE l.noun <> n.word AND other.code IS NOT NULL ORDER BY 3 DESC, 1 LIMIT 1;

    RETURN QUERY
    SELECT 'listed as ' || thematicfit_store.list_name(t.listed_as), 'listed', n.word, t.listed_as, t.listing
    WHERE t.listed_as IS NOT NULL
    UNION ALL
    SELECT CASE WHEN nearest.noun IS NULL THEN 'likeness to the nouns of similar verbs' ELSE format(
               'likeness to the listed nouns; nearest is %s (%s)', thematicfit_store.lemma_of(n.model_id, nearest.noun),
               thematicfit_store.list_name(nearest.rating)) END,
           'like_listed', nearest.noun, nearest.cosine, t.likeness - thematicfit_store.like_seen(s, n)
    WHERE n.code IS NOT NULL
    UNION ALL
    SELECT CASE WHEN allowed IS NULL THEN format('no %s can have this role', array_to_string(own_kinds, ' or '))
                ELSE format('the kind %s can have this role', allowed) END,
           'kind', NULL, (allowed IS NOT NULL)::integer, t.kind - neutral
    WHERE s.kind_bits <> 0 AND n.kind_bits <> 0
    UNION ALL
    SELECT format('cosine of the verb with the noun''s usual verbs: %s', round(cosine::numeric, 2)),
           'own_verbs', NULL, cosine, t.own_verbs
    FROM thematicfit_store.code_cosine(n.verb_codes[s.role + 1], v.probe) cosine WHERE t.own_verbs <> 0
    UNION ALL
    SELECT CASE s.standing WHEN 'lacking' THEN 'the verb hardly has this role'
                ELSE 'how open the slot is, and how common the words are' END,
           CASE s.standing WHEN 'lacking' THEN 'no_such_role' ELSE 'prior' END, NULL, NULL, t.prior + neutral;
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.list_name(rating double precision)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN rating > 5.5 THEN 'typical' WHEN rating > 3 THEN 'occasional' ELSE 'unlikely' END
$$;


-- The evidence behind one plausibility, in rating points. prototype_rank is a noun's rank in the slot.
CREATE OR REPLACE FUNCTION thematicfit_store.plausibility_explanation(
    request thematicfit_store.request, word integer
) RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    slot record := thematicfit_store.slot_evidence(request);
    w thematicfit_store.plausibility_weights := slot.w;
    s thematicfit_store.plausibility_slots := slot.s;
    v thematicfit_store.plausibility_verbs := slot.v;
    n thematicfit_store.plausibility_nouns;
    baseline double precision := thematicfit_store.rating(w.baseline);
    score double precision;
    from_lab boolean;
    ranking integer[];
BEGIN
    SELECT * INTO n FROM thematicfit_store.plausibility_nouns p
    WHERE p.model_id = request.model_id AND p.word = plausibility_explanation.word;
    SELECT r.score INTO score FROM thematicfit_store.rated(w, s, v, n) r;
    from_lab := coalesce(n.word = ANY (s.from_lab), false);
    request.k := 2147483647;  -- every ranked filler
    ranking := thematicfit_store.members(request);

    RETURN QUERY
    WITH parts AS (
        SELECT 'corpus' AS source, e.* FROM thematicfit_store.corpus_evidence(w, s, v, n) e WHERE NOT from_lab
        UNION ALL
        SELECT 'norms', e.* FROM thematicfit_store.norm_evidence(w, s, v, n) e WHERE request.with_norms AND NOT from_lab
        UNION ALL
        SELECT 'lab', format('rated %s by your norms', score::real), 'listed', n.word, score, 1 WHERE from_lab
    )
    -- The way from the baseline to the rating is shared out in proportion to the evidence.
    SELECT * FROM (
        SELECT 'baseline', NULL::integer, NULL::integer, baseline, NULL, 'baseline', NULL, NULL, NULL::double precision
        UNION ALL
        SELECT p.label COLLATE "default", array_position(ranking, p.noun), NULL,
               coalesce(p.amount / nullif(sum(p.amount) OVER (), 0) * (score - baseline), 0),
               p.source, p.evidence, NULL, thematicfit_store.lemma_of(request.model_id, p.noun) COLLATE "default", p.value
        FROM parts p
    ) explained ORDER BY 4 DESC, 1;
END $$;


-- The same for the best reading of a row. One that is no role has only its reason to show.
CREATE OR REPLACE FUNCTION thematicfit_store.reading_explanation(
    request thematicfit_store.request, reading thematicfit_store.reading
) RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    baseline constant double precision := thematicfit_store.undecided();
BEGIN
    IF reading.slot IS NOT NULL THEN
        RETURN QUERY
        WITH of_noun AS (
            SELECT * FROM thematicfit_store.plausibility_explanation(
                thematicfit_store.for_prototype(request, reading.slot, NULL, NULL), reading.noun)
        )
        SELECT * FROM of_noun
        UNION ALL
        SELECT 'a date or a sum of money is taken literally', NULL, NULL, reading.rating - sum(contribution),
               'corpus', 'literal', NULL, reading.filler_lemma, NULL
        FROM of_noun HAVING sum(contribution) - reading.rating > 1e-9
        ORDER BY 4 DESC, 1;
    ELSIF reading.rating IS NOT NULL THEN
        RETURN QUERY SELECT * FROM (VALUES
            ('baseline', NULL::integer, NULL::integer, baseline, NULL, 'baseline', NULL, NULL, NULL::double precision),
            (reading.reason, NULL, NULL, reading.rating - baseline, 'corpus', 'preposition', NULL, reading.filler_lemma, NULL)
        ) explained ORDER BY 4 DESC, 1;
    END IF;
END $$;
