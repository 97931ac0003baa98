"""Fit in context: scores for one role, given the fillers of others."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from thematicfit.api.arguments import word_list
from thematicfit.errors import UsageError
from thematicfit.progress import log
from thematicfit.store import queries
from thematicfit.store.queries import Table

if TYPE_CHECKING:
    import pandas as pd

    from thematicfit.api.model import Model

PARTS = ("from_verb", "from_given")


def fit_given(
    model: Model,
    verb: str,
    role: str,
    filler: str,
    given_role: str,
    given_filler: str,
    *,
    combine: str = "product",
    measure: str = "wo",
    k: int = 50,
    n: int = 2000,
    setting: str | None = None,
) -> float | None:
    """One score, or None and a logged warning that says why there is none."""
    options = {"combine": combine, "measure": measure, "k": k, "n": n, "setting": setting}
    items = score_words(model, verb, role, [filler], {given_role: given_filler}, **options)
    score: float | None = items.records()[0]["score"]
    return score


def score_words(
    model: Model,
    verb: str,
    role: str,
    fillers: Sequence[str],
    given: Mapping[str, str],
    **options: Any,
) -> Table:
    """fit_given_many for one slot and one context. What was not taken as typed is logged."""
    verbs, roles, *nouns = ([word] * len(fillers) for word in (verb, role, *given.values()))
    with model.database.reading() as connection:
        items = _query(
            connection, verbs, roles, fillers, *nouns, given=list(given), model=model.key, **options
        )
    statuses = {item["status"] for item in items.records()}
    if statuses != {"ok"}:
        model.lookups.score(verb, role, fillers)  # for its advice on the verb and the fillers
        for noun in given.values():
            _advise(model, noun)
    if "no_expectation" in statuses:
        context = " and ".join(f"{noun!r} as the {name}" for name, noun in given.items())
        log.warning("The model knows too little about %s (no_expectation).", context)
    return items


def score_given(
    model: Model,
    frame: pd.DataFrame,
    columns: dict[str, str],
    given: str | Sequence[str] | Mapping[str, str],
    /,
    **options: Any,
) -> pd.DataFrame:
    """Model.score in context. `given` are roles that name columns, or maps each role to one."""
    from thematicfit.api.frames import score_frame

    named = given if isinstance(given, Mapping) else {role: role for role in word_list(given)}
    columns = columns | {f"given[{role!r}]": column for role, column in named.items()}
    return score_frame(model.database, frame, columns, query=_query, given=list(named), **options)


def _query(
    connection: Connection,
    verbs: Sequence[str],
    roles: Sequence[str],
    fillers: Sequence[str],
    *nouns: Sequence[str],
    given: list[str],
    **options: Any,
) -> Table:
    """`nouns` has a column of fillers for each of the roles in `given`."""
    if not given:
        raise UsageError("Give at least one other role, such as agent.")
    return queries.rows_of(
        connection,
        "fit_given_many",
        verbs=list(verbs),
        roles=list(roles),
        fillers=list(fillers),
        given_roles=[given] * len(verbs),
        given_fillers=[list(row) for row in zip(*nouns, strict=True)],
        **options,
    )


def _advise(model: Model, noun: str) -> None:
    word = model.resolve(noun)
    if word.status == "ambiguous":
        log.warning("The given %r was read as %r.", noun, word.lemma)
    elif word.status != "ok":
        instead = [word.lemma] if word.lemma else word.near_spellings
        hint = f" Did you mean: {', '.join(instead)}?" if instead else ""
        log.warning("The given %r is not one of the model's nouns.%s", noun, hint)
