"""An endpoint is a function over `query`, whose signature declares its parameters."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, get_origin

import msgspec
from psycopg import sql

from thematicfit.errors import UsageError
from thematicfit.query.answer import Answer
from thematicfit.query.models import StoredModel
from thematicfit.store.database import Database
from thematicfit.web import limits


class Reply(NamedTuple):
    answer: Answer
    sql: str  # a query that gives the same rows


# A question that returns a bare Answer stands for the SQL function of the same name and arguments.
Question = Callable[..., Answer | Reply]


@dataclass(frozen=True)
class Endpoint:
    question: Question

    @property
    def name(self) -> str:
        return self.question.__name__

    @property
    def summary(self) -> str:
        return inspect.getdoc(self.question) or ""

    @cached_property
    def takes_model(self) -> bool:
        """A question is put either to a model or to the whole database."""
        return "model" in inspect.signature(self.question).parameters

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(inspect.signature(self.question).parameters.items())[1:])

    def takes_list(self, name: str) -> bool:
        return name in self.parameters and (
            get_origin(self.parameters[name].annotation.__origin__) is list
        )

    def ask(self, subject: StoredModel | Database, given: Mapping[str, object]) -> Reply:
        values = self._checked(given)
        reply = self.question(subject, **values)
        if not isinstance(reply, Reply):
            assert isinstance(subject, StoredModel)
            reply = Reply(reply, call(self.name, **values, model=subject.key))
        limits.check_rows(len(reply.answer.table.rows), "The answer", "Ask for less, or use SQL.")
        return reply

    def _checked(self, given: Mapping[str, object]) -> dict[str, Any]:
        if unknown := [name for name in given if name not in self.parameters]:
            known = ", ".join([*self.parameters, *["model"] * self.takes_model]) or "none"
            raise UsageError(f"Unknown parameter {unknown[0][:60]!r}. {self.name} takes: {known}.")
        values = {}
        for name, parameter in self.parameters.items():
            if name in given:
                values[name] = _converted(name, given[name], parameter.annotation)
            elif parameter.default is parameter.empty:
                raise UsageError(f"{self.name} needs the parameter {name}.")
        return values


ENDPOINTS: dict[str, Endpoint] = {}


def endpoint(question: Question) -> Question:
    ENDPOINTS[question.__name__] = Endpoint(question)
    return question


def call(function: str, /, **arguments: object) -> str:
    """A query on a public function, ready to paste."""
    listed = ",\n    ".join(f"{name} => {_literal(value)}" for name, value in arguments.items())
    return f"SELECT * FROM thematicfit.{function}(\n    {listed}\n);"


def written_out(query: str, /, **values: object) -> str:
    """A query with its values in place of its :names."""
    return re.sub(r"(?<!:):(\w+)", lambda name: _literal(values[name[1]]), query) + ";"


def _converted(name: str, value: object, kind: Any) -> Any:
    """A URL holds only text, so numbers are read from it."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        wanted = kind.__metadata__[-1].description
        raise UsageError(f"{name} must be {wanted}, not {repr(value)[:60]}.") from None


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"ARRAY[{', '.join(map(_literal, value))}]" if value else "'{}'"
    return sql.quote(value).strip()
