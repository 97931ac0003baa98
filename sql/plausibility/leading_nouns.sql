-- The nouns that stand out in a slot, found without rating all others.

CREATE OR REPLACE FUNCTION thematicfit_store.leading_nouns(request thematicfit_store.request, top integer)
RETURNS TABLE (word integer, score double precision, count double precision)
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    hidden integer[] := ARRAY(SELECT h.id FROM thematicfit_store.hidden_words(request.model_id) h);
    w thematicfit_store.plausibility_weights;
    s thematicfit_store.plausibility_slots;
    v thematicfit_store.plausibility_verbs;
    slot record;
    nouns integer[];
BEGIN
    IF NOT thematicfit_store.has_plausibility(request.model_id) THEN
        RETURN QUERY
        SELECT unnest(b.fillers), NULL::double precision, unnest(b.counts) FROM thematicfit_store.filler_rankings b
        WHERE b.model_id = request.model_id AND b.slot = request.slot ORDER BY 3 DESC, 1 LIMIT top;
        RETURN;
    END IF;
    slot := thematicfit_store.slot_evidence(request);
    w := slot.w;
    s := slot.s;
    v := slot.v;
    nouns := ARRAY(
        SELECT seen.noun FROM (SELECT unnest(s.fillers) AS noun, unnest(s.counts) AS count) seen
        WHERE seen.noun NOT IN (SELECT unnest(hidden)) ORDER BY seen.count DESC, 1 LIMIT top
    ) || ARRAY(
        SELECT l.noun FROM (SELECT unnest(s.listed) AS noun, unnest(s.ratings) AS rating) l
        WHERE l.rating > 3 AND l.noun <> ALL (hidden) ORDER BY l.rating DESC, 1 LIMIT top
    );
    RETURN QUERY SELECT n.word, r.score, (r.seen * w.unit)::real::double precision
    FROM thematicfit_store.plausibility_nouns n, thematicfit_store.rated(w, s, v, n) r
    WHERE n.model_id = request.model_id AND n.word = ANY (nouns);
END $$;


-- A noun as a list shows it: with its suffix if its lemma is read as another noun.
CREATE OR REPLACE FUNCTION thematicfit_store.listed_filler(request thematicfit_store.request, noun integer)
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF NOT request.with_norms THEN
        RETURN (SELECT w.spelling FROM thematicfit_store.listed_noun(request.model_id, noun) w);
    END IF;
    RETURN (
        SELECT w.lemma || CASE WHEN noun = (thematicfit_store.find_rated_form(w.model_id, w.lemma, 'n')).id THEN '' ELSE '-n' END
        FROM thematicfit_store.rated_words w WHERE w.model_id = request.model_id AND w.id = noun);
END $$;
