-- Words as typed. Every function finds its words here.

-- Lower case as a corpus has it. lower() alone depends on the database's locale, or on ICU, which
-- some builds lack. The installer defines capitals() and small_letters() from Python's tables.
CREATE OR REPLACE FUNCTION thematicfit_store.lower_case(typed text)
RETURNS text LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    form text COLLATE "C" := lower(typed COLLATE "C");
BEGIN
    IF octet_length(form) = length(form) THEN
        RETURN form;
    ELSIF form ~ ('[İ' || thematicfit_store.capitals() || ']') THEN
        -- Two capitals have no one small letter: the dotted I, and sigma, which differs at a word's end.
        form := replace(lower(normalize(form)), 'İ', U&'i\0307');
        form := regexp_replace(form, '(?<=[Ά-ώἀ-ῼ])Σ(?![Ά-ώἀ-ῼ])', 'ς', 'g');
        form := translate(form, thematicfit_store.capitals(), thematicfit_store.small_letters());
    END IF;
    RETURN form;
END $$;


-- Lower case, NFC, single spaces, trimmed.
CREATE OR REPLACE FUNCTION thematicfit_store.clean(typed text)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN typed COLLATE "C" ~ '^[a-z-]+$' THEN typed ELSE normalize(btrim(regexp_replace(
        thematicfit_store.lower_case(typed) COLLATE "C",
        '[\s\u001c-\u001f\u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+', ' ', 'g'
    ))) COLLATE "default" END
$$;


-- Looks up a cleaned form. A suffix, as in saw-v, forces that lemma. All NULL if unknown.
CREATE OR REPLACE FUNCTION thematicfit_store.find_form(
    model integer, typed text, wanted_pos text, with_norms boolean
) RETURNS thematicfit_store.found_word LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    spelling text COLLATE "C" := typed;
    word thematicfit_store.found_word;
BEGIN
    IF with_norms THEN
        RETURN thematicfit_store.find_rated_form(model, typed, wanted_pos);
    ELSIF spelling LIKE '%-_' THEN
        SELECT w.id, w.lemma, w.pos, 'ok', w.frequency, w.norm IS NOT NULL INTO word
        FROM thematicfit_store.words w
        WHERE w.model_id = model AND w.lemma = left(spelling, -2) AND w.pos = right(spelling, 1);
        IF FOUND THEN
            RETURN word;
        END IF;
    END IF;
    SELECT w.id, w.lemma, w.pos, f.status, w.frequency, w.norm IS NOT NULL INTO word
    FROM thematicfit_store.forms f
    LEFT JOIN thematicfit_store.words w ON w.model_id = model AND w.id = f.word
    WHERE f.model_id = model AND f.form = spelling AND f.pos = wanted_pos COLLATE "C";
    RETURN word;
END $$;


-- The status of a word that a model lacks.
CREATE OR REPLACE FUNCTION thematicfit_store.unknown_status(pos text)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE pos WHEN 'v' THEN 'unknown_verb' WHEN 'n' THEN 'unknown_filler' ELSE 'unknown_word' END
$$;


-- The noun of a filler that is listed with its relation, as in on:beach. NULL for any other form.
CREATE OR REPLACE FUNCTION thematicfit_store.without_relation(model integer, form text)
RETURNS text LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT noun FROM thematicfit_store.roles r, unnest(r.relations) relation, substr(form, length(relation) + 2) noun
    WHERE r.model_id = model AND starts_with(form COLLATE "C", relation || ':') AND noun COLLATE "C" NOT LIKE '%:%'
    LIMIT 1
$$;


-- Resolves a word as typed, with its status.
CREATE OR REPLACE FUNCTION thematicfit_store.find_word(
    model integer, typed text, pos text, with_norms boolean DEFAULT false
) RETURNS thematicfit_store.found_word LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    form text COLLATE "C" := thematicfit_store.clean(typed);
    word thematicfit_store.found_word := thematicfit_store.find_form(model, form, pos, with_norms);
    english boolean;
