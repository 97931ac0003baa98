"""Mends slips of the small English parser that would leave a short sentence unjudged.

It reads "Dog bites man" as one noun phrase. With a word in the middle that can only be a verb it
finds the structure, and that second parse is then given to the real words. It also makes up
lemmas such as "shre", and takes "ant" for an adjective, where a dictionary knows better.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import polars as pl

from thematicfit.corpus.trees.languages import ENGLISH
from thematicfit.corpus.trees.lemmas import LEMMINFLECT_LOCK

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_MOST_TOKENS = 12  # in a longer sentence there is too much to choose from
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_NOUNS = ("NOUN", "PROPN")
_OPEN_CLASSES = (*_NOUNS, "VERB", "ADJ", "ADV")
_BE = ("am", "is", "are", "was", "were")
_SAME_IN_THE_PAST = ("beat", "cut", "hit", "hurt", "put", "read", "shut", "split")
_ARTICLES = ("a", "an", "the")
_ADVERBIAL_NOUNS = (*ENGLISH.adverbial_nouns, "bit", "lot", "little", "tad", "while")


class _MissedVerb(NamedTuple):
    word: "Token"
    lemma: str
    sure_form: str = "destroyed"


def mend_missed_verbs(documents: list["Doc"], parse: Callable[[list["Doc"]], list["Doc"]]) -> None:
    from spacy.tokens import Doc

    doubtful = [
        (part, verb)
        for document in documents
        for part in ([document[:]] if _is_one_clause(document) else document.sents)
        if 2 < len(part) <= _MOST_TOKENS and (verb := _missed_verb(part))
    ]
    trials = [Doc(part.vocab, _unmistakable(part, verb)) for part, verb in doubtful]
    for (part, verb), trial in zip(doubtful, parse(trials), strict=True):
        if [word.i for word in trial if word.dep_ == "ROOT"] == [verb.word.i - part.start]:
            _adopt(part, trial)
            verb.word.lemma_ = verb.lemma


def mend_tokens(tokens: pl.DataFrame, known_verbs: frozenset[str]) -> pl.DataFrame:
    tokens = tokens.with_columns(_known_lemmas(tokens, known_verbs))
    return _with_nouns_after_articles(tokens).with_columns(head=_past_auxiliaries())


def _known_lemmas(tokens: pl.DataFrame, known_verbs: frozenset[str]) -> pl.Series:
    verbs = (tokens["coarse_tag"] == "VERB").arg_true()
    known = [
        # The dictionary is slow to load, so the parser's own list of verbs is asked first.
        lemma if lemma in known_verbs and lemma != form else _known_lemma(form, lemma, tag)
        for form, lemma, tag in tokens[verbs].select("form", "lemma", "fine_tag").iter_rows()
    ]
    return tokens["lemma"].clone().scatter(verbs, pl.Series(known, dtype=pl.String))


def _with_nouns_after_articles(tokens: pl.DataFrame) -> pl.DataFrame:
    """Where an article opens an argument that was taken for an adjective, an adverb or a verb."""
    tags, labels = tokens["coarse_tag"].clone(), tokens["label"].clone()
    forms = tokens["form"].str.to_lowercase()
    follows_article = forms.shift().is_in(_ARTICLES)
    # "drowned a sorrow" is not like "waited a day".
    is_object = labels.is_in(("npadvmod", "advmod")) & (tokens["head"] == tokens["id"] - 2)
    is_object &= follows_article & (tokens["fine_tag"] == "NN") & ~forms.is_in(_ADVERBIAL_NOUNS)
    labels.scatter(is_object.arg_true(), "dobj")
    is_argument = labels.is_in((*_SUBJECTS, "dobj", "pobj"))
    for row in (tags.is_in(("ADJ", "ADV", "VERB")) & is_argument & follows_article).arg_true():
        if _may_be_noun(forms[row]) and tokens["fine_tag"][row] != "JJS":
            tags[row] = "NOUN"
    return tokens.with_columns(tags, labels)


def _past_auxiliaries() -> pl.Expr:
    """The heads, where a subject that was hung on an auxiliary goes to its verb."""
    head = pl.col("head")
    row = pl.int_range(pl.len()) + pl.when(head > 0).then(head - pl.col("id")).otherwise(0)
    is_stray = pl.col("label").is_in(_SUBJECTS) & pl.col("label").gather(row).str.starts_with("aux")
    return pl.when(is_stray).then(head.gather(row)).otherwise(head)


def _known_lemma(form: str, lemma: str, tag: str) -> str:
    if lemma == form and tag in ("VB", "VBP"):
        return lemma
    known = ("go",) if form == "gon" else _lemmas(form.lower()).get("VERB")  # of "gonna"
    return known[0] if known and lemma.lower() not in known else lemma


def _is_one_clause(document: "Doc") -> bool:
    """Whether it is short and unbroken, so that any end of a sentence within it is a slip."""
    return len(document) <= _MOST_TOKENS and all(word.is_alpha for word in document[:-1])


def _missed_verb(part: "Span") -> _MissedVerb | None:
    """The word most like the main verb, unless the parser found one."""
    inner = [word for word in part[1:-1] if word.is_lower and word.pos_ in _OPEN_CLASSES]
    for word in inner:
        if word.nbor(-1).lower_ in _BE and (verb := _participle(word)):
            return verb
    if any(word.dep_ in _SUBJECTS and _is_sound_subject(word, part) for word in part):
        return None
    for word in sorted(inner, key=lambda word: word.nbor(1).pos_ != "DET"):
        before, after = word.nbor(-1), word.nbor(1)
        # The subject's own tag may be wrong too, if something else shows where it ends.
        ends_subject = before.pos_ in _NOUNS or (
            before.pos_ in _OPEN_CLASSES
            and _may_be_noun(before.lower_)
            and (after.pos_ == "DET" or _is_plural(before.lower_) or _follows_article(before))
        )
        opens_object = after.pos_ in ("DET", "PRON", "NUM", "ADJ") or _may_be_noun(after.lower_)
        if ends_subject and opens_object and (lemma := _agreeing_verb(word.text, before.lower_)):
            return _MissedVerb(word, lemma)
    return None


def _participle(word: "Token") -> _MissedVerb | None:
    """A verb after "be" that was taken for something else: is troubling the, was unpacked by."""
    has_subject = any(child.dep_ in _SUBJECTS for child in word.children)
    if has_subject or word.nbor(-1).dep_ != "ROOT":
        return None
    after, is_active = word.nbor(1).lower_, word.text.endswith("ing")
    if after in (_ARTICLES if is_active else ("by",)):
        for lemma in _lemmas(word.text).get("VERB", ()):
            if word.text != lemma:
                return _MissedVerb(word, lemma, "destroying" if is_active else "destroyed")
    return None


def _is_sound_subject(word: "Token", part: "Span") -> bool:
    """Not the "alters" of "Drug alters course", where a last word passed for the verb."""
    verb = word.head
    if verb.pos_ not in ("VERB", "AUX") or verb.dep_ in ("amod", "compound"):
        return False
    is_last = all(later.is_punct for later in part.doc[verb.i + 1 : part.end])
    if not is_last or word.i == part.start or word.nbor(-1).pos_ not in _OPEN_CLASSES:
        return True
    return _may_be_noun(word.lower_) and bool(_agreeing_verb(verb.lower_, word.lower_))


def _unmistakable(part: "Span", verb: _MissedVerb) -> list[str]:
    """Its words, with a sure verb, and sure nouns where a subject and an object may end."""
    words = [word.text for word in part]
    words[verb.word.i - part.start] = verb.sure_form
    last = part[-2] if part[-1].is_punct else part[-1]
    for noun, sure in ((verb.word.nbor(-1), "soldiers"), (last, "houses")):
        if noun != verb.word and noun.pos_ in _OPEN_CLASSES and _may_be_noun(noun.lower_):
            is_name = noun.pos_ == "PROPN" and not noun.is_lower
            words[noun.i - part.start] = noun.text if is_name else sure
    return words


def _agreeing_verb(word: str, subject: str) -> str | None:
    """The verb of which the word is a form that can follow this subject: dogs bite, dog bites."""
    for lemma in _lemmas(word).get("VERB", ()):
        if word == lemma:
            agrees = _is_plural(subject) or word in _SAME_IN_THE_PAST
        else:
            agrees = not word.endswith(("s", "ing") if _is_plural(subject) else "ing")
        if agrees:
            return lemma
    return None


def _follows_article(word: "Token") -> bool:
    return word.i > 0 and word.nbor(-1).lower_ in _ARTICLES


def _may_be_noun(form: str) -> bool:
    """A word that the dictionary lacks most likely is one."""
    lemmas = _lemmas(form)
    return form.isalpha() and ("NOUN" in lemmas or not lemmas)


def _is_plural(noun: str) -> bool:
    lemmas = _lemmas(noun).get("NOUN")
    return any(lemma != noun for lemma in lemmas) if lemmas else noun.endswith("s")


@lru_cache(maxsize=50_000)
def _lemmas(form: str) -> dict[str, tuple[str, ...]]:
    """By part of speech."""
    from lemminflect import getAllLemmas

    with LEMMINFLECT_LOCK:
        return dict(getAllLemmas(form))


def _adopt(part: "Span", trial: "Doc") -> None:
    """The trial's tags and tree. Heads are stored as distances, so they carry over."""
    columns: list[int | str] = ["TAG", "POS", "MORPH", "DEP", "HEAD"]
    annotation: Any = part.doc.to_array(columns)
    annotation[part.start : part.end] = trial.to_array(columns)
    part.doc.from_array(columns, annotation)
