-- What a model has. That depends on its corpus, its recipe and the release that built it.

CREATE OR REPLACE FUNCTION thematicfit_store.is_english(model integer)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN (SELECT m.language = 'en' FROM thematicfit_store.models m WHERE m.id = model);
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.has_plausibility(model integer)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM thematicfit_store.plausibility_weights w WHERE w.model_id = model);
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.has_norms(model integer)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM thematicfit_store.rated_words w WHERE w.model_id = model AND w.id = 0);
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.has_sketches(model integer)
RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM thematicfit_store.sketch_relations r WHERE r.model_id = model);
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.rebuild_advice(model text)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN model = 'demo' THEN 'Run `thematicfit demo --replace`.'
                ELSE 'Run its `thematicfit build` again, with --replace.' END
$$;
