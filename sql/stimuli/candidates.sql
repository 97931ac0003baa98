-- The nouns from which stimuli are chosen. `judge_many` then rates them.

-- Every noun that has a plausibility, and is read as itself when it is typed.
CREATE OR REPLACE FUNCTION thematicfit_store.stimulus_nouns(model integer)
RETURNS TABLE (noun text, frequency double precision, kinds text[], is_ordinary boolean)
LANGUAGE sql STABLE PARALLEL SAFE SET jit = off SET enable_nestloop = off AS $$
    -- A noun is ordinary if the norms use it as a filler. That leaves out parsers' errors, and the
    -- names of ethnic, religious and sexual groups, which nobody wants to find in an absurd sentence.
    SELECT w.lemma, w.frequency, w.kinds, w.mark IS NULL AND liked.noun IS NOT NULL
    FROM thematicfit_store.rated_words w
    JOIN thematicfit_store.rated_forms f ON (f.model_id, f.form, f.pos, f.word) = (model, w.lemma, 'n', w.id)
    LEFT JOIN (
        SELECT DISTINCT l.noun FROM (
            SELECT unnest(s.listed) AS noun, unnest(s.ratings) AS rating
            FROM thematicfit_store.plausibility_slots s WHERE s.model_id = model
        ) l WHERE l.rating > 3
    ) liked ON liked.noun = w.id
    WHERE w.model_id = model AND w.pos = 'n'
    UNION ALL
    SELECT w.lemma, w.frequency, NULL, true
    FROM thematicfit_store.words w
    JOIN thematicfit_store.forms f ON (f.model_id, f.form, f.pos, f.word) = (model, w.lemma, 'n', w.id)
    WHERE w.model_id = model AND w.pos = 'n' AND NOT thematicfit_store.has_norms(model)
$$;


-- The nouns that anything ties to a slot: its norms, its first fillers in the corpus, and the typical
-- objects of a given agent. A noun may have a row for each.
CREATE OR REPLACE FUNCTION thematicfit_store.stimulus_leads(model text, verb text, role text, agent text)
RETURNS TABLE (noun text, listed_as real, count double precision, kinds text[])
LANGUAGE plpgsql STABLE PARALLEL SAFE SET jit = off AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, 'plausibility', 1, 1, NULL), verb, role);
    agent_id integer := (thematicfit_store.find_filler(request, agent)).id;
    s thematicfit_store.plausibility_slots;
BEGIN
    SELECT * INTO s FROM thematicfit_store.plausibility_slots p
    WHERE p.model_id = request.model_id AND p.slot = request.slot;
    RETURN QUERY
    SELECT thematicfit_store.lemma_of(s.model_id, l.word) COLLATE "default", l.listed_as, l.count, s.kinds
    FROM (
        SELECT unnest(s.listed) AS word, unnest(s.ratings) AS listed_as, NULL::double precision AS count
        UNION ALL
        SELECT unnest(b.fillers), NULL, unnest(b.counts) FROM thematicfit_store.filler_rankings b
        WHERE b.model_id = s.model_id AND b.slot = s.slot AND b.first_rank = 1
        UNION ALL
        SELECT unnest(array_remove(u.objects, -1)), NULL, NULL FROM thematicfit_store.noun_uses u
        WHERE u.model_id = s.model_id AND u.noun = agent_id AND u.role = 'agent'
    ) l;
END $$;
