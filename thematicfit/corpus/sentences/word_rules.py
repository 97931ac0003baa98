"""spaCy's rules for English words, applied once to each distinct word rather than to each token.

They give a word its coarse tag, features and lemma from its fine tag and label, and take a quarter
of a parse's time. The few that look at two words, as in "y'all", are lost.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_READ: list[int | str] = ["ORTH", "TAG", "DEP"]
_WRITTEN: list[int | str] = ["POS", "MORPH", "LEMMA"]
_MOST_REMEMBERED = 100_000

Hashes = tuple[int, ...]


class WordRules:
    def __init__(self, parser: "Language") -> None:
        self._parser = parser
        self._known: dict[Hashes, Hashes] = {}
        self._named = frozenset(_named_words(parser.get_pipe("attribute_ruler")))
        self._ruled = lru_cache(_MOST_REMEMBERED)(self._ruled_alone)
        lemmatizer: Any = parser.get_pipe("lemmatizer")
        lemmas = lemmatizer.lookups.get_table("lemma_index")
        for word_class in list(lemmas):  # it would search lists of up to 55,000 words
            lemmas[word_class] = frozenset(lemmas[word_class])
        self.verbs: frozenset[str] = lemmas["verb"]

    def apply(self, documents: list["Doc"]) -> None:
        """To documents that were parsed without the attribute ruler and the lemmatizer."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        words = [_rows(document, _READ) for document in documents]
        if new := list({word for own in words for word in own}.difference(self._known)):
            self._known.update(zip(new, self._results(new), strict=True))
        for document, own in zip(documents, words, strict=True):
            _write(document, _WRITTEN, [self._known[word] for word in own])

    def _results(self, words: list[Hashes]) -> list[Hashes]:
        from spacy.tokens import Doc

        vocabulary = self._parser.vocab
        forms = [vocabulary.strings[word[0]] for word in words]
        ruled = [
            (tag, label, *self._ruled(self._stand_in(form), tag, label))
            for form, (_, tag, label) in zip(forms, words, strict=True)
        ]
        listed = Doc(vocabulary, forms)
        _write(listed, [*_READ[1:], *_WRITTEN], ruled)
        return _rows(self._parser.get_pipe("lemmatizer")(listed), _WRITTEN)

    def _stand_in(self, form: str) -> str:
        """The rules treat alike all words that they do not name. Some match an apostrophe."""
        return form if form.lower() in self._named or "'" in form else "word"

    def _ruled_alone(self, form: str, tag: int, label: int) -> Hashes:
        from spacy.tokens import Doc

        alone = Doc(self._parser.vocab, [form])
        _write(alone, _READ[1:], [(tag, label)])
        return _rows(self._parser.get_pipe("attribute_ruler")(alone), _WRITTEN)[0]


def _named_words(ruler: Any) -> Iterator[str]:
    for token in (token for rule in ruler.patterns for row in rule["patterns"] for token in row):
        wanted = token.get("LOWER", {})
        yield from [wanted] if isinstance(wanted, str) else wanted.get("IN", ())


def _rows(document: "Doc", columns: list[int | str]) -> list[Hashes]:
    return [*map(tuple, document.to_array(columns).tolist())]


def _write(document: "Doc", columns: list[int | str], rows: list[Hashes]) -> None:
    array: Any = np.array(rows, np.uint64)
    document.from_array(columns, array)
