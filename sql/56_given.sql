-- What a given noun leads one to expect of another role, whatever the verb: a prototype of the
-- nouns that it keeps company with, and how much more often than chance it is seen with the filler.

CREATE OR REPLACE FUNCTION thematicfit_store.lift(model integer, a integer, b integer)
RETURNS double precision LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    smoothing CONSTANT double precision := 0.1;
    higher integer := greatest(a, b);
    seen double precision;
    expected double precision;
BEGIN
    SELECT CASE WHEN low.linked[width_bucket(higher, low.linked)] = higher
                THEN low.counts[width_bucket(higher, low.linked)] END,
           low.reach * (SELECT high.reach FROM thematicfit_store.companions high
                        WHERE high.model_id = model AND high.word = higher)
    INTO seen, expected
    FROM thematicfit_store.companions low WHERE low.model_id = model AND low.word = least(a, b);
    RETURN (coalesce(seen, 0) + smoothing) / (coalesce(expected, 0) + smoothing);
END $$;

COMMENT ON FUNCTION thematicfit_store.lift IS
    'How often two nouns are linked, over how often chance would link them. 1 without evidence.';


CREATE OR REPLACE FUNCTION thematicfit_store.through_verbs(
    model integer, given integer, given_role integer, wanted_role integer, k integer
) RETURNS integer[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
    most_verbs CONSTANT integer := 20;
    fillers_a_verb CONSTANT integer := 50;
    whole integer := thematicfit_store.setting_id(model, 'all');
    relations text[] := ARRAY(
        SELECT unnest(r.relations) || '-1' FROM thematicfit_store.roles r
        WHERE r.model_id = model AND r.id = given_role);
    label text;
    verbs integer[] := '{}';
    feature integer;
BEGIN
    -- A feature such as sbj-1:repair-v names a verb whose role the noun fills.
    FOR feature IN
        SELECT unnest(b.features) FROM thematicfit_store.word_features b
        WHERE b.model_id = model AND b.setting = whole AND b.word = given ORDER BY b.first_rank
    LOOP
        label := thematicfit_store.feature_label(model, feature);
        CONTINUE WHEN label NOT LIKE '%-v' OR left(label, strpos(label, '-1:') + 1) <> ALL (relations);
        verbs := verbs || ARRAY(
            SELECT w.id FROM thematicfit_store.words w
            WHERE w.model_id = model AND w.pos = 'v' AND w.id <> ALL (verbs)
              AND w.lemma = left(substr(label, strpos(label, '-1:') + 3), -2));
        EXIT WHEN cardinality(verbs) = most_verbs;
    END LOOP;

    RETURN ARRAY(
        SELECT vote.filler
        FROM (
            SELECT f.filler, f.plmi / sum(f.plmi::double precision) OVER (PARTITION BY s.id) AS share
            FROM thematicfit_store.slots s, LATERAL (
                SELECT unnest(b.fillers[:fillers_a_verb]) AS filler, unnest(b.plmis[:fillers_a_verb]) AS plmi
                FROM thematicfit_store.filler_rankings b
                WHERE b.model_id = model AND b.slot = s.id AND b.first_rank = 1
            ) f
            WHERE s.model_id = model AND s.verb = ANY (verbs) AND s.role = coalesce(wanted_role, s.role)
              AND f.plmi > 0
        ) vote
        GROUP BY vote.filler ORDER BY sum(vote.share)::real DESC, vote.filler LIMIT k);
END $$;

COMMENT ON FUNCTION thematicfit_store.through_verbs IS
    'The k nouns most typical of a role, or of any, among the verbs most typical of a given noun.';


CREATE OR REPLACE FUNCTION thematicfit_store.expectations(
    request thematicfit_store.request, given integer, given_role integer, wanted_role integer,
    words integer[]
) RETURNS TABLE (word integer, expectation double precision) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    request.members := coalesce(
        (SELECT nullif(c.closest[:request.k], '{}') FROM thematicfit_store.companions c
         WHERE c.model_id = request.model_id AND c.word = given),
        thematicfit_store.through_verbs(request.model_id, given, given_role, wanted_role, request.k));
    IF cardinality(request.members) > 0 THEN
        RETURN QUERY
        SELECT asked.word, coalesce(s.score * thematicfit_store.lift(request.model_id, given, s.word), 0)
        FROM unnest(words) AS asked (word)
        FULL JOIN thematicfit_store.scores(request, words) s ON s.word = asked.word;
    END IF;
END $$;

COMMENT ON FUNCTION thematicfit_store.expectations IS
    'How much a given noun leads one to expect some words. No rows if it raises no expectation.';
