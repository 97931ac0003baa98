-- From the names that callers type to ids. An unknown name is an error that lists the known ones.

-- Raises the error for an unknown name.
CREATE OR REPLACE FUNCTION thematicfit_store.reject(kind text, given text, known text[])
RETURNS void LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RAISE invalid_parameter_value USING MESSAGE = format(
        'Unknown %s %L. %s', kind, given,
        coalesce('Choose from: ' || nullif(array_to_string(known, ', '), '') || '.', 'There is none.')
    );
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.check_top(top integer, things text)
RETURNS void LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    IF top < 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = format('top cannot be negative. NULL gives all %s.', things);
    END IF;
END $$;


-- A model by name or fingerprint. NULL is the connection's model, or else the default.
CREATE OR REPLACE FUNCTION thematicfit_store.model_id(model text)
RETURNS integer LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    wanted text COLLATE "default" := coalesce(model, nullif(current_setting('thematicfit.model', true), ''));
    found_id integer;
BEGIN
    IF wanted IS NULL THEN
        SELECT d.name, (SELECT m.id FROM thematicfit_store.models m WHERE m.name = d.name)
        INTO wanted, found_id FROM thematicfit_store.default_model d;
        IF wanted IS NULL THEN
            RAISE object_not_in_prerequisite_state USING MESSAGE =
                'There is no default model. Run `thematicfit demo`, `thematicfit build` or '
                '`thematicfit use MODEL`.';
        ELSIF found_id IS NULL THEN
            RAISE object_not_in_prerequisite_state USING MESSAGE = format(
                'The default model %L was dropped. Choose another with `thematicfit use MODEL`.',
                wanted);
        END IF;
        RETURN found_id;
    END IF;

    SELECT m.id INTO found_id FROM thematicfit_store.models m WHERE m.name = wanted;
    IF NOT FOUND THEN
        SELECT min(m.id) INTO found_id FROM thematicfit_store.models m WHERE m.fingerprint = wanted;
    END IF;
    IF found_id IS NULL THEN
        PERFORM thematicfit_store.reject(
            'model', wanted, ARRAY(SELECT m.name FROM thematicfit_store.models m ORDER BY 1));
    END IF;
    RETURN found_id;
END $$;


-- A model's setting by name.
CREATE OR REPLACE FUNCTION thematicfit_store.setting_id(model integer, setting text)
RETURNS integer LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    found_id integer;
BEGIN
    SELECT s.id INTO found_id FROM thematicfit_store.settings s
    WHERE s.model_id = model AND s.name = thematicfit_store.clean(setting COLLATE "default");
    IF NOT FOUND THEN
        PERFORM thematicfit_store.reject('setting', setting, ARRAY(
            SELECT s.name FROM thematicfit_store.settings s WHERE s.model_id = model ORDER BY s.id));
    END IF;
    RETURN found_id;
END $$;


-- Checks the options that all scoring shares. Every request starts here.
CREATE OR REPLACE FUNCTION thematicfit_store.new_request(
    model text, measure text, k integer, n integer, setting text
) RETURNS thematicfit_store.request LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    request thematicfit_store.request;
BEGIN
    request.model_id := thematicfit_store.model_id(model);
    request.measure := thematicfit_store.clean(measure);
    request.k := k;
    request.n := n;
    IF request.measure = 'wo' THEN
        NULL;  -- the default needs no query
    ELSIF NOT EXISTS (SELECT FROM thematicfit_store.measures m WHERE m.name = request.measure) THEN
        PERFORM thematicfit_store.reject(
            'measure', measure, ARRAY(SELECT m.name FROM thematicfit_store.measures m ORDER BY 1));
    END IF;
    IF (k >= 1 AND n >= 1) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = format(
            'k and n must be 1 or more, but k is %s and n is %s.',
            coalesce(k::text, 'NULL'), coalesce(n::text, 'NULL'));
    END IF;
    IF request.measure = 'plausibility' THEN
        request.with_norms := thematicfit_store.has_norms(request.model_id);
    END IF;
    IF setting IS NOT NULL THEN
        request.setting := thematicfit_store.setting_id(request.model_id, setting);
    END IF;
    RETURN request;
