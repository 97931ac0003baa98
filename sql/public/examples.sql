-- The sentences behind a count.

CREATE OR REPLACE FUNCTION thematicfit.examples(
    verb text, role text, filler text, top integer DEFAULT 3, model text DEFAULT NULL
) RETURNS SETOF thematicfit.example LANGUAGE plpgsql STABLE PARALLEL SAFE COST 10000 ROWS 3 AS $$
DECLARE
    chosen integer := thematicfit_store.model_id(model);
    corpus integer := thematicfit_store.example_corpus(chosen);
    labels text[];
    reversed boolean[];
    firsts integer[];
    seconds integer[];
    first_word integer;
    second_word integer;
BEGIN
    PERFORM thematicfit_store.check_top(top, 'sentences');
    SELECT array_agg(r.label), array_agg(r.is_reversed),
           thematicfit_store.example_words(chosen, corpus, verb, min(r.first_pos COLLATE "C")),
           thematicfit_store.example_words(chosen, corpus, filler, min(r.second_pos COLLATE "C"))
    INTO labels, reversed, firsts, seconds FROM thematicfit_store.example_relations(chosen, role) r;
    IF corpus IS NULL THEN
        RAISE NOTICE '%', thematicfit_store.example_advice(chosen);
        RETURN;
    END IF;

    -- The first reading of the two words that has any sentence gives them all.
    FOREACH first_word IN ARRAY firsts LOOP
        FOREACH second_word IN ARRAY seconds LOOP
            RETURN QUERY
            SELECT e.sentence COLLATE "default", e.source COLLATE "default",
                   CASE WHEN e.is_reversed THEN e.dependent_start ELSE e.head_start END::integer,
                   CASE WHEN e.is_reversed THEN e.dependent_end ELSE e.head_end END::integer,
                   CASE WHEN e.is_reversed THEN e.head_start ELSE e.dependent_start END::integer,
                   CASE WHEN e.is_reversed THEN e.head_end ELSE e.dependent_end END::integer
            FROM (
                SELECT DISTINCT ON (e.sentence) e.*, side.is_reversed
                FROM unnest(labels, reversed) AS side (label, is_reversed), LATERAL (
                    SELECT * FROM thematicfit_store.corpus_examples e
                    WHERE e.corpus_id = corpus
                      AND e.head = CASE WHEN side.is_reversed THEN second_word ELSE first_word END
                      AND e.dependent = CASE WHEN side.is_reversed THEN first_word ELSE second_word END
                      AND e.relation = (SELECT r.id FROM thematicfit_store.corpus_relations r
                                        WHERE r.corpus_id = corpus AND r.label = side.label COLLATE "C")
                    OFFSET 0
                ) e ORDER BY e.sentence, e.penalty, e.relation, side.is_reversed
            ) e ORDER BY e.penalty, e.sentence LIMIT top;
            IF FOUND THEN
                RETURN;
            END IF;
        END LOOP;
    END LOOP;
END $$;

COMMENT ON FUNCTION thematicfit.examples IS
    'Sentences in which a noun has a role of a verb, from a corpus loaded with --examples. For a row of '
    'word_sketch, give the word, the relation and the collocate. A start counts characters from 0, and '
    'an end is the first character after the word.';
