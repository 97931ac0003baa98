-- The textbook way, on the same server: one row a triple and one row a feature, integer keys,
-- covering indexes made after the rows are in. `raw` has been filled by COPY.

CREATE TABLE textbook.words AS
SELECT (row_number() OVER (ORDER BY label))::integer AS id, label
FROM (SELECT head AS label FROM raw UNION SELECT dependent FROM raw) labels;
CREATE UNIQUE INDEX ON textbook.words (label) INCLUDE (id);
CREATE UNIQUE INDEX ON textbook.words (id) INCLUDE (label);
ANALYZE raw, textbook.words;

CREATE TABLE textbook.triples AS
SELECT h.id AS head, raw.relation, d.id AS dependent, sum(raw.count) AS count
FROM raw JOIN textbook.words h ON h.label = raw.head JOIN textbook.words d ON d.label = raw.dependent
WHERE raw.relation IN ('sbj', 'obj', 'with', 'in', 'on', 'at')
GROUP BY 1, 2, 3;
CREATE UNIQUE INDEX ON textbook.triples (head, relation, dependent);
ANALYZE textbook.triples;
DROP TABLE raw;