END $$;


-- The id of a verb's slot and its number of fillers, or else all NULL.
CREATE OR REPLACE FUNCTION thematicfit_store.slot_of(request thematicfit_store.request, verb_id integer, role_id integer)
RETURNS thematicfit_store.found_slot LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    slot thematicfit_store.found_slot;
BEGIN
    IF request.with_norms THEN
        SELECT s.slot, least(s.n_ranked, request.k) INTO slot.id, slot.n_fillers
        FROM thematicfit_store.plausibility_slots s
        WHERE s.model_id = request.model_id AND s.verb = verb_id AND s.role = role_id AND s.standing IS NOT NULL;
    ELSE
        SELECT s.id, least(s.n_ranked, request.k) INTO slot.id, slot.n_fillers FROM thematicfit_store.slots s
        WHERE s.model_id = request.model_id AND s.verb = verb_id AND s.role = role_id AND s.n_ranked > 0;
    END IF;
    RETURN slot;
END $$;


-- A verb's role as typed. With the role "curated", the verb is the name of a curated prototype.
CREATE OR REPLACE FUNCTION thematicfit_store.try_slot(
    request thematicfit_store.request, typed_verb text, typed_role text
) RETURNS thematicfit_store.found_slot LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    spelling text COLLATE "C" := thematicfit_store.clean(typed_role);
    found_role thematicfit_store.roles;
    found_verb thematicfit_store.found_word;
    slot thematicfit_store.found_slot;
BEGIN
    IF spelling = 'curated' THEN
        RETURN thematicfit_store.curated_slot(request, typed_verb);
    END IF;
    found_role := thematicfit_store.role_named(request.model_id, spelling);
    found_verb := thematicfit_store.find_word_as(request.model_id, typed_verb, 'v', request.with_norms);
    slot := thematicfit_store.slot_of(request, found_verb.id, found_role.id);
    slot.setting := coalesce(request.setting, found_role.setting);
    slot.verb_lemma := found_verb.lemma;
    slot.status := CASE
        WHEN found_role.id IS NULL THEN CASE WHEN spelling <> '' THEN 'unknown_role' ELSE 'missing' END
        WHEN found_verb.id IS NOT NULL AND slot.id IS NULL THEN 'no_prototype'
        ELSE found_verb.status
    END;
    RETURN slot;
END $$;


-- try_slot for a call that has no status to show, and so raises an error for an unknown role.
CREATE OR REPLACE FUNCTION thematicfit_store.find_slot(
    request thematicfit_store.request, typed_verb text, typed_role text
) RETURNS thematicfit_store.found_slot LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    slot thematicfit_store.found_slot := thematicfit_store.try_slot(request, typed_verb, typed_role);
BEGIN
    IF slot.status = 'unknown_role' THEN
        PERFORM thematicfit_store.find_role(request.model_id, typed_role);
    END IF;
    RETURN slot;
END $$;


-- The same request for a slot's prototype or a curated one, in a setting.
CREATE OR REPLACE FUNCTION thematicfit_store.for_prototype(
    request thematicfit_store.request, slot integer, curated integer, setting integer
) RETURNS thematicfit_store.request LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    request.slot := slot;
    request.curated := curated;
    request.setting := setting;
    RETURN request;
END $$;


-- The same request for a verb's role as typed. Where that has no prototype, neither has the request.
CREATE OR REPLACE FUNCTION thematicfit_store.for_slot(
    request thematicfit_store.request, verb text, role text
) RETURNS thematicfit_store.request LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    slot thematicfit_store.found_slot := thematicfit_store.find_slot(request, verb, role);
BEGIN
    RETURN thematicfit_store.for_prototype(request, slot.id, slot.curated, slot.setting);
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.has_prototype(request thematicfit_store.request)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT request.slot IS NOT NULL OR request.curated IS NOT NULL
$$;


-- The same request over every feature, to any rank.
CREATE OR REPLACE FUNCTION thematicfit_store.whole(request thematicfit_store.request)
RETURNS thematicfit_store.request LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    request.setting := thematicfit_store.setting_id(request.model_id, 'all');
    request.n := 2147483647;
    RETURN request;
END $$;
