"""Questions about one verb or word, answered as plain rows, with advice on unknown words.

The command line prints these rows. Model turns them into frames, so only it needs pandas.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from sqlalchemy import Connection

from thematicfit.errors import ThematicFitError, UsageError
from thematicfit.progress import log
from thematicfit.roles import CURATED
from thematicfit.store import catalogue, queries
from thematicfit.store.database import Database
from thematicfit.store.queries import Table

SCORED = ("ok", "ambiguous")
DETAILS = ("verb_lemma", "filler_lemma", "frequency", "n_fillers")
_MOST_ADVICE = 20


class Word(NamedTuple):
    """A word as typed, resolved."""

    lemma: str | None
    status: str
    frequency: float | None
    near_spellings: list[str]


class Lookups:
    def __init__(self, database: Database, model: str) -> None:
        self._database, self._model = database, model

    def resolve(self, text: str, pos: str = "n") -> Word:
        with self._database.reading() as connection:
            return self._resolve(connection, text, pos)

    def score(self, verb: str, role: str, fillers: Sequence[str], **options: Any) -> Table:
        """fit_many for one slot. What was not taken as typed is logged."""
        with self._database.reading() as connection:
            items = self._fit_many(connection, verb, role, fillers, **options)
            doubtful = [item for item in items.records() if item["status"] != "ok"]
            notes = (self._advice(connection, item) for item in doubtful[:_MOST_ADVICE])
            for note in dict.fromkeys(notes):
                log.warning("%s", note)
            return items

    def explain(self, verb: str, role: str, filler: str, **options: Any) -> Table:
        with self._database.reading() as connection:
            (item,) = self._fit_many(connection, verb, role, [filler], **options).records()
            if item["status"] not in SCORED:
                raise ThematicFitError(self._advice(connection, item))
            if item["status"] != "ok":
                log.warning("%s", self._advice(connection, item))
            arguments = {"verb": verb, "role": role, "filler": filler, "model": self._model}
            return queries.rows_of(connection, "explain_fit", **arguments, **options)

    def fillers(self, verb: str, role: str, top: int | None) -> Table:
        with self._database.reading() as connection:
            lemma = self._require_slot(connection, verb, role)
            model = catalogue.get_model(connection, self._model).name
            if _is_curated(role):
                return queries.curated_fillers(connection, model, lemma, check_top(top))
            return queries.filler_ranking(connection, model, lemma, role, check_top(top))

    def prototype(self, verb: str, role: str, **options: Any) -> Table:
        with self._database.reading() as connection:
            self._require_slot(connection, verb, role)
            slot = {"model": self._model, "verb": verb, "role": role}
            return queries.rows_of(connection, "slot_prototype", **slot, **options)

    def suggest(
        self, verb: str, role: str, top: int | None, among: Sequence[str] | None, **options: Any
    ) -> Table:
        with self._database.reading() as connection:
            self._require_slot(connection, verb, role)
            return queries.best_fillers(
                connection,
                model=self._model,
                verb=verb,
                role=role,
                top=check_top(top),
                among=None if among is None else self._lemmas(connection, among),
                **options,
            )

    def _require_slot(self, connection: Connection, verb: str, role: str) -> str:
        """The verb's lemma; an error with advice if the slot has no prototype."""
        if not role.strip():
            raise UsageError("The role is empty. Give one, such as agent or patient.")
        (item,) = self._fit_many(connection, verb, role, [""]).records()
        note = self._verb_advice(connection, item)
        if item["verb_lemma"] is None:
            raise ThematicFitError(note)
        if item["n_fillers"] is None:
            raise ThematicFitError(_no_prototype(item))
        if note:
            log.warning("%s", note)
        return str(item["verb_lemma"])

    def _fit_many(
        self, connection: Connection, verb: str, role: str, fillers: Sequence[str], **options: Any
    ) -> Table:
        verbs, roles = [verb] * len(fillers), [role] * len(fillers)
        return queries.fit_many(connection, verbs, roles, fillers, model=self._model, **options)

    def _lemmas(self, connection: Connection, words: Sequence[str]) -> list[str]:
        resolved = queries.resolve_many(connection, self._model, words, "n").records()
        if unknown := [word["typed"] for word in resolved if word["status"] not in SCORED]:
            log.warning(
                "Left out, as the model has no such noun (%d): %s",
                len(unknown),
                ", ".join(map(repr, unknown[:_MOST_ADVICE])),
            )
        return [word["lemma"] for word in resolved if word["status"] in SCORED]

    def _resolve(self, connection: Connection, text: str, pos: str) -> Word:
        ((_, lemma, status, frequency),) = queries.resolve_many(
            connection, self._model, [text], pos
        ).rows
        near: list[str] = []
        if status.startswith("unknown"):
            typed = text.strip().lower().removesuffix(f"-{pos}")
            model = catalogue.get_model(connection, self._model).name
            lemmas = queries.lemmas_of_length(connection, model, pos, len(typed))
            near = get_close_matches(typed, lemmas, n=4, cutoff=0.66)
        return Word(lemma, status, frequency, near)

    def _advice(self, connection: Connection, item: dict[str, Any]) -> str:
        notes = [
            self._verb_advice(connection, item),
            self._word_advice(connection, item["filler"], "n"),
            "" if item["role"].strip() else "The role is empty (missing).",
            _no_prototype(item) if item["status"] == "no_prototype" else "",
        ]
        return " ".join(filter(None, notes)) or f"The item has no score ({item['status']})."

    def _verb_advice(self, connection: Connection, item: dict[str, Any]) -> str:
        if _is_curated(item["role"]) and item["verb_lemma"]:
            return ""
        return self._word_advice(connection, item["verb"], "v")

    def _word_advice(self, connection: Connection, text: str, pos: str) -> str:
        word = self._resolve(connection, text, pos)
        kind = "verb" if pos == "v" else "noun"
        match word.status:
            case "ok":
                return ""
            case "ambiguous":
                return (
                    f"{text!r} was read as {word.lemma!r}. A suffix, as in {word.lemma}-{pos}, "
                    "forces an exact lemma."
                )
            case "missing":
                return f"The {kind} is empty (missing)."
            case "pronoun":
                return f"{text!r} is a pronoun, and only nouns are scored (pronoun)."
            case "phrase":
                head = f" Try {word.lemma!r} if that keeps the sense." if word.lemma else ""
                return f"{text!r} is several words, and only single ones are scored (phrase).{head}"
        near = f" Did you mean: {', '.join(word.near_spellings)}?" if word.near_spellings else ""
        return f"The model has no {kind} {text!r} ({word.status}).{near}"


def _is_curated(role: str | None) -> bool:
    return str(role).strip().lower() == CURATED


def _no_prototype(item: dict[str, Any]) -> str:
    if _is_curated(item["role"]):
        return f"The model has none of the fillers of {item['verb_lemma']!r} (no_prototype)."
    return f"No noun is typical as the {item['role']} of {item['verb_lemma']!r} (no_prototype)."


def check_top(top: int | None) -> int | None:
    if top is not None and top < 0:
        raise UsageError("top cannot be negative. None gives every row.")
    return top
