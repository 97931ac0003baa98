"""The one extractor: which triples a tree holds."""

from typing import NamedTuple

import numpy as np
import polars as pl

from thematicfit.corpus.labels import MAX_WORD_LENGTH, categorical
from thematicfit.corpus.trees.tree import (
    SUBJECTS,
    Codes,
    Mask,
    Numbers,
    Pos,
    Rel,
    Trees,
    among,
    climb,
)

_RELATIONS = {
    "sbj": (Rel.NSUBJ, Rel.OBL_AGENT),
    "obj": (Rel.OBJ, Rel.NSUBJ_PASS),
    "iobj": (Rel.IOBJ,),
    "amod": (Rel.AMOD,),
    "compound": (Rel.COMPOUND,),
    "conj": (Rel.CONJ,),
}
_NAMES = (*_RELATIONS, "verb")  # the prepositions are numbered after these
_NAME_OF = np.full(len(Rel), -1)
for _name, _relations in _RELATIONS.items():
    _NAME_OF[list(_relations)] = _NAMES.index(_name)

_VERB_ARGUMENTS = (Rel.NSUBJ, Rel.NSUBJ_PASS, Rel.OBJ, Rel.IOBJ, Rel.OBL_AGENT, Rel.OBL)
_NOMINALS = (*_VERB_ARGUMENTS, Rel.NMOD)
# The relation and parts of speech (head, dependent) of every link that makes a triple.
_COUNTED = np.zeros((len(Rel), len(Pos), len(Pos)), bool)
_COUNTED[_VERB_ARGUMENTS, Pos.VERB, Pos.NOUN] = True
_COUNTED[(Rel.NMOD, Rel.COMPOUND), Pos.NOUN, Pos.NOUN] = True
_COUNTED[Rel.AMOD, Pos.NOUN, Pos.ADJ] = True
for _pos in (Pos.NOUN, Pos.VERB, Pos.ADJ, Pos.ADV):
    _COUNTED[Rel.CONJ, _pos, _pos] = True


class _Links(NamedTuple):
    """Edges between tokens, whether the tree shows them or only implies them."""

    head: Numbers
    relation: Codes
    dependent: Numbers
    phrase: Numbers  # the token whose `case` words name the link

    def take(self, rows: Numbers) -> "_Links":
        return _Links(self.head[rows], self.relation[rows], self.dependent[rows], self.phrase[rows])


def extract_triples(trees: Trees) -> pl.DataFrame:
    """TRIPLES, a row an occurrence."""
    first = trees.first_conjuncts()
    links = _links(trees, first)
    links = _concatenate(links, _resolved_relatives(links, trees, first))
    links = _concatenate(links, _shared_subjects(links, trees, first))

    word, labels = trees.words
    counted = _COUNTED[links.relation, trees.pos[links.head], trees.pos[links.dependent]]
    links = links.take(
        np.flatnonzero(counted & (word[links.head] >= 0) & (word[links.dependent] >= 0))
    )

    preposition, prepositions = _prepositions(trees)
    by_preposition = among(links.relation, Rel.OBL, Rel.NMOD)
    name = np.where(by_preposition, preposition[links.phrase], _NAME_OF[links.relation])
    named = np.flatnonzero(name >= 0)
    head, name, dependent = links.head[named], name[named], links.dependent[named]

    subjects, objects = (np.flatnonzero(name == _NAMES.index(n)) for n in ("sbj", "obj"))
    subject, object_ = _pairs(head[subjects], head[objects])
    head = np.append(head, dependent[subjects[subject]])
    name = np.append(name, np.full(len(subject), _NAMES.index("verb")))
    dependent = np.append(dependent, dependent[objects[object_]])
    return pl.DataFrame(
        {
            "head": labels.gather(word[head]),
            "relation": categorical(pl.concat([pl.Series(_NAMES), prepositions])).gather(name),
            "dependent": labels.gather(word[dependent]),
            "count": trees.weight[head],
        }
    )


def _links(trees: Trees, first: Numbers) -> _Links:
    """The tree's own edges, and each argument's edge again for its conjuncts."""
    arguments = np.flatnonzero(among(trees.relation[first], *_NOMINALS, Rel.AMOD))
    others = np.flatnonzero(among(trees.relation, Rel.COMPOUND, Rel.CONJ))
    edge, dependent = np.append(first[arguments], others), np.append(arguments, others)
    phrase = _nearest_conjunct(first, trees.has(Rel.CASE))[dependent]
    return _Links(trees.head[edge], trees.relation[edge], dependent, phrase)


