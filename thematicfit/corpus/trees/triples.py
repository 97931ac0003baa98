"""The one extractor: which triples a tree holds."""

import numpy as np
import polars as pl

from thematicfit.corpus.chunks import TRIPLES
from thematicfit.corpus.labels import MAX_WORD_LENGTH
from thematicfit.corpus.trees.tree import SUBJECTS, Mask, Numbers, Pos, Rel, Trees, among, climb

_NAMES: dict[int, str] = {
    Rel.NSUBJ: "sbj",
    Rel.OBL_AGENT: "sbj",
    Rel.OBJ: "obj",
    Rel.NSUBJ_PASS: "obj",
    Rel.IOBJ: "iobj",
    Rel.AMOD: "amod",
    Rel.COMPOUND: "compound",
    Rel.CONJ: "conj",
}
_VERB_ARGUMENTS = (Rel.NSUBJ, Rel.NSUBJ_PASS, Rel.OBJ, Rel.IOBJ, Rel.OBL_AGENT, Rel.OBL)
# The relation and parts of speech (head, dependent) of every link that makes a triple.
_COUNTED = np.zeros((len(Rel), len(Pos), len(Pos)), bool)
_COUNTED[_VERB_ARGUMENTS, Pos.VERB, Pos.NOUN] = True
_COUNTED[(Rel.NMOD, Rel.COMPOUND), Pos.NOUN, Pos.NOUN] = True
_COUNTED[Rel.AMOD, Pos.NOUN, Pos.ADJ] = True
for _pos in (Pos.NOUN, Pos.VERB, Pos.ADJ, Pos.ADV):
    _COUNTED[Rel.CONJ, _pos, _pos] = True


def extract_triples(trees: Trees) -> pl.DataFrame:
    """TRIPLES. Until the last step a link is a row of (head, relation, dependent, phrase), where
    `phrase` is the token whose `case` words would name it."""
    first = trees.first_conjuncts()
    links = _links(trees, first)
    links = _resolve_relatives(links, trees, first)
    links = pl.concat([links, _shared_subjects(links, trees, first)])

    words = trees.words()
    head, relation, dependent = (
        links[name].to_numpy() for name in ("head", "relation", "dependent")
    )
    counted = _COUNTED[relation, trees.pos[head], trees.pos[dependent]]
    links = links.filter(counted & (words[head] >= 0) & (words[dependent] >= 0))
    links = _name_relations(links, trees)
    links = pl.concat([links, _subjects_to_objects(links)])

    head, dependent = links["head"].to_numpy(), links["dependent"].to_numpy()
    triples = (
        links.with_columns(head=words[head], dependent=words[dependent], count=trees.weight[head])
        .group_by("head", "relation", "dependent")
        .agg(pl.col("count").sum())
    )
    return triples.with_columns(
        head=trees.labels(triples["head"].to_numpy()),
        dependent=trees.labels(triples["dependent"].to_numpy()),
    ).cast(TRIPLES)


def _links(trees: Trees, first: Numbers) -> pl.DataFrame:
    """The tree's own edges, and each argument's edge again for its conjuncts."""
    arguments = among(trees.relation[first], *_VERB_ARGUMENTS, Rel.NMOD, Rel.AMOD)
    arguments = np.flatnonzero(arguments)
    others = np.flatnonzero(among(trees.relation, Rel.COMPOUND, Rel.CONJ))
    edge, dependent = np.append(first[arguments], others), np.append(arguments, others)
    return pl.DataFrame(
        {
            "head": trees.head[edge],
            "relation": trees.relation[edge],
            "dependent": dependent,
            "phrase": _nearest_conjunct(first, trees.has(Rel.CASE))[dependent],
        }
    )


def _nearest_conjunct(first: Numbers, wanted: Mask) -> Numbers:
    """For each token, the last of its conjuncts up to itself that is wanted, or else the first."""
    nearest = first.copy()
    rows = np.flatnonzero(first != np.arange(len(first)))
    rows = rows[np.argsort(first[rows], kind="stable")]
    found = rows[np.maximum.accumulate(np.where(wanted[rows], np.arange(len(rows)), 0))]
    valid = wanted[found] & (first[found] == first[rows])
    nearest[rows[valid]] = found[valid]
    return nearest


