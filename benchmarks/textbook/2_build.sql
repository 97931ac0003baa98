-- PPMI, PLMI and ranks by window functions. Settings: 0 is so, 1 is prep, 2 is all.

CREATE TEMPORARY TABLE weights AS
SELECT word, relation, inverse, other, ln(count * total / (word_total * feature_total))::real AS weight
FROM (
    SELECT *, sum(count) OVER (PARTITION BY word) AS word_total,
           sum(count) OVER (PARTITION BY other, inverse, relation) AS feature_total
    FROM (
        SELECT dependent AS word, relation, true AS inverse, head AS other, count FROM textbook.triples
        UNION ALL
        SELECT head, relation, false, dependent, count FROM textbook.triples
        WHERE relation IN ('sbj', 'obj')
    ) cells
) totals, (
    SELECT sum(CASE WHEN relation IN ('sbj', 'obj') THEN 2 * count ELSE count END) AS total
    FROM textbook.triples
) everything
WHERE word_total >= 20 AND feature_total >= 20 AND count * total > word_total * feature_total;
ANALYZE weights;

CREATE TABLE textbook.features AS
SELECT (row_number() OVER (ORDER BY label))::integer AS id, *
FROM (
    SELECT relation, inverse, other, relation || CASE WHEN inverse THEN '-1:' ELSE ':' END || w.label AS label
    FROM (SELECT DISTINCT relation, inverse, other FROM weights) f JOIN textbook.words w ON w.id = other
) labelled;
ANALYZE textbook.features;

CREATE TABLE textbook.word_features AS
SELECT setting, word,
       (row_number() OVER (PARTITION BY setting, word ORDER BY weight DESC, f.id))::integer AS rank,
       f.id AS feature, weight
FROM weights JOIN textbook.features f USING (relation, inverse, other),
     LATERAL (VALUES (CASE WHEN relation IN ('sbj', 'obj') THEN 0 ELSE 1 END), (2)) s (setting);
CREATE UNIQUE INDEX ON textbook.word_features (setting, word, rank) INCLUDE (feature, weight);

CREATE TABLE textbook.nouns AS
SELECT id, label FROM textbook.words WHERE label LIKE '%-n' AND id IN (SELECT word FROM weights);
CREATE UNIQUE INDEX ON textbook.nouns (id) INCLUDE (label);
ANALYZE textbook.nouns;

CREATE TEMPORARY TABLE plmis AS
SELECT head AS verb, role, dependent AS filler,
       max((t.count * ln(t.count * total * total / (h.count * r.count * d.count)))::real) AS plmi
FROM textbook.triples t
JOIN (SELECT head, sum(count) AS count FROM textbook.triples GROUP BY 1) h USING (head)
JOIN (SELECT relation, sum(count) AS count FROM textbook.triples GROUP BY 1) r USING (relation)
JOIN (SELECT dependent, sum(count) AS count FROM textbook.triples GROUP BY 1) d USING (dependent)
JOIN (VALUES ('sbj', 'agent'), ('obj', 'patient'), ('with', 'instrument'), ('in', 'location'),
             ('on', 'location'), ('at', 'location')) roles (relation, role) USING (relation)
JOIN textbook.words v ON v.id = head AND v.label LIKE '%-v'
JOIN textbook.nouns n ON n.id = dependent
CROSS JOIN (SELECT sum(count) AS total FROM textbook.triples) everything
WHERE h.count >= 20 AND t.count * total * total > h.count * r.count * d.count
GROUP BY 1, 2, 3;
ANALYZE plmis;

CREATE TABLE textbook.slots AS
SELECT (row_number() OVER (ORDER BY verb, role))::integer AS id, verb, w.label, role,
       CASE WHEN role IN ('agent', 'patient') THEN 0 ELSE 1 END AS setting
FROM (SELECT DISTINCT verb, role FROM plmis) s JOIN textbook.words w ON w.id = verb;
CREATE UNIQUE INDEX ON textbook.slots (label, role) INCLUDE (id, setting);
ANALYZE textbook.slots;

CREATE TABLE textbook.filler_rankings AS
SELECT s.id AS slot, (row_number() OVER (PARTITION BY s.id ORDER BY plmi DESC, filler))::integer AS rank,
       filler, plmi
FROM plmis JOIN textbook.slots s USING (verb, role);
CREATE UNIQUE INDEX ON textbook.filler_rankings (slot, rank) INCLUDE (filler);

CREATE TABLE textbook.prototype_features (slot integer, rank integer, feature integer, weight real);

CREATE FUNCTION textbook.prototype(slot integer, setting integer, k integer)
RETURNS TABLE (rank integer, feature integer, weight real) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT (row_number() OVER (ORDER BY weight DESC, feature))::integer, feature, weight
    FROM (
        SELECT w.feature, sum(w.weight::float8)::real AS weight
        FROM textbook.filler_rankings f
        JOIN textbook.word_features w ON w.word = f.filler AND w.setting = prototype.setting
        WHERE f.slot = prototype.slot AND f.rank <= k
        GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2000
    ) top
$$;

-- One join a pair. Joined laterally, it is inlined into the query that calls it.
CREATE FUNCTION textbook.wo(slot integer, setting integer, word integer)
RETURNS TABLE (score float8) LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT coalesce(sum(2::float8 / (p.rank + w.rank)), 0)
    FROM textbook.prototype_features p JOIN textbook.word_features w USING (feature)
    WHERE p.slot = wo.slot AND p.rank <= 2000
      AND w.setting = wo.setting AND w.word = wo.word AND w.rank <= 2000
$$;

CREATE FUNCTION textbook.fit(verb text, role text, filler text)
RETURNS float8 LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT score FROM textbook.slots s, textbook.words w, textbook.wo(s.id, s.setting, w.id)
    WHERE s.label = fit.verb || '-v' AND s.role = fit.role AND w.label = fit.filler || '-n'
$$;

CREATE TABLE textbook.norms AS
SELECT word, sqrt(sum(weight::float8 * weight)) AS norm FROM textbook.word_features
WHERE setting = 2 GROUP BY word;
CREATE UNIQUE INDEX ON textbook.norms (word) INCLUDE (norm);
