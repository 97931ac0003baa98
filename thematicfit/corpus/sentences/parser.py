"""Text to sentences, by a parser that stays loaded."""

from collections.abc import Iterator, Sequence
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Any

import polars as pl

from thematicfit.corpus.chunks import ReadOptions
from thematicfit.corpus.sentences.encoder import Encoder
from thematicfit.corpus.sentences.mending import mend_missed_verbs, mend_tokens
from thematicfit.corpus.sentences.parsed import by_sentence, located_tokens
from thematicfit.corpus.sentences.sentence import Sentence, with_arguments
from thematicfit.corpus.sentences.word_rules import WordRules
from thematicfit.corpus.trees.text import (
    PIECE,
    PIECES_A_BATCH,
    UNSPACED_END,
    TextReader,
    load_parser,
    passages,
)
from thematicfit.corpus.trees.typesetting import plain_line, without_typesetting

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# A parser keeps every word that it meets, so one with more strings than this is loaded anew.
_MOST_STRINGS = 300_000
_SHORTEST_UNPUNCTUATED = 12  # tokens
_PARSERS: dict[str, "_Parser"] = {}
_PARSING = Lock()


def parse_each(texts: Sequence[str], reader: TextReader, options: ReadOptions) -> list[Sentence]:
    """One for each text, unchanged, however many sentences the parser sees in it."""
    pieces: list[str] = []
    owners: list[int] = []
    places: list[int] = []  # for each character of the pieces, its place in its text
    offsets: list[int] = []
    for number, text in enumerate(texts):
        line, where = plain_line(text)
        for piece in PIECE.finditer(line):
            pieces.append(piece[0].rstrip())
            owners.append(number)
            offsets.append(len(places))
            places += where[piece.start() : piece.end()]
    tokens = _parse(pieces, reader)[1]
    place, offset = pl.Series(places, dtype=pl.Int64), pl.Series(offsets, dtype=pl.Int64)
    shift = offset.gather(tokens["line"])
    tokens = tokens.with_columns(
        text=pl.Series(owners, dtype=pl.Int64).gather(tokens["line"]),
        start=place.gather(shift + tokens["start"]),
        end=place.gather(shift + tokens["end"] - 1) + 1,
    )
    return with_arguments(texts, tokens, reader.scheme, options)


def parse_running(texts: Sequence[str], reader: TextReader, options: ReadOptions) -> list[Sentence]:
    """One for each sentence of the texts, which are read as `load` reads plain text."""
    lines = (
        plain_line(without_typesetting(UNSPACED_END.sub(r"\g<0> ", passage), reader.is_english))[0]
        for text in texts
        for _, passage in passages(text.encode(errors="replace"))
    )
    pieces = [piece.rstrip() for line in lines for piece in PIECE.findall(line)]
    documents, tokens = _parse(pieces, reader)
    parts = (part for document in documents for part in _sentences(document))
    return with_arguments(*by_sentence(parts, tokens), reader.scheme, options)


def _sentences(document: "Doc") -> Iterator["Span"]:
    """Nonsense makes the parser see ends that are none, so a short sentence needs punctuation."""
    start = 0
    for part in document.sents:
        is_long = part.end - start >= _SHORTEST_UNPUNCTUATED
        if is_long or not part[-1].text[-1].isalnum() or part.end == len(document):
            yield document[start : part.end]
            start = part.end


class _Parser:
    def __init__(self, model: str) -> None:
        self.pipeline = load_parser(model)

    def __call__(self, pieces: list[str]) -> tuple[list["Doc"], pl.DataFrame]:
        documents = list(self.pipeline.pipe(pieces, batch_size=_batch_size(pieces)))
        return documents, located_tokens(documents)


class _EnglishParser(_Parser):
    """Does the work of some components more quickly, and mends the parser's common slips."""

    def __init__(self, model: str) -> None:
        super().__init__(model)
        self._encoder, self._rules = Encoder(self.pipeline), WordRules(self.pipeline)

    def __call__(self, pieces: list[str]) -> tuple[list["Doc"], pl.DataFrame]:
        annotated = partial(self._annotated, batch_size=_batch_size(pieces))
        documents = annotated([self.pipeline.make_doc(piece) for piece in pieces])
        mend_missed_verbs(documents, annotated)
        return documents, mend_tokens(located_tokens(documents), self._rules.verbs)

    def _annotated(self, documents: list["Doc"], batch_size: int) -> list["Doc"]:
        self._encoder.apply(documents)
        for name in ("tagger", "parser"):
            component: Any = self.pipeline.get_pipe(name)
            documents = list(component.pipe(documents, batch_size=batch_size))
        self._rules.apply(documents)
        return documents


def _batch_size(pieces: list[str]) -> int:
    """No more text at once than a batch of the longest pieces that there can be."""
    return PIECES_A_BATCH * 5000 // max([2500, *map(len, pieces)])


def _parse(pieces: list[str], reader: TextReader) -> tuple[list["Doc"], pl.DataFrame]:
    with _PARSING:
        parser = _PARSERS.get(reader.model)
        if parser is None or len(parser.pipeline.vocab.strings) > _MOST_STRINGS:
            kind = _EnglishParser if reader.is_english else _Parser
            parser = _PARSERS[reader.model] = kind(reader.model)
        return parser(pieces)