def _resolve_relatives(links: pl.DataFrame, trees: Trees, first: Numbers) -> pl.DataFrame:
    """Adds a link to the modified noun for every link to a relative pronoun."""
    is_clause = among(trees.relation[first], Rel.ACL_RELCL)
    pronoun = np.flatnonzero(trees.relative)
    clause = climb(trees.head, ~is_clause & ~among(trees.relation, Rel.ROOT))[pronoun]
    # Only the word that opens the clause: not the `that` of "the cook who ate that".
    opens = is_clause[clause] & (pronoun < clause)
    clause, earliest = np.unique(clause[opens], return_index=True)
    pronouns = pl.DataFrame(
        {"pronoun": pronoun[opens][earliest], "noun": trees.head[first[clause]]}
    )

    conjunct = np.flatnonzero(among(trees.relation, Rel.CONJ))
    conjuncts = (
        pronouns.with_columns(first=first[pronouns["noun"].to_numpy()])
        .join(pl.DataFrame({"first": first[conjunct], "conjunct": conjunct}), on="first")
        .filter(pl.col("conjunct").is_between("noun", "pronoun", closed="none"))
        .select("pronoun", noun="conjunct")
    )
    resolved = (
        links.filter(pl.col("relation").is_in([*_VERB_ARGUMENTS, Rel.NMOD]))
        .join(pl.concat([pronouns, conjuncts]), left_on="dependent", right_on="pronoun")
        .select("head", "relation", pl.col("noun").alias("dependent"), "phrase")
    )
    return pl.concat([links, resolved])


def _shared_subjects(links: pl.DataFrame, trees: Trees, first: Numbers) -> pl.DataFrame:
    """A conjoined verb with no subject takes that of the nearest conjunct before it."""
    has_subject = trees.has(*SUBJECTS)
    verb = np.flatnonzero(
        among(trees.relation, Rel.CONJ) & among(trees.pos, Pos.VERB) & ~has_subject
    )
    giver = _nearest_conjunct(first, has_subject)[verb]
    # The verb's own voice decides the role: "came and was hired", but "was baked and sold".
    bare = trees.participle[verb] & ~trees.has(Rel.AUX, Rel.OBJ)[verb]
    passive = trees.has(Rel.AUX_PASS, Rel.OBL_AGENT)[verb] | (
        bare & trees.has(Rel.NSUBJ_PASS)[giver]
    )
    relation = np.where(passive, Rel.NSUBJ_PASS, Rel.NSUBJ).astype(np.uint8)
    subjects = links.filter(pl.col("relation").is_in([Rel.NSUBJ, Rel.NSUBJ_PASS]))
    return (
        pl.DataFrame({"head": verb, "relation": relation, "giver": giver})
        .join(subjects.select("dependent", "phrase", giver="head"), on="giver")
        .drop("giver")
    )


def _name_relations(links: pl.DataFrame, trees: Trees) -> pl.DataFrame:
    by_preposition = pl.col("relation").is_in([Rel.OBL, Rel.NMOD])
    names = pl.Series([_NAMES.get(relation) for relation in Rel])
    plain = links.filter(~by_preposition)
    return pl.concat(
        [
            plain.select("head", names.gather(plain["relation"]).alias("relation"), "dependent"),
            links.filter(by_preposition)
            .join(_prepositions(trees), on="phrase")
            .select("head", pl.col("name").alias("relation"), "dependent"),
        ]
    )


def _prepositions(trees: Trees) -> pl.DataFrame:
    """Each phrase's `case` words and their `fixed` parts, joined in the order of the text."""
    case = climb(trees.head, among(trees.relation, Rel.FIXED))
    rows = np.flatnonzero(among(trees.relation[case], Rel.CASE))
    parts = pl.DataFrame(
        {"phrase": trees.head[case[rows]], "name": trees.lemmas.gather(trees.lemma[rows])}
    )
    alone = np.bincount(parts["phrase"].to_numpy())[parts["phrase"].to_numpy()] == 1
    name = pl.col("name")
    joined = parts.filter(~alone).group_by("phrase").agg(name.str.join("_"))
    # Parsers also take dashes, slashes and 's for case words.
    return pl.concat([parts.filter(alone), joined]).filter(
        name.str.contains(r"^\p{L}"),
        name.str.len_chars() <= MAX_WORD_LENGTH,
        ~name.is_in([*_NAMES.values(), "verb"]),
    )


def _subjects_to_objects(links: pl.DataFrame) -> pl.DataFrame:
    subjects, objects = (links.filter(relation=name) for name in ("sbj", "obj"))
    return subjects.join(objects, on="head").select(
        head="dependent", relation=pl.lit("verb"), dependent="dependent_right"
    )
