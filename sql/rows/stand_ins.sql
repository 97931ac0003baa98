-- Names, pronouns, numbers and dates are rated as common nouns that stand in for them.

-- Corpora hold many names as nouns, to which the norms give no kind.
CREATE OR REPLACE FUNCTION thematicfit_store.is_common_noun(request thematicfit_store.request, noun thematicfit_store.found_word)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT noun.id IS NOT NULL AND (NOT request.with_norms OR cardinality(noun.kinds) > 0) IS TRUE
$$;


-- Those of some nouns that the model has.
CREATE OR REPLACE FUNCTION thematicfit_store.standing_in(request thematicfit_store.request, lemmas text[])
RETURNS thematicfit_store.found_word[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    lemma text;
    noun thematicfit_store.found_word;
    nouns thematicfit_store.found_word[];
BEGIN
    FOREACH lemma IN ARRAY lemmas LOOP
        noun := thematicfit_store.find_form(request.model_id, lemma || '-n', 'n', request.with_norms);
        IF noun.id IS NOT NULL THEN
            noun.status := 'stand_in';
            nouns := nouns || noun;
        END IF;
    END LOOP;
    RETURN nouns;
END $$;


-- The nouns that the norms give a name, in any letter case and with or without its last full stop. NULL if they lack it.
CREATE OR REPLACE FUNCTION thematicfit_store.listed_name(request thematicfit_store.request, typed text)
RETURNS thematicfit_store.found_word[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
#variable_conflict use_variable
DECLARE
    name text COLLATE "C" := lower(typed COLLATE "C");
BEGIN
    RETURN nullif(ARRAY(
        SELECT (SELECT ROW(w.id, w.lemma, w.pos, 'stand_in', w.frequency, true, w.kinds)::thematicfit_store.found_word
                FROM thematicfit_store.rated_words w WHERE w.model_id = request.model_id AND w.id = noun)
        FROM (SELECT unnest(s.nouns) AS noun FROM thematicfit_store.stand_ins s
              WHERE s.model_id = request.model_id AND lower(s.name) = ANY (ARRAY[name, name || '.'])) listed
    ), '{}');
END $$;


-- What "they" or "something" may be.
CREATE OR REPLACE FUNCTION thematicfit_store.anything()
RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT '{person,thing,object,food,idea,place}'::text[]
$$;


-- The nouns for a phrase in lower case that ends in a number, or is a date, a time or an address.
-- NULL for any other.
CREATE OR REPLACE FUNCTION thematicfit_store.figure_nouns(words text)
RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    w text COLLATE "C" := words;
    month constant text := '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?';
    last_word text COLLATE "C" := split_part(w, ' ', -1);
    is_number boolean := thematicfit_store.phrase_class(last_word) IS NOT DISTINCT FROM 'number';
BEGIN
    RETURN CASE
        WHEN last_word = ANY ('{monday,tuesday,wednesday,thursday,friday,saturday,sunday}') THEN '{day}'
        WHEN last_word = ANY ('{january,february,july,september,october,november,december}') AND w !~ '[0-9]' THEN '{month}'
        WHEN w !~ '[0-9@./]' AND NOT is_number THEN NULL
        WHEN last_word ~ '^(https?://|www[.])|^[a-z0-9.-]+[.](com|org|net|edu|gov)(/|$)' THEN '{website}'
        WHEN last_word LIKE '%_@_%' THEN '{address,person}'
        WHEN w ~ '[$£€¥]|\m(usd|eur|gbp)\M' AND (is_number OR last_word = ANY ('{usd,eur,gbp,m,bn,k}'))
             OR last_word LIKE 'us$%' THEN '{money,dollar}'
        WHEN w ~ ('(\m' || month || ' [0-9]{1,2}(st|nd|rd|th)?|\m[0-9]{1,2}(st|nd|rd|th)? (of )?' || month
                  || '|\m[0-9]{1,4}([-/.])[0-9]{1,2}[-/.][0-9]{2,4})( [0-9]{4})?$') THEN '{day}'
        WHEN w ~ '[0-9] ?([ap][.]?m|o''clock)( [a-z]{3})?$|[0-9]:[0-9][0-9]$' THEN '{hour}'
        WHEN NOT is_number THEN NULL
        WHEN last_word LIKE '%\%' THEN '{percent,share}'
        WHEN last_word ~ '^(1[0-9]|20)?[0-9]0''?s$' THEN '{decade}'
        WHEN last_word ~ '^(1[0-9]|20)[0-9][0-9]([-–/][0-9]+)?$' THEN '{year}'
        ELSE '{number}'
    END;
END $$;


-- A head word, with the words before it that may belong to a name or a compound. `written` has
-- them as typed, and `words` in lower case. `before` is the determiner that precedes them, as typed.
CREATE OR REPLACE FUNCTION thematicfit_store.read_head(
    request thematicfit_store.request, written text[], words text[], before text
) RETURNS thematicfit_store.phrase LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    n constant integer := cardinality(words);
    head constant text COLLATE "C" := words[n];
    is_capitalised constant boolean := written[n] COLLATE "C" <> head;
    whole constant text COLLATE "C" := array_to_string(written, ' ');
    first integer;  -- the first word of the noun, or of the name
    name_start integer := n;
    noun thematicfit_store.found_word;
    names thematicfit_store.found_word[];
    is_common boolean;
    phrase thematicfit_store.phrase;
BEGIN
    FOR i IN greatest(n - 3, 1) .. n LOOP
        first := i;
        noun := thematicfit_store.known_word(request, array_to_string(words[i:], '_'), 'n');
        EXIT WHEN noun.id IS NOT NULL;
    END LOOP;
    IF noun.id IS NULL AND NOT is_capitalised THEN
        noun := thematicfit_store.known_word(request, thematicfit_store.americanised(head), 'n');
    END IF;
    is_common := thematicfit_store.is_common_noun(request, noun);
    IF noun.id IS NOT NULL THEN
        noun.status := CASE WHEN first > 1 THEN 'head' ELSE noun.status END;
        phrase.nouns := ARRAY[noun];
    END IF;
    phrase.words := array_to_string(written[first:], ' ');
    phrase.status := 'unknown_filler';
    IF n > 1 AND thematicfit_store.is_title(words[n - 1]) AND (is_capitalised OR length(words[n - 1]) < 4) THEN
        phrase.words := whole;
        phrase.nouns := thematicfit_store.standing_in(request, '{person}');
        RETURN phrase;
    ELSIF is_common AND NOT is_capitalised AND (n = 1 OR whole = array_to_string(words, ' ') OR first < n) THEN
        RETURN phrase;
    END IF;

    FOR i IN greatest(n - 5, 1) .. n LOOP
        EXIT WHEN is_common AND (i > first OR i = n AND NOT is_capitalised);
        names := thematicfit_store.listed_name(request, array_to_string(words[i:], ' '));
        name_start := i;
        EXIT WHEN names IS NOT NULL;
    END LOOP;
    IF names IS NOT NULL AND name_start = 1 OR NOT is_capitalised THEN
        NULL;  -- nothing is left to guess
    ELSIF n > 1 AND head = ANY ('{inc,corp,ltd,llc,plc,co,gmbh,llp}') THEN
        names := thematicfit_store.standing_in(request, '{company}');
        name_start := 1;
        is_common := false;
    ELSIF n > 1 AND written[1] COLLATE "C" <> words[1] AND (first = n OR NOT is_common) AND (
        thematicfit_store.is_title(words[1]) OR head = ANY ('{jr,sr}')
        OR (thematicfit_store.listed_name(request, words[1]))[1].lemma = 'person'
    ) THEN
        names := thematicfit_store.standing_in(request, '{person}') || names;
        name_start := 1;
    ELSIF NOT is_common AND (names IS NULL OR written[n - 1] COLLATE "C" <> words[n - 1])
          -- A capital on a common noun counts only where small letters show that it was a choice.
          OR first = n AND written[n] COLLATE "C" ~ '[a-z]' AND (n > 1 OR before COLLATE "C" = lower(before COLLATE "C")) THEN
        phrase.is_guess := true;
        names := names || thematicfit_store.standing_in(request, CASE
            WHEN is_common AND lower(before COLLATE "C") = 'the' THEN '{organization}'  -- the Eiffel Tower is nobody
            ELSE '{person,organization,city}' END::text[]);
        name_start := 1;
    END IF;

    IF names IS NOT NULL THEN
        phrase.words := array_to_string(written[least(name_start, first):], ' ');
        noun.status := CASE WHEN first > 1 THEN 'head' ELSE 'ambiguous' END;
        phrase.nouns := CASE WHEN is_common OR phrase.is_guess AND noun.id IS NOT NULL THEN noun || names ELSE names END;
    END IF;
    RETURN phrase;
END $$;
