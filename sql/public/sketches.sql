-- Questions that start from one word: its collocates, how they differ from another's, and its spelling.

CREATE OR REPLACE FUNCTION thematicfit.word_sketch(
    word text, pos text DEFAULT NULL, top integer DEFAULT 10, model text DEFAULT NULL,
    rank_by text DEFAULT 'log_dice'
) RETURNS SETOF thematicfit.collocate LANGUAGE plpgsql STABLE PARALLEL SAFE COST 100000 AS $$
DECLARE
    sketched thematicfit_store.sketch_words;
BEGIN
    SELECT * INTO sketched
    FROM thematicfit_store.sketch_readings(thematicfit_store.sketching_model(model), word, pos);
    RETURN QUERY
    SELECT c.heading COLLATE "default", c.rank, c.lemma COLLATE "default", c.count, c.log_dice, c.plmi,
           c.pos COLLATE "default", c.total
    FROM thematicfit_store.top_collocates(sketched, top, rank_by) c
    ORDER BY c.place, c.total DESC, c.heading COLLATE "C", c.rank;
END $$;

COMMENT ON FUNCTION thematicfit.word_sketch IS
    'A word''s top collocates in each relation of the corpus, in both directions, ranked by log_dice '
    'or plmi; all of them if top is NULL. Without pos or a suffix, the word takes its most frequent '
    'part of speech. No rows for an unknown word.';


CREATE OR REPLACE FUNCTION thematicfit.sketch_difference(
    a text, b text, pos text DEFAULT NULL, top integer DEFAULT 10, model text DEFAULT NULL,
    other_model text DEFAULT NULL, rank_by text DEFAULT 'log_dice'
) RETURNS SETOF thematicfit.compared_collocate LANGUAGE plpgsql STABLE PARALLEL SAFE COST 100000 AS $$
DECLARE
    pair record := thematicfit_store.sketch_pair(
        thematicfit_store.sketching_model(model), a,
        thematicfit_store.sketching_model(coalesce(other_model, model)), b, pos);
    a_word thematicfit_store.sketch_words := pair.a_word;
    b_word thematicfit_store.sketch_words := pair.b_word;
    headings text[];
    lemmas text[];
    parts text[];
BEGIN
    WITH leaders AS (
        SELECT c.*, sum(c.total) FILTER (WHERE c.rank = 1) OVER (PARTITION BY c.heading COLLATE "C") AS both_totals
        FROM unnest(ARRAY[a_word, b_word]) w, thematicfit_store.top_collocates(w, top, rank_by) c
    )
    SELECT array_agg(c.heading), array_agg(c.lemma), array_agg(c.pos) INTO headings, lemmas, parts
    FROM (
        SELECT DISTINCT l.place, l.both_totals, l.heading COLLATE "C", l.lemma COLLATE "C", l.pos COLLATE "C"
        FROM leaders l ORDER BY 1, 2 DESC, 3, 4, 5
    ) c
    WHERE a_word.id IS NOT NULL AND b_word.id IS NOT NULL;

    RETURN QUERY
    SELECT headings[item] COLLATE "default", lemmas[item] COLLATE "default", coalesce(x.count, 0), coalesce(y.count, 0),
           x.log_dice, y.log_dice, x.plmi, y.plmi, parts[item] COLLATE "default"
    FROM thematicfit_store.named_collocates(a_word, headings, lemmas, parts) x
    FULL JOIN thematicfit_store.named_collocates(b_word, headings, lemmas, parts) y USING (item)
    ORDER BY min(item) OVER (PARTITION BY headings[item] COLLATE "C"),
             greatest(x.log_dice, 0) - greatest(y.log_dice, 0) DESC, item;
END $$;

COMMENT ON FUNCTION thematicfit.sketch_difference IS
    'The top collocates of two words, each with its count and scores for both. Each relation runs '
    'from the most typical of a to the most typical of b. With other_model, b is looked up there, '
    'so one word can be compared in two corpora. No rows if either word is unknown.';


CREATE OR REPLACE FUNCTION thematicfit.complete_word(
    prefix text, pos text DEFAULT NULL, top integer DEFAULT 10, model text DEFAULT NULL
) RETURNS SETOF thematicfit.completion LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    chosen integer := thematicfit_store.model_id(model);
    wanted text COLLATE "C" := thematicfit_store.part_of_speech(pos);
    low text COLLATE "C" := thematicfit_store.clean(prefix);
    high text COLLATE "C";
    all_words boolean := thematicfit_store.lists_all_words();
    has_sketches boolean := thematicfit_store.has_sketches(chosen);
BEGIN
    PERFORM thematicfit_store.check_top(top, 'words');
    IF low LIKE '% %' AND NOT EXISTS (  -- most corpora, and the norms, write ice_cream
        SELECT FROM thematicfit_store.sketch_words w
        WHERE w.model_id = chosen AND w.lemma BETWEEN low AND low || U&'\+10FFFF'
    ) THEN
        low := replace(low, ' ', '_');
    END IF;
    high := low || U&'\+10FFFF';
    RETURN QUERY
    WITH counted AS (
        SELECT * FROM (
            SELECT w.lemma, w.pos, w.frequency FROM thematicfit_store.sketch_words w
            WHERE w.model_id = chosen AND w.lemma BETWEEN low AND high AND (all_words OR NOT w.is_hidden)
            UNION ALL
            SELECT w.lemma, w.pos, w.frequency FROM thematicfit_store.words w
            WHERE NOT has_sketches AND w.model_id = chosen AND w.lemma BETWEEN low AND high
              AND w.id NOT IN (SELECT h.id FROM thematicfit_store.hidden_words(chosen) h)
        ) w WHERE w.pos = coalesce(wanted, w.pos) ORDER BY 3 DESC, 1, 2 LIMIT top
    ), uncounted AS (  -- known only from the norms; not read if the corpus's words fill the list
        SELECT w.lemma, w.pos, w.frequency FROM thematicfit_store.rated_words w
        WHERE (top IS NULL OR top > (SELECT count(*) FROM counted))
          AND w.model_id = chosen AND w.lemma BETWEEN low AND high AND w.pos = coalesce(wanted, w.pos)
          AND w.frequency = 0 AND (all_words OR w.mark IS NULL)
    )
    SELECT w.lemma COLLATE "default", w.pos COLLATE "default", w.frequency
    FROM (TABLE counted UNION TABLE uncounted) w ORDER BY w.frequency DESC, w.lemma, w.pos LIMIT top;
END $$;

COMMENT ON FUNCTION thematicfit.complete_word IS
    'The lemmas that start with a prefix, most frequent first, with a row for each part of speech.';
