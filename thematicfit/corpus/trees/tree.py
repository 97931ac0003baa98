"""The one tree type: a table of all tokens, in Universal Dependencies (UD) terms."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Codes = NDArray[np.uint8]
Numbers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


class Pos(IntEnum):
    """UD's parts of speech. The first four are the ones that make words."""

    NOUN = 0
    VERB = auto()
    ADJ = auto()
    ADV = auto()
    PROPN = auto()
    PRON = auto()
    NUM = auto()
    DET = auto()
    AUX = auto()
    ADP = auto()
    PART = auto()
    CCONJ = auto()
    SCONJ = auto()
    INTJ = auto()
    PUNCT = auto()
    SYM = auto()
    X = auto()


SUFFIXES = ("-n", "-v", "-j", "-r")  # by Pos


class Rel(IntEnum):
    """UD's relations, then the subtypes that matter here. Other subtypes read as their type."""

    ROOT = 0
    ACL = auto()
    ADVCL = auto()
    ADVMOD = auto()
    AMOD = auto()
    APPOS = auto()
    AUX = auto()
    CASE = auto()
    CC = auto()
    CCOMP = auto()
    CLF = auto()
    COMPOUND = auto()
    CONJ = auto()
    COP = auto()
    CSUBJ = auto()
    DEP = auto()
    DET = auto()
    DISCOURSE = auto()
    DISLOCATED = auto()
    EXPL = auto()
    FIXED = auto()
    FLAT = auto()
    GOESWITH = auto()
    IOBJ = auto()
    LIST = auto()
    MARK = auto()
    NMOD = auto()
    NSUBJ = auto()
    NUMMOD = auto()
    OBJ = auto()
    OBL = auto()
    ORPHAN = auto()
    PARATAXIS = auto()
    PUNCT = auto()
    REPARANDUM = auto()
    VOCATIVE = auto()
    XCOMP = auto()

    ACL_RELCL = auto()
    AUX_PASS = auto()
    COMPOUND_PRT = auto()
    NMOD_POSS = auto()
    NSUBJ_OUTER = auto()
    NSUBJ_PASS = auto()
    OBL_AGENT = auto()

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", ":")


SUBJECTS = (Rel.NSUBJ, Rel.NSUBJ_PASS, Rel.NSUBJ_OUTER, Rel.CSUBJ, Rel.EXPL)


@dataclass(frozen=True)
class Trees:
    """Columns with a row a token, punctuation included, in the order of the text. No cycles."""

    sentence: Numbers  # ascending
    lemma: Numbers  # a position in `lemmas`
    pos: Codes  # Pos. Where names count as nouns, no PROPN is left.
    head: Numbers  # the head's row; a root is its own head
    relation: Codes  # Rel
    relative: Mask  # a word that can open a relative clause: who, which, where
    participle: Mask  # a verb in the form that a passive needs
    weight: NDArray[np.float64]  # how often the token's sentence occurred: 1, except in n-grams
    lemmas: pl.Series  # each clean lemma once; "" where the file gives neither lemma nor form

    def has(self, *relations: int) -> Mask:
        """Which tokens have a dependent by one of these relations."""
        return heads_of(self.head, among(self.relation, *relations))

    def lemma_in(self, words: tuple[str, ...]) -> Mask:
        return self.lemmas.is_in(words).to_numpy()[self.lemma]

    def first_conjuncts(self) -> Numbers:
        """Each token's first conjunct, which is the token itself unless it hangs by `conj`."""
        return climb(self.head, among(self.relation, Rel.CONJ))

    def words(self) -> Numbers:
        """A number for each noun, verb, adjective and adverb, equal for equal words; else -1."""
        is_word = (self.pos < len(SUFFIXES)) & ~self.lemma_in(("",))
        return np.where(is_word, self.lemma * len(SUFFIXES) + self.pos, -1)

    def labels(self, words: Numbers) -> pl.Series:
        """The labels (`apple-n`) of numbers from `words`."""
        lemma, pos = np.divmod(words, len(SUFFIXES))
        return self.lemmas.gather(lemma) + pl.Series(SUFFIXES).gather(pos)


def among(codes: Codes, *wanted: int) -> Mask:
    found: Mask = codes == int(wanted[0])
    for code in wanted[1:]:
        found |= codes == int(code)
    return found


def heads_of(head: Numbers, dependents: Mask) -> Mask:
    found = np.zeros(len(head), bool)
    found[head[dependents]] = True
    return found


def climb(head: Numbers, onward: Mask) -> Numbers:
    """From each row, follow `head` to the first row that is not marked `onward`.

    A row that leads into a cycle ends on a marked row.
    """
    end = np.where(onward, head, np.arange(len(head)))
    moving = np.flatnonzero(onward)
    for _ in range(len(head).bit_length()):  # each round doubles the distance covered
        moving = moving[onward[end[moving]]]
        end[moving] = end[end[moving]]
    return end


def number(texts: pl.Series) -> tuple[Numbers, pl.Series]:
    """Each text's position among the distinct texts, and those. Null reads as ""."""
    # Categories of its own, so that numbers are dense and no thread waits for another.
    coded = texts.fill_null("").cast(pl.Categorical(pl.Categories.random()))
    codes = coded.to_physical().to_numpy().astype(np.intp)
    example = np.zeros(codes.max(initial=-1) + 1, np.intp)
    example[codes] = np.arange(len(codes))
    return codes, coded.gather(example).cast(pl.String)
