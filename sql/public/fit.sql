-- Questions about one slot: a verb with a role.

CREATE OR REPLACE FUNCTION thematicfit.fit(
    verb text, role text, filler text, model text DEFAULT NULL, measure text DEFAULT 'wo',
    k integer DEFAULT 50, n integer DEFAULT 2000, setting text DEFAULT NULL
) RETURNS double precision LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.new_request(model, measure, k, n, setting);
    plain record;
    word integer;
BEGIN
    IF request.measure = 'plausibility' THEN
        RETURN (thematicfit_store.checked_reading(request.model_id, verb, role, filler)).rating;
    END IF;
    SELECT * INTO plain FROM thematicfit_store.plain_item(request.model_id, verb, role, filler);
    IF plain IS NOT NULL THEN
        request.slot := plain.slot;
        request.setting := coalesce(request.setting, plain.setting);
        word := plain.word;
    ELSE
        request := thematicfit_store.for_slot(request, verb, role);
        word := (thematicfit_store.find_filler(request, filler)).id;
    END IF;
    IF NOT thematicfit_store.has_prototype(request) OR word IS NULL THEN
        RETURN NULL;
    ELSIF request.measure = 'wo' THEN
        RETURN thematicfit_store.wo_score(request, word);  -- skips the overhead of a batch
    END IF;
    RETURN coalesce((SELECT s.score FROM thematicfit_store.scores(request, ARRAY[word]) s), 0);
END $$;

COMMENT ON FUNCTION thematicfit.fit IS
    'How well a noun fits a role of a verb. The default measure is weighted overlap (WO): the sum '
    'of 1 / average rank over the top n features that the noun shares with the prototype of the '
    'role''s k best fillers. WO grows with the noun''s frequency, and compares the fillers of one '
    'slot, not verbs. NULL where a word is unknown; fit_many says why.';


CREATE OR REPLACE FUNCTION thematicfit.explain_fit(
    verb text, role text, filler text, model text DEFAULT NULL, measure text DEFAULT 'wo',
    k integer DEFAULT 50, n integer DEFAULT 2000, setting text DEFAULT NULL
) RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.new_request(model, measure, k, n, setting);
    word integer;
BEGIN
    IF request.measure = 'plausibility' THEN
        RETURN QUERY SELECT * FROM thematicfit_store.reading_explanation(
            request, thematicfit_store.checked_reading(request.model_id, verb, role, filler));
        RETURN;
    END IF;
    request := thematicfit_store.for_slot(request, verb, role);
    word := (thematicfit_store.find_filler(request, filler)).id;
    IF thematicfit_store.has_prototype(request) AND word IS NOT NULL THEN
        RETURN QUERY SELECT * FROM thematicfit_store.explanation(request, word);
    END IF;
END $$;

COMMENT ON FUNCTION thematicfit.explain_fit IS
    'What lies behind a score: for WO, the features that a noun shares with a role''s prototype. '
    'The contributions sum to fit. The columns from source on say the same as feature, for programs.';


CREATE OR REPLACE FUNCTION thematicfit.best_fillers(
    verb text, role text, top integer DEFAULT 20, model text DEFAULT NULL, measure text DEFAULT 'wo',
    k integer DEFAULT 50, n integer DEFAULT 2000, setting text DEFAULT NULL
) RETURNS SETOF thematicfit.scored_filler LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, measure, k, n, setting), verb, role);
BEGIN
    PERFORM thematicfit_store.check_top(top, 'nouns');
    IF thematicfit_store.has_prototype(request) AND request.with_norms THEN
        RETURN QUERY SELECT * FROM thematicfit_store.nouns_by_norms(request, top);
    ELSIF thematicfit_store.has_prototype(request) THEN
        RETURN QUERY SELECT * FROM thematicfit_store.ranked_nouns(request, top);
    END IF;
END $$;

COMMENT ON FUNCTION thematicfit.best_fillers IS
    'The nouns that fit a role best, seen there or not; all nouns if top is NULL. count is how '
    'often the noun was seen in the slot. A model with norms leaves out non-words and offensive '
    'words, unless the setting thematicfit.all_words is on.';


CREATE OR REPLACE FUNCTION thematicfit.slot_prototype(
    verb text, role text, model text DEFAULT NULL, k integer DEFAULT 50, n integer DEFAULT 2000,
    setting text DEFAULT NULL
) RETURNS SETOF thematicfit.ranked_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, 'wo', k, n, setting), verb, role);
BEGIN
    RETURN QUERY SELECT * FROM thematicfit_store.labelled_prototype(request);
END $$;

COMMENT ON FUNCTION thematicfit.slot_prototype IS
    'The top n features of the prototype of a verb''s role, for any k and setting, stored or not.';


CREATE OR REPLACE FUNCTION thematicfit.senses(verb text, role text, model text DEFAULT NULL, k integer DEFAULT 50)
RETURNS SETOF thematicfit.sense LANGUAGE plpgsql STABLE PARALLEL SAFE COST 100000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, 'clusters', k, 1, NULL), verb, role);
BEGIN
    RETURN QUERY
    SELECT (row_number() OVER (ORDER BY sum(e.share)::real DESC, c.first_rank))::integer, sum(e.share),
           array_agg(thematicfit_store.lemma_of(request.model_id, e.word) ORDER BY e.rank)
    FROM thematicfit_store.clusters(request) c
    JOIN thematicfit_store.exemplars(request) e ON e.word = ANY (c.members)
    WHERE e.word NOT IN (SELECT h.id FROM thematicfit_store.hidden_words(request.model_id) h)
    GROUP BY c.first_rank
    ORDER BY 1;
END $$;

COMMENT ON FUNCTION thematicfit.senses IS
    'The clusters of a role''s k best fillers, commonest first. share is a cluster''s part of their counts.';


CREATE OR REPLACE FUNCTION thematicfit.resolve(text text, pos text DEFAULT 'n', model text DEFAULT NULL)
RETURNS thematicfit.resolved_word LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    model_id integer := thematicfit_store.model_id(model);
    word thematicfit_store.found_word;
    rated thematicfit_store.found_word;
BEGIN
    IF (lower(pos) IN ('n', 'v', 'j', 'r')) IS NOT TRUE THEN
        PERFORM thematicfit_store.reject('part of speech', pos, '{n,v,j,r}');
    END IF;
    word := thematicfit_store.find_word(model_id, text, lower(pos));
    IF word.id IS NULL AND thematicfit_store.has_norms(model_id) THEN
        rated := thematicfit_store.find_word(model_id, text, lower(pos), true);
        word := CASE WHEN rated.id IS NULL THEN word ELSE rated END;
    END IF;
    RETURN ROW(word.lemma, word.status, word.frequency);
END $$;

COMMENT ON FUNCTION thematicfit.resolve IS
    'The lemma that a word as typed stands for, its status and its frequency. For a phrase the '
    'lemma is its head word, by which only plausibility rates it. It also finds the words of a model''s '
    'norms, which only plausibility scores.';