BEGIN
    IF word.status IS NOT NULL THEN
        RETURN word;
    ELSIF coalesce(form, '') = '' THEN
        word.status := 'missing';
        RETURN word;
    ELSIF form LIKE '%_:_%' AND pos = 'n' AND thematicfit_store.without_relation(model, form) IS NOT NULL THEN
        RETURN thematicfit_store.find_word(model, thematicfit_store.without_relation(model, form), pos, with_norms);
    ELSIF form !~ '[^ _][ _]+[^ _]' THEN
        word.status := thematicfit_store.unknown_status(pos);
        RETURN word;
    END IF;

    -- Several words. A corpus may hold them as one lemma, joined by a space or an underscore.
    form := replace(form, '_', ' ');
    english := thematicfit_store.is_english(model);
    IF english THEN
        form := regexp_replace(form, CASE pos WHEN 'v' THEN '^to ' ELSE '^(the|an?) ' END, '');
    END IF;
    word := thematicfit_store.find_form(model, form, pos, with_norms);
    IF word.status IS NULL THEN
        word := thematicfit_store.find_form(model, replace(form, ' ', '_'), pos, with_norms);
    END IF;
    IF word.status IS NOT NULL THEN
        RETURN word;
    ELSIF form NOT LIKE '% %' THEN
        word.status := thematicfit_store.unknown_status(pos);
        RETURN word;
    END IF;

    -- A phrase's head is offered but has no id, so nothing scores it: a hot dog is no dog.
    IF english THEN
        word := thematicfit_store.find_form(model, CASE pos
            WHEN 'v' THEN split_part(form, ' ', 1)
            ELSE split_part(regexp_replace(form, ' (of|with|in|on|at|for|from) .*', ''), ' ', -1)
        END, pos, with_norms);
    END IF;
    word.id := NULL;
    word.status := 'phrase';
    RETURN word;
END $$;


-- find_word for scoring: a suffix cannot make a verb a filler, and no head word is offered.
CREATE OR REPLACE FUNCTION thematicfit_store.find_word_as(
    model integer, typed text, pos text, with_norms boolean DEFAULT false
) RETURNS thematicfit_store.found_word LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    word thematicfit_store.found_word := thematicfit_store.find_word(model, typed, pos, with_norms);
    unscored thematicfit_store.found_word;
BEGIN
    IF word.pos = pos AND word.id IS NOT NULL THEN
        RETURN word;
    END IF;
    unscored.status := CASE WHEN word.id IS NULL THEN word.status ELSE thematicfit_store.unknown_status(pos) END;
    RETURN unscored;
END $$;


-- Whether a noun as typed is also a name that the norms know: Apple may be no apple.
CREATE OR REPLACE FUNCTION thematicfit_store.may_be_name(
    request thematicfit_store.request, typed text, word thematicfit_store.found_word
) RETURNS boolean LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT word.status = 'ok' AND typed COLLATE "C" <> lower(typed COLLATE "C")
       AND thematicfit_store.listed_name(request, btrim(typed)) IS NOT NULL
$$;


-- The noun that is scored for a filler as typed. Without an id, its status says why there is none.
CREATE OR REPLACE FUNCTION thematicfit_store.find_filler(request thematicfit_store.request, typed text)
RETURNS thematicfit_store.found_word LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    word thematicfit_store.found_word := thematicfit_store.find_word_as(request.model_id, typed, 'n', request.with_norms);
BEGIN
    IF thematicfit_store.may_be_name(request, typed, word) THEN
        word.status := 'ambiguous';
    END IF;
    RETURN word;
END $$;


-- How strongly a word claims a typed form. Of several parts of speech, the strongest is taken.
CREATE OR REPLACE FUNCTION thematicfit_store.claim(
    form text, lemma text, frequency double precision, has_vector boolean
) RETURNS double precision LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    -- A lemma outweighs a word that only inflects to it, unless it is so much rarer that it is mostly
    -- a parser's slip: "drawing" is the noun, but "going" is the verb go.
    SELECT CASE WHEN NOT has_vector THEN -1 WHEN lemma = form THEN 20 * frequency ELSE frequency END
$$;


-- A noun as a list of fillers shows it, which is how to type it to get the same score. The lemma
-- "people" is shown as people-n if "people" is read as person.
CREATE OR REPLACE FUNCTION thematicfit_store.listed_noun(model integer, word integer)
RETURNS TABLE (spelling text, frequency double precision) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT (w.lemma || CASE WHEN right(w.lemma, 2) IN ('-n', '-v', '-j', '-r') OR EXISTS (
               SELECT FROM thematicfit_store.forms f
               WHERE f.model_id = model AND f.form = w.lemma AND f.pos = 'n' AND f.word IS DISTINCT FROM w.id
           ) THEN '-n' ELSE '' END) COLLATE "default", w.frequency
    FROM thematicfit_store.words w WHERE w.model_id = model AND w.id = listed_noun.word LIMIT 1
$$;
