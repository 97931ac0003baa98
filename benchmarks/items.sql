-- The items to time, from the model bench. Verbs and nouns are drawn in proportion to their frequency,
-- as they would be from a text. The draw depends only on the words, so every run times the same items.
CREATE FUNCTION pg_temp.uniform(key text) RETURNS float8 LANGUAGE sql IMMUTABLE
RETURN (abs(hashtext(key)::bigint) + 1) / 2147483650::float8;

-- Up to 100,000 distinct items, 8 to a slot, in no order. The roles are those that every rival has.
CREATE TABLE all_items AS
WITH slots AS (
    SELECT row_number() OVER (ORDER BY -ln(pg_temp.uniform(s.verb || s.role)) / v.frequency) AS slot,
           s.verb, s.role
    FROM (SELECT verb, role FROM thematicfit.filler_rankings WHERE model = 'bench' AND rank = 1) s
    JOIN thematicfit.words v ON v.model = 'bench' AND v.word = s.verb AND v.pos = 'v'
    WHERE s.role IN ('agent', 'patient', 'instrument', 'location')
      AND (thematicfit.resolve(s.verb, 'v', 'bench')).lemma = s.verb
    ORDER BY 1 LIMIT 12500
), shares AS (
    SELECT array_agg(word ORDER BY word) AS nouns, array_agg(below ORDER BY word) AS bounds
    FROM (
        SELECT word, (sum(frequency) OVER (ORDER BY word) - frequency) / sum(frequency) OVER () AS below
        FROM thematicfit.words
        WHERE model = 'bench' AND pos = 'n' AND (thematicfit.resolve(word, 'n', 'bench')).lemma = word
    ) nouns
), drawn AS (
    SELECT slot, verb, role, width_bucket(pg_temp.uniform(verb || role || draw), bounds) AS noun,
           min(draw) AS draw
    FROM slots, shares, generate_series(1, 12) draw GROUP BY 1, 2, 3, 4
)
SELECT slot, place, verb, role, filler
FROM (SELECT *, row_number() OVER (PARTITION BY slot ORDER BY draw) AS place FROM drawn) numbered
JOIN (SELECT n.* FROM shares, unnest(nouns) WITH ORDINALITY n (filler, noun)) names USING (noun)
WHERE place <= 8 ORDER BY md5(verb || role || filler);

CREATE TABLE items AS SELECT * FROM all_items WHERE slot <= 1250;
-- No two of these share a slot.
CREATE TABLE scattered AS SELECT * FROM all_items WHERE slot <= 3000 AND place = 1;
ANALYZE all_items, items, scattered;
