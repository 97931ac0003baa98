"""Creating and editing a curated prototype. The rules are in sql/public/curated.sql."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Unpack

from sqlalchemy import Connection

from thematicfit import defaults
from thematicfit.errors import InputError, UsageError
from thematicfit.query.options import as_words
from thematicfit.roles import CURATED
from thematicfit.store import queries
from thematicfit.store.database import Database
from thematicfit.store.transfer.files import user_path
from thematicfit.tables.options import FileOptions, Reading
from thematicfit.validation import Flag, OptionalText, Positive, checked

MAX_FILLERS = 10_000
_SHOWN_UNKNOWN = 10
_LEMMAS = """
SELECT thematicfit_store.noun_lemma(request, typed)
FROM thematicfit_store.new_request(:model, 'wo', 1, 1, NULL) request,
     unnest(CAST(:nouns AS text[])) WITH ORDINALITY AS noun (typed, i)
ORDER BY i
"""


class _Adding(Reading, total=False):
    add: Iterable[str]
    file: str | Path | None  # a table of further fillers, one a row


class Creating(_Adding, total=False):
    verb: OptionalText
    role: OptionalText
    without: Iterable[str]
    k: Positive
    replace: Flag


class Editing(_Adding, total=False):
    remove: Iterable[str]
    note: OptionalText
    rename: OptionalText


def create(
    database: Database,
    name: str,
    fillers: Iterable[str],
    note: str | None,
    model: str | None,
    **options: Unpack[Creating],
) -> list[str]:
    options = checked(Creating, options)
    verb, role, replace = options.get("verb"), options.get("role"), options.get("replace", False)
    added = as_words(options.get("add", ()))
    with database.writing() as connection:
        listed = as_words(fillers) + _from_file(connection, model, options)
        only_adds = added and not listed and verb is None and role is None
        if replace and only_adds and queries.has_prototype(connection, name):
            verb, role = name, CURATED
        ((lemmas,),) = queries.rows_of(
            connection,
            "create_prototype",
            name=name,
            fillers=listed + added,
            note=note,
            model=model,
            verb=verb,
            role=role,
            without=as_words(options.get("without", ())),
            k=options.get("k", defaults.K),
            replace=replace,
        ).rows
    return list(lemmas)


def edit(database: Database, name: str, model: str | None, **options: Unpack[Editing]) -> list[str]:
    options = checked(Editing, options)
    with database.writing() as connection:
        changes = {
            "add": _from_file(connection, model, options) + as_words(options.get("add", ())),
            "remove": as_words(options.get("remove", ())),
            "note": options.get("note"),
            "rename": options.get("rename"),
        }
        if all(change in (None, []) for change in changes.values()):
            raise UsageError("Say what to change: --add, --file, --remove, --note or --rename.")
        ((lemmas,),) = queries.rows_of(
            connection, "edit_prototype", name=name, model=model, **changes
        ).rows
    return list(lemmas)


def lemmas_by_line(
    connection: Connection, model: str | None, source: str, nouns: Mapping[int, str]
) -> dict[int, str]:
    """Refuses a file with a noun that the model lacks."""
    distinct = list(dict.fromkeys(nouns.values()))
    found = queries.fetch(connection, _LEMMAS, model=model, nouns=distinct).rows
    lemmas = {noun: lemma for noun, (lemma,) in zip(distinct, found, strict=True)}
    if unknown := [line for line, noun in nouns.items() if lemmas[noun] is None]:
        first, *others = unknown[:_SHOWN_UNKNOWN]
        cause = f"the model has no noun {nouns[first]!r}"
        cause += "".join(f", nor {nouns[line]!r} (line {line})" for line in others)
        if more := len(unknown[_SHOWN_UNKNOWN:]):
            cause += f", nor those of {more:,} more lines"
        remedy = "Check the spelling, or end a word in -n to keep it for other models."
        raise InputError(source, first, cause, remedy)
    return {line: lemmas[noun] for line, noun in nouns.items()}


def _from_file(connection: Connection, model: str | None, options: Mapping[str, Any]) -> list[str]:
    if options.get("file") is None:
        return []
    from thematicfit.tables.word_lists import read_words_by_line

    path = user_path(options["file"])
    source, nouns = read_words_by_line(path, FileOptions.among(options))
    if len(distinct := list(dict.fromkeys(nouns.values()))) > MAX_FILLERS:
        cause = f"it lists {len(distinct):,} fillers"
        raise InputError(source, None, cause, f"A prototype takes at most {MAX_FILLERS:,}.")
    lemmas_by_line(connection, model, source, nouns)
    return distinct
