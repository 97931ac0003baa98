-- The public functions for one slot.

CREATE OR REPLACE FUNCTION thematicfit.fit(
    verb text, role text, filler text, model text DEFAULT NULL, measure text DEFAULT 'wo',
    k integer DEFAULT 50, n integer DEFAULT 2000, setting text DEFAULT NULL
) RETURNS double precision LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, measure, k, n, setting), verb, role);
    word integer := (thematicfit_store.find_word_as(request.model_id, filler, 'n')).id;
BEGIN
    IF request.slot IS NULL OR word IS NULL THEN
        RETURN NULL;
    ELSIF request.measure = 'wo' THEN
        RETURN thematicfit_store.wo_score(request, word);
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
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, measure, k, n, setting), verb, role);
    word integer := (thematicfit_store.find_word_as(request.model_id, filler, 'n')).id;
BEGIN
    IF request.slot IS NOT NULL AND word IS NOT NULL THEN
        RETURN QUERY SELECT * FROM thematicfit_store.explanation(request, word);
    END IF;
END $$;

COMMENT ON FUNCTION thematicfit.explain_fit IS
    'The features that a noun shares with a role''s prototype. The contributions sum to fit.';


CREATE OR REPLACE FUNCTION thematicfit_store.ranked_nouns(request thematicfit_store.request, top integer)
RETURNS SETOF thematicfit.scored_filler LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    nouns integer[] := ARRAY(
        SELECT w.id FROM thematicfit_store.words w WHERE w.model_id = request.model_id AND w.pos = 'n');
BEGIN
    RETURN QUERY
    -- A grouped union, not joins, so that no misjudged row count can make it quadratic.
    WITH facts AS (
        SELECT unnest(nouns) AS word, 0::double precision AS score, 0::double precision AS count
        UNION ALL
        SELECT s.word, s.score, 0 FROM thematicfit_store.scores_in_parallel(request, nouns) s
        UNION ALL
        SELECT unnest(b.fillers), 0, unnest(b.counts) FROM thematicfit_store.filler_rankings b
        WHERE b.model_id = request.model_id AND b.slot = request.slot
    ), best AS (
        SELECT f.word, sum(f.score) AS score, sum(f.count) AS count
        FROM facts f GROUP BY f.word ORDER BY 2 DESC, 1 LIMIT top
    )
    SELECT (row_number() OVER (ORDER BY best.score DESC, best.word))::integer,
           w.lemma COLLATE "default", best.score, best.count, w.frequency
    FROM best, LATERAL (
        SELECT * FROM thematicfit_store.words w
        WHERE w.model_id = request.model_id AND w.id = best.word LIMIT 1
    ) w
    ORDER BY 1;
END $$;

COMMENT ON FUNCTION thematicfit_store.ranked_nouns IS 'Every noun scored against one prototype, best first.';


CREATE OR REPLACE FUNCTION thematicfit.best_fillers(
    verb text, role text, top integer DEFAULT 20, model text DEFAULT NULL, measure text DEFAULT 'wo',
    k integer DEFAULT 50, n integer DEFAULT 2000, setting text DEFAULT NULL
) RETURNS SETOF thematicfit.scored_filler LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 AS $$
DECLARE
    request thematicfit_store.request := thematicfit_store.for_slot(
        thematicfit_store.new_request(model, measure, k, n, setting), verb, role);
BEGIN
    IF top < 0 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'top cannot be negative. NULL gives all nouns.';
    ELSIF request.slot IS NOT NULL THEN
        RETURN QUERY SELECT * FROM thematicfit_store.ranked_nouns(request, top);
    END IF;
END $$;

COMMENT ON FUNCTION thematicfit.best_fillers IS
    'The nouns that fit a role best, seen there or not; all nouns if top is NULL. count is how '
    'often the noun was seen in the slot.';
