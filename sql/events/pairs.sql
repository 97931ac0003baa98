-- How well two arguments of one event go together.

-- A model without norms has no fitted weights, and knows of two nouns only their lift.
CREATE OR REPLACE FUNCTION thematicfit_store.weights_of_event(model integer, core boolean)
RETURNS thematicfit_store.event_weights LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    w thematicfit_store.event_weights;
BEGIN
    SELECT * INTO w FROM thematicfit_store.event_weights e WHERE e.model_id = model AND e.is_core = core;
    IF NOT FOUND THEN
        w.own := 0.4;
        w.lift := 0.5;
    END IF;
    RETURN w;
END $$;


-- What the norms say that a noun typically acts on, and how like another noun each object is.
CREATE OR REPLACE FUNCTION thematicfit_store.objects_of(model integer, actor integer, other integer)
RETURNS TABLE (cosine double precision, entry integer[]) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT (SELECT n.scale::double precision * wanted.scale * thematicfit_store.dot(n.code, wanted.probe)
            FROM thematicfit_store.plausibility_nouns n WHERE n.model_id = model AND n.word = uses.object),
           ARRAY[actor, uses.verb, uses.object]
    FROM (SELECT n.scale, thematicfit_store.as_probe(n.code) AS probe FROM thematicfit_store.plausibility_nouns n
          WHERE n.model_id = model AND n.word = other OFFSET 0) wanted,
         (SELECT unnest(u.verbs) AS verb, unnest(u.objects) AS object FROM thematicfit_store.noun_uses u
          WHERE u.model_id = model AND u.noun = actor) uses
    WHERE uses.object >= 0
$$;


-- The unweighted terms for two nouns in their roles, and their weighted sum. The order of the two
-- changes nothing, so who does what is left to each noun's rating in its role.
CREATE OR REPLACE FUNCTION thematicfit_store.weigh_pair(
    model integer, w thematicfit_store.event_weights,
    word_a integer, role_a integer, word_b integer, role_b integer
) RETURNS thematicfit_store.pair_terms LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    t thematicfit_store.pair_terms;
BEGIN
    IF w.likeness IS NOT NULL THEN
        SELECT a.scale::double precision * b.scale
                   * thematicfit_store.dot(a.code, (SELECT thematicfit_store.as_probe(b.code))),
               (a.main_kind & b.main_kind <> 0)::integer,
               greatest(
                   (SELECT b.scale::double precision * s.scale * thematicfit_store.dot(b.code, s.probe)
                    FROM thematicfit_store.noun_scenes s WHERE s.model_id = model AND s.word = word_a),
                   (SELECT a.scale::double precision * s.scale * thematicfit_store.dot(a.code, s.probe)
                    FROM thematicfit_store.noun_scenes s WHERE s.model_id = model AND s.word = word_b)),
               CASE WHEN NOT w.is_core THEN
                   a.verb_scales[role_a + 1]::double precision * b.verb_scales[role_b + 1] * thematicfit_store.dot(
                       a.verb_codes[role_a + 1], (SELECT thematicfit_store.as_probe(b.verb_codes[role_b + 1])))
               END
        INTO t.likeness, t.same_kind, t.scene, t.same_verbs
        FROM thematicfit_store.plausibility_nouns a, thematicfit_store.plausibility_nouns b
        WHERE a.model_id = model AND a.word = word_a AND b.model_id = model AND b.word = word_b;
        -- Two nouns of one kind are alike whether or not they ever meet, so their likeness says less.
        t.same_kind := t.same_kind * t.likeness;
    END IF;
    IF w.is_core THEN
        SELECT * INTO t.nearest, t.nearest_is FROM (
            SELECT * FROM thematicfit_store.objects_of(model, word_a, word_b) UNION ALL
            SELECT * FROM thematicfit_store.objects_of(model, word_b, word_a)
        ) entries ORDER BY 1 DESC NULLS LAST, 2 LIMIT 1;
    END IF;
    t.lift := ln(thematicfit_store.lift(model, word_a, word_b));
    -- Without both vectors, the baseline would count against a noun for being unknown.
    t.baseline := CASE WHEN t.likeness IS NOT NULL THEN 1 END;
    t.total := w.lift * t.lift + coalesce(
        w.baseline + w.likeness * t.likeness + w.same_kind * t.same_kind + coalesce(w.scene * t.scene, 0)
        + coalesce(w.nearest * t.nearest, 0) + coalesce(w.same_verbs * t.same_verbs, 0), 0);
    RETURN t;
END $$;


-- Whether a noun is a time or an idea, as in "at night" and "with care". Those go with any event.
CREATE OR REPLACE FUNCTION thematicfit_store.is_circumstance(model integer, noun integer)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM thematicfit_store.rated_words w
                   WHERE w.model_id = model AND w.id = noun AND w.kinds[1] IN ('time', 'idea'));
END $$;


-- A pair's terms in words.
CREATE OR REPLACE FUNCTION thematicfit_store.pair_reason(model integer, a text, b text, t thematicfit_store.pair_terms)
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    verdict text := 'are neither close nor far apart';
    grounds text[];
    entry text[];
BEGIN
    IF t.total >= 0.25 THEN
        verdict := 'go together';
        IF t.nearest >= 0.5 THEN
            entry := ARRAY(SELECT thematicfit_store.lemma_of(model, unnest(t.nearest_is)));
            grounds := grounds || format('the norms list "%2$s %3$s" for "%1$s"', VARIADIC entry);
        ELSIF t.scene >= 0.35 THEN
            grounds := '{one is like the nouns that the other usually meets}';
        END IF;
        IF t.lift >= ln(2) THEN
            grounds := grounds || '{the corpus links them more often than chance would}'::text[];
        END IF;
    ELSIF t.total <= -0.5 THEN
        verdict := 'have little to do with each other';
        IF t.lift <= -ln(2) THEN
            grounds := '{the corpus links them less often than chance would}';
        END IF;
    END IF;
    RETURN replace(format(
        '%s and %s %s%s.', thematicfit_store.quoted(upper(left(a, 1)) || substr(a, 2)), thematicfit_store.quoted(b),
        verdict, ': ' || array_to_string(grounds, ', and ')) COLLATE "C", '_', ' ');
END $$;
