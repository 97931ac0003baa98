-- From a verb to its roles and nouns.

CREATE OR REPLACE FUNCTION thematicfit.slot_fillers(
    verb text, role text DEFAULT NULL, top integer DEFAULT 20, model text DEFAULT NULL
) RETURNS SETOF thematicfit.slot_filler LANGUAGE plpgsql STABLE PARALLEL SAFE COST 100000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.new_request(model, 'plausibility', 1, 1, NULL);
    wanted integer := (thematicfit_store.find_role(request.model_id, role)).id;
    slot thematicfit_store.request;
    named text;
BEGIN
    PERFORM thematicfit_store.check_top(top, 'nouns');
    FOR named IN
        SELECT r.name FROM thematicfit_store.roles r
        WHERE r.model_id = request.model_id AND r.id = coalesce(wanted, r.id) ORDER BY r.id
    LOOP
        slot := thematicfit_store.for_slot(request, verb, named);
        CONTINUE WHEN slot.slot IS NULL;
        RETURN QUERY
        SELECT named COLLATE "default", (row_number() OVER (ORDER BY n.score DESC, n.count DESC, n.word))::integer,
               thematicfit_store.listed_filler(slot, n.word) COLLATE "default", n.score, n.count
        FROM thematicfit_store.leading_nouns(slot, top) n ORDER BY 2;
    END LOOP;
END $$;

COMMENT ON FUNCTION thematicfit.slot_fillers IS
    'The nouns that stand out in one role of a verb, or in each: the top most often seen there, and '
    'the top that the norms rate highest. Each has its count and its plausibility, the highest first.';
