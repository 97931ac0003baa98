-- From a verb and a role as written to the slots that they may mean.

-- A known word by its form in lower case, or else all NULL.
CREATE OR REPLACE FUNCTION thematicfit_store.known_word(request thematicfit_store.request, form text, pos text)
RETURNS thematicfit_store.found_word LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    word thematicfit_store.found_word := thematicfit_store.find_form(request.model_id, form, pos, request.with_norms);
BEGIN
    IF word.id IS NULL AND NOT request.with_norms AND strpos(form COLLATE "C", '_') > 0 THEN
        word := thematicfit_store.find_form(request.model_id, replace(form COLLATE "C", '_', ' '), pos, false);
    END IF;
    RETURN CASE WHEN word.id IS NOT NULL AND word.pos = pos THEN word END;
END $$;


-- A word in lower case as Americans would spell it, if it is British. Only a guess, for unknown words.
CREATE OR REPLACE FUNCTION thematicfit_store.americanised(word text)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT regexp_replace(regexp_replace(regexp_replace(regexp_replace(word COLLATE "C",
        '(..[iy])s(e[sdr]?|ers|ing|ations?)$', '\1z\2'), '(..)our(s|ed|ing|ers?)?$', '\1or\2'),
        '(.[bt])re(s?)$', '\1er\2'), 'ae(?=[dmns])|oe(?=[ads].)', 'e')
$$;


