-- Reading curated prototypes. Every scoring function takes one as a verb with the role "curated".

CREATE OR REPLACE VIEW thematicfit.curated_prototypes AS
SELECT name, fillers, verb, role, note, author, created_at FROM thematicfit_store.curated_prototypes;

COMMENT ON VIEW thematicfit.curated_prototypes IS
    'Named lists of fillers. verb and role are the slot that one was started from, if any.';


CREATE OR REPLACE FUNCTION thematicfit_store.find_curated(wanted text)
RETURNS thematicfit_store.curated_prototypes LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    curated thematicfit_store.curated_prototypes;
BEGIN
    SELECT * INTO curated FROM thematicfit_store.curated_prototypes c
    WHERE c.name = thematicfit_store.clean(wanted);
    IF NOT FOUND THEN
        PERFORM thematicfit_store.reject('curated prototype', wanted, ARRAY(
            SELECT c.name FROM thematicfit_store.curated_prototypes c ORDER BY 1));
    END IF;
    RETURN curated;
END $$;

COMMENT ON FUNCTION thematicfit_store.find_curated IS 'A curated prototype by name, in any letter case.';


CREATE OR REPLACE FUNCTION thematicfit_store.curated_members(model integer, curated integer)
RETURNS integer[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN array_remove(ARRAY(
        SELECT (SELECT w.id FROM thematicfit_store.words w
                WHERE w.model_id = model AND w.lemma = filler AND w.pos = 'n')
        FROM thematicfit_store.curated_prototypes c, unnest(c.fillers) filler
        WHERE c.id = curated
    ), NULL);
END $$;

COMMENT ON FUNCTION thematicfit_store.curated_members IS 'The fillers of a curated prototype that a model has.';


CREATE OR REPLACE FUNCTION thematicfit_store.curated_slot(request thematicfit_store.request, name text)
RETURNS thematicfit_store.found_slot LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    curated thematicfit_store.curated_prototypes;
    slot thematicfit_store.found_slot;
BEGIN
    IF coalesce(name, '') = '' THEN
        slot.status := 'missing';
        RETURN slot;
    END IF;
    curated := thematicfit_store.find_curated(name);
    slot.verb_lemma := curated.name;
    slot.n_fillers := nullif(
        cardinality(thematicfit_store.curated_members(request.model_id, curated.id)), 0);
    slot.id := CASE WHEN slot.n_fillers > 0 THEN -curated.id END;
    slot.status := CASE WHEN slot.n_fillers > 0 THEN 'ok' ELSE 'no_prototype' END;
    slot.setting := coalesce(
        request.setting,
        (SELECT r.setting FROM thematicfit_store.roles r
         WHERE r.model_id = request.model_id AND r.name = curated.role),
        thematicfit_store.setting_id(request.model_id, 'all'));
    RETURN slot;
END $$;

COMMENT ON FUNCTION thematicfit_store.curated_slot IS
    'A curated prototype as a slot. Its default setting is that of its role, or else all.';


CREATE OR REPLACE FUNCTION thematicfit.fit_prototype(
    name text, filler text, model text DEFAULT NULL, measure text DEFAULT 'wo',
    k integer DEFAULT 50, n integer DEFAULT 2000, setting text DEFAULT NULL
) RETURNS double precision LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT thematicfit.fit(name, 'curated', filler, model, measure, k, n, setting)
$$;

COMMENT ON FUNCTION thematicfit.fit_prototype IS
    'How well a noun fits a curated prototype. All of its fillers count, whatever k is.';