def _nearest_conjunct(first: Numbers, wanted: Mask) -> Numbers:
    """For each token, the last of its conjuncts up to itself that is wanted, or else the first."""
    nearest = first.copy()
    rows = np.flatnonzero(first != np.arange(len(first)))
    rows = rows[np.argsort(first[rows], kind="stable")]
    found = rows[np.maximum.accumulate(np.where(wanted[rows], np.arange(len(rows)), 0))]
    valid = wanted[found] & (first[found] == first[rows])
    nearest[rows[valid]] = found[valid]
    return nearest


def _resolved_relatives(links: _Links, trees: Trees, first: Numbers) -> _Links:
    """For every link to a relative pronoun, links to the nouns that it stands for."""
    is_clause = among(trees.relation[first], Rel.ACL_RELCL)
    pronoun = np.flatnonzero(trees.relative)
    clause = climb(trees.head, ~is_clause & ~among(trees.relation, Rel.ROOT))[pronoun]
    # Only the word that opens the clause: not the `that` of "the cook who ate that".
    opens = is_clause[clause] & (pronoun < clause)
    clause, earliest = np.unique(clause[opens], return_index=True)
    pronoun, noun = pronoun[opens][earliest], trees.head[first[clause]]

    conjunct = np.flatnonzero(among(trees.relation, Rel.CONJ))
    i, j = _pairs(first[noun], first[conjunct])
    between = (noun[i] < conjunct[j]) & (conjunct[j] < pronoun[i])
    pronoun, noun = np.append(pronoun, pronoun[i[between]]), np.append(noun, conjunct[j[between]])

    rows = np.flatnonzero(trees.relative[links.dependent] & among(links.relation, *_NOMINALS))
    i, j = _pairs(links.dependent[rows], pronoun)
    return links.take(rows[i])._replace(dependent=noun[j])


def _shared_subjects(links: _Links, trees: Trees, first: Numbers) -> _Links:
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
    subjects = np.flatnonzero(among(links.relation, Rel.NSUBJ, Rel.NSUBJ_PASS))
    i, j = _pairs(giver, links.head[subjects])
    return links.take(subjects[j])._replace(head=verb[i], relation=relation[i])


def _prepositions(trees: Trees) -> tuple[Numbers, pl.Series]:
    """Each token's preposition as a position after `_NAMES`, or -1, and the names there.

    A name is the token's `case` words and their `fixed` parts, in the order of the text.
    """
    case = climb(trees.head, among(trees.relation, Rel.FIXED))
    rows = np.flatnonzero(among(trees.relation[case], Rel.CASE))
    # Dashes, slashes and 's can be case words too, but they are no prepositions.
    rows = rows[trees.lemmas.str.contains(r"^\p{L}").to_numpy()[trees.lemma[rows]]]
    phrase, lemma = trees.head[case[rows]], trees.lemma[rows]
    several = np.bincount(phrase)[phrase] > 1
    joined = (
        pl.DataFrame({"phrase": phrase[several], "name": trees.lemmas.gather(lemma[several])})
        .group_by("phrase")
        .agg(pl.col("name").str.join("_"))
    )
    single, position = np.unique(lemma[~several], return_inverse=True)
    names = pl.concat([trees.lemmas.gather(single), joined["name"]])
    usable = (names.str.len_chars() <= MAX_WORD_LENGTH) & ~names.is_in(_NAMES)
    numbers = np.where(usable.to_numpy(), len(_NAMES) + np.arange(len(names)), -1)
    preposition = np.full(len(case), -1, np.int32)
    preposition[phrase[~several]] = numbers[position]
    preposition[joined["phrase"].to_numpy()] = numbers[len(single) :]
    return preposition, names


def _pairs(left: Numbers, right: Numbers) -> tuple[Numbers, Numbers]:
    """All positions (i, j) with left[i] == right[j]."""
    order = np.argsort(right, kind="stable")
    start, stop = (np.searchsorted(right[order], left, side) for side in ("left", "right"))
    i = np.repeat(np.arange(len(left)), stop - start)
    return i, order[np.arange(len(i)) + (stop - np.cumsum(stop - start))[i]]


def _concatenate(links: _Links, more: _Links) -> _Links:
    return _Links._make(map(np.append, links, more))