-- The main verb of "didn't pick it up", without its particle, and the words after it that may
-- belong to it. Without an id, its status says why there is none.
CREATE OR REPLACE FUNCTION thematicfit_store.read_verb(
    request thematicfit_store.request, typed text, OUT verb thematicfit_store.found_word, OUT particles text[]
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    longest constant integer := 200;
    words text[] COLLATE "C";
    class text;
    main thematicfit_store.found_word;
    candidate thematicfit_store.found_word;
    place integer;  -- of the main verb
    is_settled boolean := false;
BEGIN
    particles := '{}';
    IF length(typed) > longest THEN
        verb.status := 'phrase';
        RETURN;
    END IF;
    verb := thematicfit_store.find_word_as(request.model_id, typed, 'v', request.with_norms);
    IF verb.id IS NOT NULL AND strpos(verb.lemma, '_') = 0 OR verb.status = 'missing'
       OR NOT thematicfit_store.is_english(request.model_id) THEN
        RETURN;
    END IF;

    words := string_to_array(btrim(regexp_replace(regexp_replace(
        translate(thematicfit_store.clean(typed) COLLATE "C", '’', ''''), 'n''t\M|''(ve|ll|d|s|re|m)\M|-v$', ' ', 'g'),
        '[ _.,;:!?"“”]+', ' ', 'g')), ' ');
    IF cardinality(words) = 1 AND (thematicfit_store.known_word(request, words[1], 'v')).id IS NULL
       AND thematicfit_store.verb_class(split_part(words[1], '-', 2)) = 'particle' THEN
        words := string_to_array(words[1], '-');
    END IF;
    FOR i IN 1 .. cardinality(words) LOOP
        class := thematicfit_store.verb_class(words[i]);
        -- Only "wants to eat" leads past a full verb. After "get", "back" is no verb.
        EXIT WHEN is_settled AND (words[i] <> 'to' AND (words[i - 1] <> 'to' OR i <> place + 2));
        CONTINUE WHEN class = 'filler' OR class = 'particle' AND place IS NOT NULL;
        candidate := thematicfit_store.known_word(request, words[i], 'v');
        IF candidate.id IS NULL THEN
            candidate := thematicfit_store.known_word(request, thematicfit_store.americanised(words[i]), 'v');
        END IF;
        IF candidate.id IS NULL AND words[i] LIKE '%-__%' THEN  -- to co-write is to write
            candidate := thematicfit_store.known_word(request, split_part(words[i], '-', -1), 'v');
            candidate.status := 'head';
        END IF;
        IF candidate.id IS NOT NULL THEN
            main := candidate;
            place := i;
            is_settled := class IS DISTINCT FROM 'auxiliary';
        ELSIF NOT is_settled AND class IS NULL AND words[i] NOT LIKE '%ly'
              AND thematicfit_store.phrase_class(words[i]) IS NULL THEN
            main := NULL;  -- "was zorbing" is about no "be"
            EXIT;
        END IF;
    END LOOP;
    IF main.id IS NULL THEN
        verb.status := CASE WHEN verb.id IS NULL THEN 'unknown_verb' ELSE verb.status END;
        RETURN;
    END IF;
    verb := main;
    particles := ARRAY(
        SELECT word FROM unnest(words[place + 1 :]) word
        WHERE word NOT LIKE '%ly' AND word <> 'not'
          AND coalesce(thematicfit_store.phrase_class(word) NOT IN ('person', 'anything', 'empty'), true));
END $$;


-- Whether a spelling of a role means only that role. "With" and ARGM-MNR are not always
-- instruments, and ARG1 is not always an object.
CREATE OR REPLACE FUNCTION thematicfit_store.names_one_role(label text, name text)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT label = name COLLATE "C" OR label COLLATE "C" <> ALL ('{with,am-mnr,a1,arg1}') AND name IS NOT NULL
$$;


-- The roles that a label or a preposition may mean, by name or relation, and that preposition.
CREATE OR REPLACE FUNCTION thematicfit_store.read_role(
    request thematicfit_store.request, typed text, OUT roles integer[], OUT preposition text
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    label text COLLATE "C" := thematicfit_store.role_label(typed);
    uses text[] COLLATE "C";
    named thematicfit_store.roles := thematicfit_store.role_named(request.model_id, typed);
BEGIN
    IF thematicfit_store.names_one_role(label, named.name) THEN
        roles := ARRAY[named.id];
        RETURN;
    END IF;
    label := CASE
        WHEN label = ANY ('{am-tmp,tmod,time}') THEN 'during'
        WHEN label = ANY ('{am-mnr,am-com,manner}') THEN 'with'
        WHEN label = ANY ('{am-prp,am-pnc,beneficiary}') THEN 'for'
        WHEN label = 'am-cau' THEN 'because_of'
        WHEN label = 'am-ext' THEN 'by'
        ELSE label
    END;
    uses := CASE
        WHEN label = ANY ('{a2,arg2}') THEN '{NULL,patient,recipient,instrument,goal,source,location}'
        WHEN label = ANY ('{a3,arg3}') THEN '{NULL,source,recipient,instrument}'
        WHEN label = ANY ('{a4,arg4}') THEN '{NULL,goal}'
        WHEN label = 'am-dir' THEN '{NULL,goal,source}'
        WHEN label = ANY ('{obl,npmod,unmarked,am-adv}') THEN '{"",instrument,location,recipient,goal,source}'
        WHEN thematicfit_store.is_english(request.model_id) THEN coalesce(
            thematicfit_store.preposition_uses(label),
            -- because of, on behalf of, as well as, from under
            CASE WHEN label ~ '^([a-z]+_){1,3}(of|to|with|for|from|as|than)$'
                   OR thematicfit_store.preposition_uses(split_part(label, '_', 1)) IS NOT NULL
                  AND thematicfit_store.preposition_uses(split_part(label, '_', -1)) IS NOT NULL
                 THEN ARRAY[label] END)
    END;
    preposition := uses[1];
    roles := ARRAY(
        SELECT r.id FROM thematicfit_store.roles r
        WHERE r.model_id = request.model_id AND (
            r.id = named.id OR r.name = ANY (uses[2:]) OR r.relations COLLATE "C" && ARRAY[label, uses[1]])
        ORDER BY r.id);
    IF uses IS NULL AND cardinality(roles) = 0 THEN
        roles := NULL;
    END IF;
END $$;


-- Whether a word after a verb is a preposition that is never a particle, as in "listen to".
CREATE OR REPLACE FUNCTION thematicfit_store.is_governed(word text)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT word IS NOT NULL AND thematicfit_store.phrase_class(word) = 'preposition'
       AND thematicfit_store.verb_class(word) IS NULL OR word COLLATE "C" = 'to'
$$;


-- A frame with a verb's slots in some roles added.
CREATE OR REPLACE FUNCTION thematicfit_store.with_slots(
    request thematicfit_store.request, frame thematicfit_store.frame, verb integer, roles integer[]
) RETURNS thematicfit_store.frame LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    role integer;
    slot thematicfit_store.found_slot;
BEGIN
    FOREACH role IN ARRAY coalesce(roles, '{}') LOOP
        slot := thematicfit_store.slot_of(request, verb, role);
        IF slot.id IS NOT NULL THEN
            frame.slots := frame.slots || slot.id;
            frame.n_ranked := frame.n_ranked || slot.n_fillers;
        END IF;
    END LOOP;
    RETURN frame;
END $$;


CREATE OR REPLACE FUNCTION thematicfit_store.read_frame(
    request thematicfit_store.request, typed_verb text, typed_role text
) RETURNS thematicfit_store.frame LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    said record := thematicfit_store.read_verb(request, typed_verb);
    role record := thematicfit_store.read_role(request, typed_role);
    verb thematicfit_store.found_word := said.verb;
    particles text[] COLLATE "C" := said.particles;
    last_word text COLLATE "C" := particles[cardinality(particles)];
    phrasal thematicfit_store.found_word;
    frame thematicfit_store.frame;
    marked record;
BEGIN
    frame.bare_verb := verb.id;
    frame.status := verb.status;
    FOR n IN REVERSE least(cardinality(particles), 2) .. 1 LOOP
        phrasal := thematicfit_store.known_word(request, array_to_string(verb.lemma || particles[:n], '_'), 'v');
        IF phrasal.id IS NOT NULL THEN
            verb := phrasal;
            particles := particles[n + 1 :];
            EXIT;
        END IF;
    END LOOP;
    frame.verb := verb.id;
    frame.verb_lemma := verb.lemma;
    IF role.roles IS NULL THEN
        frame.status := CASE WHEN verb.status = 'missing' OR coalesce(thematicfit_store.role_label(typed_role), '') = ''
                             THEN 'missing' ELSE 'unknown_role' END;
        RETURN frame;
    ELSIF verb.id IS NULL THEN
        RETURN frame;
    END IF;

    frame := thematicfit_store.with_slots(request, frame, verb.id, role.roles);
    frame.preposition := role.preposition;
    -- PropBank's ARG1 is the subject of a verb that takes no object, as in "the train arrived".
    IF thematicfit_store.role_label(typed_role) IN ('a1', 'arg1') AND (frame.slots IS NULL OR EXISTS (
        SELECT FROM thematicfit_store.plausibility_slots s
        WHERE s.model_id = request.model_id AND s.slot = frame.slots[1] AND s.standing = 'lacking'
    )) THEN
        frame := thematicfit_store.with_slots(request, frame, verb.id, (thematicfit_store.read_role(request, 'agent')).roles);
    END IF;
    IF cardinality(particles) > 0 THEN
        frame.status := 'head';
    END IF;
    IF thematicfit_store.is_governed(last_word)
       OR cardinality(particles) > 0 AND thematicfit_store.phrase_class(last_word) = 'preposition' THEN
        -- The patient of "listen to" is what follows the preposition.
        IF role.roles = (thematicfit_store.read_role(request, 'patient')).roles THEN
            marked := thematicfit_store.read_role(request, last_word);
            frame := thematicfit_store.with_slots(request, frame, frame.bare_verb, marked.roles);
            frame.preposition := marked.preposition;
        END IF;
    ELSIF thematicfit_store.is_governed(role.preposition) THEN
        -- And what follows "deal" and "with" is the patient of "deal with".
        phrasal := thematicfit_store.known_word(request, verb.lemma || '_' || role.preposition, 'v');
        IF phrasal.id IS NOT NULL THEN
            frame := thematicfit_store.with_slots(request, frame, phrasal.id, (thematicfit_store.read_role(request, 'patient')).roles);
        END IF;
    END IF;

    IF request.with_norms THEN
        IF frame.slots IS NULL AND frame.preposition IS NULL THEN
            frame.status := 'no_prototype';
        END IF;
    ELSIF frame.slots IS NULL THEN
        frame.status := 'no_prototype';
    ELSIF NOT thematicfit_store.has_plausibility(request.model_id) THEN
        PERFORM thematicfit_store.slot_evidence(request);  -- raises the error that says so
    END IF;
    RETURN frame;
END $$;
