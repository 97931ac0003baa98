"""What the database says of the arguments of some sentences."""

import math
import re
from typing import Any, NamedTuple

from sqlalchemy import Connection, text

from thematicfit.corpus.sentences.sentence import Argument, Sentence, Span
from thematicfit.corpus.sentences.uses import Use
from thematicfit.store.queries import rows_of

FLAGS = ("nonsense", "unlikely")
_ROLES = {"sbj": "agent", "obj": "patient", "iobj": "recipient"}
_EXCUSES: dict[Use, str] = {
    "denied": "The sentence denies that this can be.",
    "quoted": "A word in quotation marks may be a title, or mean something else.",
    "modified": "An -ing form beside a noun need not say what the noun does.",
}

Record = dict[str, Any]


class Finding(NamedTuple):
    """What is said of one argument, or of a sentence by way of its weakest."""

    plausibility: float | None = None
    verdict: str | None = None
    verb: str | None = None
    role: str | None = None
    filler: str | None = None
    reason: str | None = None
    filler_start: int | None = None
    filler_end: int | None = None
    verb_start: int | None = None
    verb_end: int | None = None


class Details(NamedTuple):
    phrase: str | None = None
    status: str | None = None
    filler_lemma: str | None = None


class Checked(NamedTuple):
    sentence: str
    finding: Finding
    arguments: list[tuple[Finding, Details]]

    def rows(self, by_argument: bool) -> list[tuple[Any, ...]]:
        """The cells for `added_columns`. A sentence has a row even if it has no argument."""
        if not by_argument:
            return [self.finding]
        return [(*found, *more) for found, more in self.arguments or [(Finding(), Details())]]


class _Placed(NamedTuple):
    sentence: int
    argument: Argument


_NOTHING_FOUND = Finding(reason="No verb with a noun or a pronoun to rate was found.")


def added_columns(by_argument: bool) -> list[str]:
    return [*Finding._fields, *(Details._fields if by_argument else ())]


def judge_sentences(
    connection: Connection, model: str, sentences: list[Sentence], by_argument: bool
) -> list[Checked]:
    """Only with `by_argument` do they list their arguments."""
    connection.execute(text("SET LOCAL thematicfit.strict_kinds = on"))
    placed = [_Placed(n, found) for n, one in enumerate(sentences) for found in one.arguments]

    def finding(own: _Placed, lemma: str | None, row: Record) -> Finding:
        return _finding(sentences[own.sentence].text, own.argument, lemma, row)

    weakest = _weakest_events(connection, model, placed)
    findings = {own.sentence: finding(own, event["weakest_lemma"], event) for own, event in weakest}
    checked = [
        Checked(one.text, findings.get(n, _NOTHING_FOUND), []) for n, one in enumerate(sentences)
    ]
    if by_argument:
        rows = rows_of(connection, "judge_many", **_items(placed), model=model).records()
        for own, row in zip(placed, rows, strict=True):
            one, lemma = checked[own.sentence], row["filler_lemma"]
            phrase = one.sentence[slice(*own.argument.phrase_span)]
            one.arguments.append((finding(own, lemma, row), Details(phrase, row["status"], lemma)))
    return checked


def _weakest_events(
    connection: Connection, model: str, placed: list[_Placed]
) -> list[tuple[_Placed, Record]]:
    """Each sentence's lowest event of its worst verdict, with that event's weakest argument.

    An argument that may be excused is an event apart, so that it cannot sink the others.
    """
    firsts: dict[tuple[int, Span, Use | None], int] = {}
    numbers = [
        firsts.setdefault((sentence, argument.verb_span, argument.use), item)
        for item, (sentence, argument) in enumerate(placed, 1)
    ]
    events = rows_of(
        connection, "event_plausibility_many", events=numbers, **_items(placed), model=model
    )
    found = [(placed[(row["weakest_item"] or row["event"]) - 1], row) for row in events.records()]

    def order(pair: tuple[_Placed, Record]) -> tuple[bool, bool, float]:
        own, row = pair
        has_verdict = row["verdict"] and not _excuse(own.argument, row)
        return not has_verdict, row["verdict"] != "nonsense", row["plausibility"] or math.inf

    weakest: dict[int, tuple[_Placed, Record]] = {}
    for own, row in sorted(found, key=order):
        weakest.setdefault(own.sentence, (own, row))
    return [*weakest.values()]


def _items(placed: list[_Placed]) -> dict[str, list[str]]:
    return {
        "verbs": [argument.verb for _, argument in placed],
        "roles": [_role(argument) for _, argument in placed],
        "fillers": [argument.phrase for _, argument in placed],
    }


def _role(argument: Argument) -> str:
    return _ROLES.get(argument.relation, argument.relation)


def _excuse(argument: Argument, row: Record) -> str | None:
    return _EXCUSES[argument.use] if argument.use and row["verdict"] in FLAGS else None


def _finding(sentence: str, argument: Argument, lemma: str | None, row: Record) -> Finding:
    words = _rated_words(sentence, argument, lemma)
    excuse = _excuse(argument, row)
    return Finding(
        row["plausibility"],
        None if excuse else row["verdict"],
        argument.verb,
        _role(argument),
        sentence[slice(*words)],
        excuse or row["reason"],
        *words,
        *argument.verb_span,
    )


def _rated_words(sentence: str, argument: Argument, lemma: str | None) -> Span:
    """The head word, or else the name, the compound or the gravel of "a cup of gravel"."""
    if argument.is_name:
        return argument.phrase_span
    stem = (lemma or "").removesuffix("y")
    if not sentence[slice(*argument.head_span)].lower().startswith(stem):
        words = r"[\s-]*".join(map(re.escape, stem.split("_")))
        inflected = re.compile(rf"\b{words}(y|ys|i?es|s)?\b", re.IGNORECASE)
        if found := inflected.search(sentence, *argument.phrase_span):
            return Span(*found.span())
    return argument.head_span
