-- A measure of fit is one file of this folder. It adds its row to the table of measures and defines
-- NAME_scores(request, words) and NAME_explanation(request, word), which are called from here.

DELETE FROM thematicfit_store.measures;

CREATE OR REPLACE VIEW thematicfit.measures AS
SELECT name, uses_k, uses_n, uses_setting, description FROM thematicfit_store.measures;

COMMENT ON VIEW thematicfit.measures IS 'The measures of fit, and the options that each heeds.';


CREATE OR REPLACE FUNCTION thematicfit_store.scores(request thematicfit_store.request, words integer[])
RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    IF request.measure = 'wo' THEN
        -- By name, it would be planned anew for each call, which a single WO would notice.
        RETURN QUERY SELECT * FROM thematicfit_store.wo_scores(request, words);
    ELSE
        RETURN QUERY EXECUTE format(
            'SELECT * FROM thematicfit_store.%I($1, $2)', request.measure || '_scores'
        ) USING request, words;
    END IF;
END $$;

COMMENT ON FUNCTION thematicfit_store.scores IS
    'Scores words against one prototype. A word that shares no feature has no row: its score is 0.';


CREATE OR REPLACE FUNCTION thematicfit_store.scores_in_parallel(
    request thematicfit_store.request, words integer[]
) RETURNS TABLE (word integer, score double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE
SET max_parallel_workers_per_gather = 2 SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0
SET min_parallel_index_scan_size = 0 SET min_parallel_table_scan_size = 0 AS $$
DECLARE
    piece constant integer := 1000;
BEGIN
    IF cardinality(words) <= piece THEN
        RETURN QUERY SELECT * FROM thematicfit_store.scores(request, words);
        RETURN;
    END IF;
    -- Workers share only the scan of a table. Word ids run from 0 without gaps, so some of them
    -- serve as the offsets of the pieces.
    RETURN QUERY SELECT s.word, s.score
    FROM thematicfit_store.words w, thematicfit_store.scores(request, words[w.id + 1 : w.id + piece]) s
    WHERE w.model_id = request.model_id AND w.id < cardinality(words) AND w.id % piece = 0;
END $$;

COMMENT ON FUNCTION thematicfit_store.scores_in_parallel IS
    'scores for a large part of a model''s words, each given once, on up to three processes.';


CREATE OR REPLACE FUNCTION thematicfit_store.explanation(request thematicfit_store.request, word integer)
RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN QUERY EXECUTE format(
        'SELECT * FROM thematicfit_store.%I($1, $2)', request.measure || '_explanation'
    ) USING request, word;
END $$;

COMMENT ON FUNCTION thematicfit_store.explanation IS 'The rows behind one score, largest first.';
