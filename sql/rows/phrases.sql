-- From a filler as written to the nouns that it may be rated as.

-- The first words of some text, with commas, brackets and the possessive 's as words of their own.
CREATE OR REPLACE FUNCTION thematicfit_store.split_words(typed text)
RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    most constant integer := 40;
    spaced text COLLATE "C" := translate(normalize(typed), U&'\2019\2018[]_\00A0\202F\2009"\201C\201D*?!', '''''()    ');
BEGIN
    spaced := regexp_replace(spaced, '''[sS]\M(?<![0-9]..)|[;()—–](?![0-9])|[,:](?![0-9/])|--', ' \& ', 'g');
    spaced := regexp_replace(spaced, '[.'']+(?=\s|$)|(?<=^|\s)''(?![sS]\M)|''(ve|ll|d|re|m)\M', '', 'g');
    RETURN (array_remove(regexp_split_to_array(spaced, '\s+'), ''))[:most];
END $$;


-- Whether the word after a noun is no longer part of its phrase: "the man sitting there", "a pie made
-- today", "the man responsible", "the window opposite her".
CREATE OR REPLACE FUNCTION thematicfit_store.follows_head(
    request thematicfit_store.request, before text, word text, next_class text
) RETURNS boolean LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    noun thematicfit_store.found_word := thematicfit_store.known_word(request, word, 'n');
    is_common constant boolean := thematicfit_store.is_common_noun(request, noun);
    verb thematicfit_store.found_word;
    head thematicfit_store.found_word;
BEGIN
    IF next_class IN ('article', 'determiner', 'person') AND thematicfit_store.preposition_uses(word) IS NOT NULL THEN
        RETURN true;
    ELSIF is_common AND (noun.lemma = word COLLATE "C" AND word COLLATE "C" NOT LIKE '%ing' OR word COLLATE "C" LIKE '%s') THEN
        RETURN false;
    END IF;
    head := thematicfit_store.known_word(request, before, 'n');
    IF head.id IS NULL OR (thematicfit_store.known_word(request, before || '_' || word, 'n')).id IS NOT NULL THEN
        RETURN false;
    END IF;
    verb := thematicfit_store.known_word(request, word, 'v');
    IF verb.id IS NULL OR verb.lemma = word COLLATE "C" OR word COLLATE "C" LIKE '%s' THEN
        RETURN NOT is_common AND next_class IS NOT NULL AND word COLLATE "C" ~ '..([ai]ble|ly|ous|ful|less|ive)$';
    END IF;
    RETURN (next_class IN ('article', 'determiner', 'person')
        -- "Building" and "meeting" are nouns in their own right, and "sitting" hardly is.
        OR (noun.id IS NULL OR 20 * noun.frequency < verb.frequency) AND (
            next_class IS NOT NULL OR head.lemma <> before COLLATE "C"
            OR word COLLATE "C" LIKE '%ing' AND head.kinds[1] IN ('person', 'animal'))
    ) IS TRUE;
END $$;


-- Where the noun phrase that starts at `start` has its head, and where it stops: at a
-- preposition, a conjunction, a clause or the end. `first` is the first word after its determiners.
CREATE OR REPLACE FUNCTION thematicfit_store.find_head(
    request thematicfit_store.request, written text[], words text[], classes text[], start integer,
    OUT first integer, OUT head integer, OUT stop integer
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    n constant integer := cardinality(words);
    class text;
    has_noun boolean := false;
    goes_on boolean;
BEGIN
    first := start;
    stop := n + 1;
    FOR i IN start .. n LOOP
        class := classes[i];
        goes_on := i < n AND coalesce(classes[i + 1], 'number') = 'number';
        IF words[i] = '''s' THEN
            IF i < n AND classes[i + 1] IS DISTINCT FROM 'preposition' THEN
                first := i + 1;
                has_noun := false;
            END IF;
        ELSIF class IS NULL THEN
            IF has_noun AND head = i - 1 AND written[i] = words[i] AND thematicfit_store.follows_head(
                request, words[head], words[i], CASE WHEN i = n THEN 'break' ELSE classes[i + 1] END
            ) OR classes[head] = 'person' AND words[head] <> ALL ('{her,you,we,us}')
              OR words[head] LIKE '%thing' AND classes[head] = 'anything' THEN
                stop := i;
                EXIT;
            END IF;
            head := i;
            has_noun := true;
        ELSIF class = 'number' THEN
            head := CASE WHEN has_noun THEN head ELSE i END;
        ELSIF class = 'adverb' THEN
            first := CASE WHEN has_noun THEN first ELSE i + 1 END;
        ELSIF head IS NULL AND class IN ('preposition', 'break', 'conjunction') OR words[i] = 'than' AND NOT has_noun THEN
            first := i + 1;  -- in the park, about five, more than ten
        ELSIF class IN ('conjunction', 'break') AND has_noun AND goes_on AND head = first AND words[head] NOT LIKE '%s'
              AND words[i] = ANY ('{and,or,&,-,","}') AND (
                  words[i] = '-' OR i + 1 < n AND classes[i + 2] IS NULL
                  OR (thematicfit_store.known_word(request, words[head], 'n')).id IS NULL AND words[i] = ','
              ) THEN
            has_noun := false;  -- black and white photos; a big, old house
        ELSIF class IN ('preposition', 'conjunction', 'break')
              OR has_noun AND NOT (words[i] = ANY ('{one,ones,other,others,few,many}'))
              OR classes[head] IN ('person', 'empty') AND class <> 'anything' THEN
            stop := i;
            EXIT;
        ELSIF class IN ('article', 'determiner') THEN
            first := i + 1;
        ELSIF classes[head] IS DISTINCT FROM 'person' THEN
            head := i;  -- a pronoun, unless a noun follows
            first := i + 1;
            has_noun := false;
        END IF;
    END LOOP;
    first := least(first, head);
END $$;


-- One noun phrase, from `start` on, and the place where it stops.
CREATE OR REPLACE FUNCTION thematicfit_store.read_phrase(
    request thematicfit_store.request, written text[], words text[], classes text[], start integer,
    OUT phrase thematicfit_store.phrase, OUT stop integer
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    span record := thematicfit_store.find_head(request, written, words, classes, start);
    head constant integer := span.head;
    lemmas text[];
    noun thematicfit_store.found_word;
    measure text;
    contents record;
    whole thematicfit_store.phrase;
BEGIN
    stop := span.stop;
    phrase.words := array_to_string(written[start : stop - 1], ' ');
    phrase.status := 'unknown_filler';
    IF head IS NULL THEN
        RETURN;
    END IF;

    -- A name or a compound may run on past its head: Bank of America, point of view.
    IF words[stop] = ANY ('{of,and,&}') OR words[head + 1] = '''s' THEN
        FOR reach IN REVERSE least(head + 3, cardinality(words)) .. head + 1 LOOP
            CONTINUE WHEN reach < cardinality(words) AND classes[reach + 1] IS NULL;
            phrase.nouns := thematicfit_store.listed_name(
                request, replace(array_to_string(words[span.first : reach], ' '), ' ''s', '''s'));
            noun := thematicfit_store.known_word(request, array_to_string(words[head : reach], '_'), 'n');
            IF phrase.nouns IS NOT NULL OR noun.id IS NOT NULL THEN
                noun.status := 'head';
                phrase.nouns := coalesce(phrase.nouns, ARRAY[noun]);
                phrase.words := array_to_string(written[span.first : reach], ' ');
                stop := reach + 1;
                RETURN;
            END IF;
        END LOOP;
    END IF;

    IF words[stop] = 'of' AND classes[head] = 'number'
       AND thematicfit_store.figure_nouns(array_to_string(words[head : stop + 1], ' ')) = '{day}' THEN
        stop := stop + 2;  -- the 3rd of March
        phrase.words := array_to_string(written[start : stop - 1], ' ');
    END IF;
    lemmas := thematicfit_store.figure_nouns(array_to_string(words[start : stop - 1], ' '));
    IF lemmas = '{number}' AND classes[head] IS NULL THEN
        lemmas := NULL;  -- room 101
    END IF;
    phrase.is_guess := classes[head] = 'anything' OR lemmas = '{number}';
    IF phrase.is_guess THEN
        lemmas := lemmas || thematicfit_store.anything();
    ELSIF classes[head] = 'person' THEN
        lemmas := '{person}';
    END IF;
    IF lemmas IS NOT NULL OR classes[head] = 'empty' THEN
        phrase.nouns := thematicfit_store.standing_in(request, coalesce(lemmas, '{}'));
        phrase.status := CASE WHEN classes[head] IN ('person', 'anything', 'empty') THEN 'pronoun' ELSE phrase.status END;
        measure := CASE WHEN phrase.is_guess THEN 'quantity' WHEN lemmas[1] = 'percent' THEN 'part' END;
    ELSE
        phrase := thematicfit_store.read_head(
            request, written[span.first : head], words[span.first : head],
            CASE WHEN span.first > start THEN written[span.first - 1] END);
        noun := phrase.nouns[1];
        measure := CASE WHEN noun.lemma = 'number' AND words[start] <> 'the' THEN 'quantity'
                        WHEN noun.status <> 'stand_in' THEN thematicfit_store.measure_class(noun.lemma) END;
    END IF;

    IF words[stop] = 'of' AND stop < cardinality(words) AND (measure IS NOT NULL OR noun.kinds[1] = 'object') THEN
        contents := thematicfit_store.read_phrase(request, written, words, classes, stop + 1);
        IF measure IS NULL AND (contents.phrase).nouns[1].kinds[1] IN ('drink', 'stuff') THEN
            measure := 'container';  -- a flagon of ale
        END IF;
        IF measure IS NOT NULL AND (contents.phrase).nouns IS NOT NULL THEN
            whole := phrase;
            phrase := contents.phrase;
            stop := contents.stop;
            IF measure <> 'quantity' THEN
                phrase.nouns := phrase.nouns || whole.nouns;
                phrase.container := CASE measure WHEN 'container' THEN noun.id END;
            END IF;
        ELSIF measure <> 'part' THEN
            phrase.is_guess := true;  -- a cup of something unknown
        END IF;
    END IF;
END $$;


-- A phrase for each conjunct of a filler.
CREATE OR REPLACE FUNCTION thematicfit_store.read_filler(request thematicfit_store.request, typed text)
RETURNS thematicfit_store.phrase[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    longest constant integer := 1000;
    noun thematicfit_store.found_word;
    phrase thematicfit_store.phrase;
    phrases thematicfit_store.phrase[];
    parted thematicfit_store.phrase[];
    written text[] COLLATE "C";
    words text[] COLLATE "C";
    classes text[];
    part record;
    start integer := 1;
    next_word integer;
BEGIN
    IF length(typed) > longest THEN
        phrase.status := 'phrase';
        RETURN ARRAY[phrase];
    END IF;
    noun := thematicfit_store.find_word_as(request.model_id, typed, 'n', request.with_norms);
    phrase.words := typed;
    phrase.status := noun.status;
    IF noun.id IS NOT NULL THEN
        phrase.nouns := ARRAY[noun];
        -- Most fillers are plain nouns. One with a suffix or a relation (apple-n, on:beach) is meant as it is.
        IF typed COLLATE "C" ~ '^[a-z]+$' AND thematicfit_store.phrase_class(typed) IS NULL
           AND thematicfit_store.is_common_noun(request, noun) OR typed COLLATE "C" ~* '-n$|[a-z]:' THEN
            RETURN ARRAY[phrase];
        END IF;
    END IF;
    IF noun.status = 'missing' OR NOT thematicfit_store.is_english(request.model_id) THEN
        RETURN ARRAY[phrase];
    END IF;

    written := thematicfit_store.split_words(typed);
    words := string_to_array(thematicfit_store.lower_case(array_to_string(written, ' ')), ' ');
    FOR i IN 1 .. cardinality(words) LOOP
        classes[i] := CASE
            WHEN written[i] = ANY ('{US,WHO}') OR words[i] = 'while' AND classes[i - 1] = 'article' THEN NULL
            WHEN words[i] = 'half' AND thematicfit_store.phrase_class(words[i + 1]) IN ('article', 'determiner') THEN 'adverb'
            ELSE thematicfit_store.phrase_class(words[i])
        END;
    END LOOP;
    LOOP
        part := thematicfit_store.read_phrase(request, written, words, classes, start);
        phrases := phrases || part.phrase;
        next_word := part.stop + CASE WHEN words[part.stop] = ',' AND classes[part.stop + 1] = 'conjunction' THEN 2 ELSE 1 END;
        -- A comma joins nouns only in a list that a conjunction ends.
        EXIT WHEN next_word > cardinality(words) OR (words[next_word - 1] = ANY ('{and,or,nor,&}') OR (
            words[part.stop] = ',' AND (words[next_word + 1 : next_word + 2] && '{and,or,","}')
            AND words[next_word:] && '{and,or}' AND classes[next_word] IS DISTINCT FROM 'person'
        )) IS NOT TRUE;
        start := next_word;
    END LOOP;

    IF noun.id IS NOT NULL AND (phrases[1]).status = 'unknown_filler' AND (phrases[1]).nouns IS NULL THEN
        RETURN ARRAY[phrase];  -- a lone "while" can only be the noun
    ELSIF cardinality(phrases) = 1 AND (phrases[1]).status = 'unknown_filler' AND (phrases[1]).nouns IS NULL
       AND (phrases[1]).words COLLATE "C" ~ '[a-z]{2}-[a-z]{2}' THEN
        parted := thematicfit_store.read_filler(request, replace(typed COLLATE "C", '-', ' '));  -- editor-in-chief
        IF (parted[1]).nouns IS NOT NULL THEN
            RETURN parted;
        END IF;
    END IF;

    -- A noun keeps its own status only where it is the whole filler.
    FOR i IN 1 .. cardinality(phrases) LOOP
        phrase := phrases[i];
        phrase.words := replace(phrase.words COLLATE "C", ' ''s', '''s');
        FOR j IN 1 .. coalesce(cardinality(phrase.nouns), 0) LOOP
            IF phrase.nouns[j].status <> 'stand_in' THEN
                phrase.nouns[j].status := CASE
                    WHEN phrase.nouns[j].id IS DISTINCT FROM noun.id AND cardinality(words) > 1 THEN 'head'
                    WHEN phrase.nouns[j].status = 'head' THEN noun.status
                    ELSE phrase.nouns[j].status
                END;
            END IF;
        END LOOP;
        phrases[i] := phrase;
    END LOOP;
    RETURN phrases;
END $$;
