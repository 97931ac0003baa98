"""Arguments as a notebook passes them, made fit for the SQL functions or refused in plain words."""

import inspect
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from numbers import Real
from typing import Any, ParamSpec, TypeVar

from thematicfit.errors import UsageError

P = ParamSpec("P")
R = TypeVar("R")

LARGEST = 2**31 - 1  # of PostgreSQL's integers


def word(name: str, value: Any) -> str:
    """A cell of a frame as text. A missing one is empty."""
    if isinstance(value, str):
        return str(value)
    import pandas as pd

    if not pd.api.types.is_scalar(value):
        raise UsageError(
            f"{name} must be one word, not {type(value).__name__}. `score` takes a frame of many."
        )
    return "" if pd.isna(value) else str(value)


def word_list(words: Iterable[str]) -> list[str]:
    """A lone string is one word, not its letters."""
    return [words] if isinstance(words, str) else [word("Each item", each) for each in words]


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise UsageError(f"{name} must be a string, not {type(value).__name__}.")
    return value


def _whole(name: str, value: Any) -> int:
    """NumPy's integers and a frame's floats would each reach the server as another type."""
    if not isinstance(value, Real) or not abs(float(value)) <= LARGEST or value % 1:
        raise UsageError(f"{name} must be a whole number up to {LARGEST:,}, not {value!r}.")
    return int(float(value))


def _number(name: str, value: Any) -> float:
    if not isinstance(value, Real):
        raise UsageError(f"{name} must be a number, not {value!r}.")
    return float(value)


_CONVERTERS: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(("verb", "role", "filler", "given_role", "given_filler"), word),
    **dict.fromkeys(("a", "b", "word", "text"), word),
    **dict.fromkeys(("name", "note", "measure", "setting", "combine", "pos"), text),
    **dict.fromkeys(("k", "n", "top", "connections"), _whole),
    **dict.fromkeys(("min_frequency", "max_frequency"), _number),
}


def checked(*options: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Convert a query method's arguments by their names. `options` are what its ** may hold."""

    def decorate(method: Callable[P, R]) -> Callable[P, R]:
        parameters = inspect.signature(method).parameters.values()
        named = [p.name for p in parameters if p.kind is not p.VAR_KEYWORD]
        positional = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
        required = {p.name for p in parameters if p.default is p.empty}

        def convert(name: str, value: Any) -> Any:
            if name not in _CONVERTERS or (value is None and name not in required):
                return value
            return _CONVERTERS[name](name, value)

        @wraps(method)
        def converting(*values: Any, **keywords: Any) -> R:
            _refuse_unknown(keywords, [*named[1:], *options])
            first = [*map(convert, positional, values), *values[len(positional) :]]
            return method(*first, **{name: convert(name, v) for name, v in keywords.items()})

        return converting

    return decorate


def options_of(job: Callable[..., Any], options: dict[str, Any]) -> dict[str, Any]:
    """`options`, if each is a keyword of `job`."""
    parameters = inspect.signature(job).parameters.values()
    if all(p.kind is not p.VAR_KEYWORD for p in parameters):
        _refuse_unknown(options, [p.name for p in parameters if p.kind is p.KEYWORD_ONLY])
    return options


def _refuse_unknown(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise UsageError(f"Unknown option {name!r}. Choose from: {', '.join(known)}.")
