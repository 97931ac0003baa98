-- The words that have sketches: all of the corpus's, so adjectives and rare words too.

-- A model by name, or an error if it has no sketches.
CREATE OR REPLACE FUNCTION thematicfit_store.sketching_model(model text)
RETURNS integer LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    found_id integer := thematicfit_store.model_id(model);
BEGIN
    IF NOT thematicfit_store.has_sketches(found_id) THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = (
            SELECT format('The model %L has no word sketches. %s', m.name, CASE
                WHEN m.n_slots = 0 OR EXISTS (
                    SELECT FROM thematicfit_store.plausibility_weights w WHERE w.model_id = m.id AND w.of_scores)
                THEN 'They need counts of dependency triples, not paths, windows or ready scores.'
                ELSE 'It was built before there were any. ' || thematicfit_store.rebuild_advice(m.name)
            END) FROM thematicfit_store.models m WHERE m.id = found_id);
    END IF;
    RETURN found_id;
END $$;


-- A part of speech as typed, by its letter or its name. NULL and the empty text mean any.
CREATE OR REPLACE FUNCTION thematicfit_store.part_of_speech(typed text)
RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    letters constant text[] COLLATE "C" := '{n,v,j,r}';
    spelling text COLLATE "C" := nullif(thematicfit_store.clean(typed), '');
    letter text COLLATE "C" := coalesce(
        letters[array_position('{noun,verb,adjective,adverb}'::text[], spelling)], spelling);
BEGIN
    IF letter <> ALL (letters) THEN
        PERFORM thematicfit_store.reject('part of speech', typed, letters);
    END IF;
    RETURN letter;
END $$;


-- The words that a typed one may stand for, the strongest claim first. A suffix chooses as `pos` does.
CREATE OR REPLACE FUNCTION thematicfit_store.sketch_readings(model integer, typed text, pos text)
RETURNS SETOF thematicfit_store.sketch_words LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    form text COLLATE "C" := thematicfit_store.clean(typed);
    wanted text COLLATE "C" := thematicfit_store.part_of_speech(pos);
    with_norms boolean := thematicfit_store.has_norms(model);
BEGIN
    RETURN QUERY SELECT * FROM thematicfit_store.sketch_words w
    WHERE w.model_id = model AND w.lemma = left(form, -2) AND w.pos = coalesce(wanted, w.pos)
      AND right(form, 2) = '-' || w.pos;
    IF FOUND THEN
        RETURN;
    END IF;
    RETURN QUERY
    SELECT w.* FROM unnest('{n,v,j,r}'::text[]) AS part, LATERAL (
        -- Scoring's reading of the form if there is one, and otherwise the form as a lemma.
        SELECT w.* FROM unnest(ARRAY[
            (thematicfit_store.find_word_as(model, form, part, with_norms)).lemma, form, replace(form, ' ', '_')
        ]) WITH ORDINALITY AS tried (lemma, place), LATERAL (
            SELECT * FROM thematicfit_store.sketch_words w
            WHERE w.model_id = model AND w.lemma = tried.lemma COLLATE "C" AND w.pos = part COLLATE "C" LIMIT 1
        ) w ORDER BY tried.place LIMIT 1
    ) w
    WHERE part = coalesce(wanted, part)
    ORDER BY thematicfit_store.claim(form, w.lemma, w.frequency, true) DESC, w.id;
END $$;


-- Two words to compare, each in its own model. They get one part of speech if they share any.
CREATE OR REPLACE FUNCTION thematicfit_store.sketch_pair(
    a_model integer, a text, b_model integer, b text, pos text,
    OUT a_word thematicfit_store.sketch_words, OUT b_word thematicfit_store.sketch_words
) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT x.word, y.word
    FROM (SELECT r AS word, row_number() OVER () AS place FROM thematicfit_store.sketch_readings(a_model, a, sketch_pair.pos) r) x
    FULL JOIN (SELECT r AS word, row_number() OVER () AS place FROM thematicfit_store.sketch_readings(b_model, b, sketch_pair.pos) r) y ON true
    ORDER BY (x.word).pos = (y.word).pos DESC, x.place + y.place, x.place, y.place LIMIT 1
$$;
