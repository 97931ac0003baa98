-- From a noun to its verbs and roles.

CREATE OR REPLACE FUNCTION thematicfit.best_verbs(
    filler text, role text DEFAULT NULL, top integer DEFAULT 20, model text DEFAULT NULL
) RETURNS SETOF thematicfit.rated_slot LANGUAGE plpgsql STABLE PARALLEL SAFE COST 100000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.new_request(model, 'plausibility', 1, 1, NULL);
    wanted integer := (thematicfit_store.find_role(request.model_id, role)).id;
    noun integer := (thematicfit_store.find_filler(request, filler)).id;
BEGIN
    PERFORM thematicfit_store.check_top(top, 'verbs');
    PERFORM thematicfit_store.require_noun_slots(request.model_id);
    RETURN QUERY SELECT * FROM thematicfit_store.rated_slots(request, noun, wanted, top);
END $$;

COMMENT ON FUNCTION thematicfit.best_verbs IS
    'The verbs and roles in which a noun is most plausible, of those where the corpus or the norms '
    'have it. Only its closest ties are rated, unless top is NULL. count is how often it was seen there.';
