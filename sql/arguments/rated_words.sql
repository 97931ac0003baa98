-- The words that plausibility knows in a model with norms. Other measures know only the corpus's.

-- find_form among these words. An unknown one with a hyphen is tried as a compound, and then a pair
-- of nouns as its second: a sun-god is a god.
CREATE OR REPLACE FUNCTION thematicfit_store.find_rated_form(model integer, typed text, wanted_pos text)
RETURNS thematicfit_store.found_word LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    spelling text COLLATE "C" := typed;
    word thematicfit_store.found_word;
BEGIN
    IF spelling LIKE '%-_' THEN
        SELECT w.id, w.lemma, w.pos, 'ok', w.frequency, true, w.kinds INTO word FROM thematicfit_store.rated_words w
        WHERE w.model_id = model AND w.lemma = left(spelling, -2) AND w.pos = right(spelling, 1);
        IF FOUND THEN
            RETURN word;
        END IF;
    END IF;
    SELECT w.id, w.lemma, w.pos, f.status, w.frequency, true, w.kinds INTO word
    FROM thematicfit_store.rated_forms f
    LEFT JOIN thematicfit_store.rated_words w ON w.model_id = model AND w.id = f.word
    WHERE f.model_id = model AND f.form = spelling AND f.pos = wanted_pos COLLATE "C";
    IF FOUND OR (spelling ~ '^[^-]+(-[^-]+){0,2}-[^-]{2,}$') IS NOT TRUE THEN
        RETURN word;
    END IF;

    word := thematicfit_store.find_rated_form(model, replace(spelling, '-', '_'), wanted_pos);
    IF word.id IS NULL THEN
        word := thematicfit_store.find_rated_form(model, replace(spelling, '-', ''), wanted_pos);
    END IF;
    IF word.id IS NULL AND wanted_pos COLLATE "C" = 'n' AND spelling ~ '^[^-]{2,}-[^-]+$' AND 2 = (
        SELECT count(*) FROM string_to_table(spelling, '-') part
        WHERE (SELECT cardinality(w.kinds) > 0 FROM thematicfit_store.rated_words w
               WHERE w.model_id = model AND w.id = (SELECT id FROM thematicfit_store.find_rated_form(model, part, 'n')))
    ) THEN
        word := thematicfit_store.find_rated_form(model, split_part(spelling, '-', 2), 'n');
        word.status := 'ambiguous';
    END IF;
    RETURN word;
END $$;


-- The public resolve, among the words that one measure scores. For notices, it has the status "name".
CREATE OR REPLACE FUNCTION thematicfit_store.resolve_for(typed text, pos text, model text, measure text)
RETURNS thematicfit.resolved_word LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT w.lemma, CASE WHEN pos = 'n' AND thematicfit_store.may_be_name(request, typed, w) THEN 'name' ELSE w.status END,
           w.frequency
    FROM thematicfit_store.new_request(model, measure, 1, 1, NULL) request,
         thematicfit_store.find_word(request.model_id, typed, pos, request.with_norms) w
$$;
