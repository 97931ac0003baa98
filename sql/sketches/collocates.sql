-- A word's collocates. The build has put each list in order of logDice, so its top is its start.

-- A word's lists: where each lies in the arrays of its sketch, and the order to show them in.
-- Chance gives a collocate per_head times its total as a head, plus per_dependent times the other.
CREATE OR REPLACE FUNCTION thematicfit_store.sketch_lists(word thematicfit_store.sketch_words)
RETURNS TABLE (
    heading text, place integer, first integer, last integer, total double precision,
    per_head double precision, per_dependent double precision
) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT r.heading, r.place, l.last - l.size + 1, l.last, l.total,
           r.rate * word.as_dependent * r.as_dependent::integer, r.rate * word.as_head * r.as_head::integer
    FROM (
        SELECT l.*, (sum(l.size) OVER (ORDER BY l.relation))::integer AS last
        FROM thematicfit_store.sketches s, unnest(s.relations, s.sizes, s.totals) AS l (relation, size, total)
        WHERE s.model_id = word.model_id AND s.word = (sketch_lists.word).id
    ) l, LATERAL (
        SELECT * FROM thematicfit_store.sketch_relations r WHERE r.model_id = word.model_id AND r.id = l.relation LIMIT 1
    ) r
$$;


-- One row: a collocate with its two scores.
CREATE OR REPLACE FUNCTION thematicfit_store.scored_collocate(
    model integer, collocate integer, count double precision, total double precision,
    per_head double precision, per_dependent double precision
) RETURNS TABLE (
    id integer, lemma text, pos text, is_hidden boolean, log_dice double precision, plmi double precision
) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT c.id, c.lemma, c.pos, c.is_hidden,
           14 + ln(2 * count / (total + c.as_head + c.as_dependent)) / ln(2::double precision),
           count * ln(count / (per_head * c.as_head + per_dependent * c.as_dependent))
    FROM thematicfit_store.sketch_words c WHERE c.model_id = model AND c.id = collocate LIMIT 1
$$;


-- The top of each of a word's lists, in no order. `place` is that of the relation.
CREATE OR REPLACE FUNCTION thematicfit_store.top_collocates(
    word thematicfit_store.sketch_words, top integer, rank_by text
) RETURNS TABLE (
    heading text, place integer, total double precision, rank integer, lemma text, pos text,
    count double precision, log_dice double precision, plmi double precision
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    all_words boolean := thematicfit_store.lists_all_words();
    score text COLLATE "C" := replace(thematicfit_store.clean(rank_by) COLLATE "C", '_', '');
    ids integer[];
    seen real[];
    list record;
    least_count double precision;
BEGIN
    PERFORM thematicfit_store.check_top(top, 'collocates');
    IF (score IN ('logdice', 'plmi')) IS NOT TRUE THEN
        PERFORM thematicfit_store.reject('score', rank_by, '{log_dice,plmi}');
    END IF;
    SELECT s.collocates, s.counts INTO ids, seen FROM thematicfit_store.sketches s
    WHERE s.model_id = word.model_id AND s.word = (top_collocates.word).id;

    IF score = 'logdice' THEN
        RETURN QUERY
        SELECT l.heading, l.place, l.total, c.* FROM thematicfit_store.sketch_lists(word) l, LATERAL (
            -- The positions stream in order, so no more are read than are shown.
            SELECT (row_number() OVER ())::integer, c.lemma, c.pos, seen[e.i]::double precision, c.log_dice, c.plmi
            FROM (SELECT generate_series(l.first, l.last) AS i) e,
                 thematicfit_store.scored_collocate(word.model_id, ids[e.i], seen[e.i], l.total, l.per_head, l.per_dependent) c
            WHERE all_words OR NOT c.is_hidden LIMIT top
        ) c;
        RETURN;
    END IF;

    FOR list IN
        SELECT l.*, CASE WHEN d.n = top THEN d.lowest END AS to_beat
        FROM thematicfit_store.sketch_lists(word) l JOIN (
            SELECT d.heading, count(*) AS n, min(d.plmi) AS lowest
            FROM thematicfit_store.top_collocates(word, top, 'log_dice') d GROUP BY 1
        ) d ON d.heading = l.heading COLLATE "C"
    LOOP
        -- A collocate's total is at least its count, which caps its PLMI for each sighting. So most
        -- are too rare to beat those that lead by logDice, and need not be looked up.
        least_count := CASE WHEN list.to_beat > 0 THEN 0.999 * list.to_beat / -ln(
            least(nullif(list.per_head, 0), nullif(list.per_dependent, 0))) ELSE 0 END;
        RETURN QUERY
        SELECT list.heading, list.place, list.total, (row_number() OVER (ORDER BY c.plmi DESC, c.id))::integer,
               c.lemma, c.pos, e.count::double precision, c.log_dice, c.plmi
        FROM (SELECT unnest(ids[list.first:list.last]) AS id, unnest(seen[list.first:list.last]) AS count) e,
             thematicfit_store.scored_collocate(word.model_id, e.id, e.count, list.total, list.per_head, list.per_dependent) c
        WHERE e.count >= least_count AND (all_words OR NOT c.is_hidden)
        ORDER BY c.plmi DESC, c.id LIMIT top;
    END LOOP;
END $$;


-- Those of some collocates that a word has. They are given as text, so they may be another model's.
CREATE OR REPLACE FUNCTION thematicfit_store.named_collocates(
    word thematicfit_store.sketch_words, headings text[], lemmas text[], parts text[]
) RETURNS TABLE (
    item integer, count double precision, log_dice double precision, plmi double precision
) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    ids integer[];
    seen real[];
BEGIN
    SELECT s.collocates, s.counts INTO ids, seen FROM thematicfit_store.sketches s
    WHERE s.model_id = word.model_id AND s.word = (named_collocates.word).id;
    RETURN QUERY
    WITH asked AS (
        SELECT a.heading, array_agg(a.item::integer) AS items, array_agg((
            SELECT c.id FROM thematicfit_store.sketch_words c
            WHERE c.model_id = word.model_id AND c.lemma = a.lemma COLLATE "C" AND c.pos = a.pos COLLATE "C")) AS wanted
        FROM unnest(headings, lemmas, parts) WITH ORDINALITY AS a (heading, lemma, pos, item) GROUP BY 1
    ), lists AS MATERIALIZED (
        SELECT l.*, a.items, a.wanted, ids[l.first:l.last] AS listed
        FROM asked a JOIN thematicfit_store.sketch_lists(word) l ON l.heading = a.heading COLLATE "C"
    ), found AS MATERIALIZED (
        SELECT a.item, a.id, seen[l.first - 1 + array_position(l.listed, a.id)] AS count, l.total, l.per_head, l.per_dependent
        FROM lists l, unnest(l.items, l.wanted) AS a (item, id)
    )
    SELECT f.item, f.count::double precision, c.log_dice, c.plmi
    FROM found f, thematicfit_store.scored_collocate(word.model_id, f.id, f.count, f.total, f.per_head, f.per_dependent) c
    WHERE f.count IS NOT NULL;
END $$;
