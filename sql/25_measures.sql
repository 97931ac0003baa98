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


CREATE OR REPLACE FUNCTION thematicfit_store.explanation(request thematicfit_store.request, word integer)
RETURNS SETOF thematicfit.shared_feature LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN QUERY EXECUTE format(
        'SELECT * FROM thematicfit_store.%I($1, $2)', request.measure || '_explanation'
    ) USING request, word;
END $$;

COMMENT ON FUNCTION thematicfit_store.explanation IS 'The rows behind one score, largest first.';
