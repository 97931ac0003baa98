"""Which column of a user's table holds what: by name, by `--columns`, or by its contents."""

import re
from collections.abc import Mapping, Sequence

from thematicfit.corpus.layout import find_columns, name_key
from thematicfit.errors import InputError, UsageError
from thematicfit.evaluation.sheets import Sheet

Columns = str | Sequence[str] | Mapping[str, str]
Names = dict[str, Sequence[str]]

# In each list the best name comes first.
NAMES: Names = {
    "verb": ("verb", "verbs", "predicate", "verb_lemma"),
    "filler": ("filler", "noun", "nouns", "fillers", "argument", "candidate", "target", "word"),
    "role": ("role", "thematic_role", "semantic_role", "roles", "relation", "rel", "slot"),
    "rating": (
        *("rating", "mean_rating", "mean_rat", "ratings", "avg_rating", "average_rating"),
        *("human_rating", "judgment", "judgement", "gold", "human", "score", "plausibility"),
        *("typicality", "mean", "response"),
    ),
    "congruent": ("congruent", "cong_patient", "congruent_patient"),
    "incongruent": ("incongruent", "incong_patient", "incongruent_patient"),
}
# Columns named after a role, from the one most likely to be judged to the least.
ROLE_COLUMNS: Names = {
    "instrument": ("instrument",),
    "location": ("location",),
    "patient": ("patient", "object", "theme", "obj", "dobj"),
    "agent": ("agent", "subject", "subj", "sbj", "nsubj"),
}
NO_RATING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", ".")
SKIP = ("", "-", "_")
NUMBER = r"[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
# The first column in the layout of Santus et al.: `slice-v_obj`.
VERB_WITH_ROLE = r"(?i)^(.+-v)_(.+)$"

_FIELDS = NAMES | ROLE_COLUMNS
_FIELD_OF = {name_key(name): field for field, names in _FIELDS.items() for name in names}
_HOW = (
    "List the columns in order, as in --columns verb,filler,role,rating, "
    "or name them, as in --columns verb=Verbo,filler=Nome."
)


def parse_columns(columns: Columns | None) -> tuple[dict[str, int], dict[str, str]]:
    """The user's word on the columns: either their positions, or their names in the header."""
    if isinstance(columns, Mapping):
        columns = [f"{field}={name}" for field, name in columns.items()]
    parts = columns.split(",") if isinstance(columns, str) else columns or ()
    positions: dict[str, int] = {}
    names: dict[str, str] = {}
    for position, part in enumerate(parts):
        if part.strip() in SKIP:
            continue
        written, equals, name = part.partition("=")
        field = _FIELD_OF.get(name_key(written))
        if field is None or field in positions or field in names:
            raise UsageError(
                f"--columns: {written.strip()!r} is {'there twice' if field else 'unknown'}. "
                f"Use {', '.join(_FIELDS)}, or - for a column to pass over. {_HOW}"
            )
        if equals:
            names[field] = name.strip()
        else:
            positions[field] = position
    if positions and names:
        raise UsageError(f"--columns mixes two forms. {_HOW}")
    return positions, names


def header_names(renamed: Mapping[str, str]) -> Names:
    """What marks a row as the header: a name for the verb, and one for any kind of noun."""
    names = _accepted(renamed)
    others = [name for field in ("congruent", *ROLE_COLUMNS) for name in names[field]]
    return {"verb": names["verb"], "filler": (*names["filler"], *others)}


def locate(
    sheet: Sheet, positions: dict[str, int], renamed: Mapping[str, str], roles: Mapping[str, str]
) -> dict[str, int]:
    """The position of each field that the sheet has."""
    if positions:
        if max(positions.values()) >= sheet.cells.shape[1]:
            cause = f"it has only {sheet.cells.shape[1]} columns, fewer than --columns lists"
            raise InputError(sheet.source, None, cause, _HOW)
        if "verb" not in positions or not positions.keys() & {"filler", "congruent", *ROLE_COLUMNS}:
            raise UsageError(f"--columns must list the verb and the filler. {_HOW}")
        return positions
    found = find_columns(sheet.header or (), _accepted(renamed))
    if absent := [name for field, name in renamed.items() if field not in found]:
        cause = f"no header has a verb, a filler and a column called {absent[0]!r}"
        raise InputError(sheet.source, None, cause, _HOW)
    if sheet.header is None:
        return _by_contents(sheet, roles)
    keys = [name_key(name) for name in sheet.header]
    for position in found.values():
        if keys.count(keys[position]) > 1:
            cause = f"two columns are called {sheet.header[position]!r}"
            raise InputError(sheet.source, None, cause, "Rename or remove one of them.")
    return found


def _accepted(renamed: Mapping[str, str]) -> Names:
    """The user's names take their columns before the usual names do."""
    chosen: Names = {field: (name,) for field, name in renamed.items()}
    return chosen | {field: names for field, names in _FIELDS.items() if field not in renamed}


def _by_contents(sheet: Sheet, roles: Mapping[str, str]) -> dict[str, int]:
    """Without a header: numbers are ratings, role names are roles, the verb precedes the filler."""
    kinds: dict[str, list[int]] = {"rating": [], "role": [], "word": []}
    for position in range(sheet.cells.shape[1]):
        values = sheet.column(position)
        values = values[values != ""]
        if values.empty:
            continue
        if values.str.fullmatch(NUMBER).mean() >= 0.5:
            kinds["rating"].append(position)
        elif values.str.lower().isin(list(roles)).mean() >= 0.5:
            kinds["role"].append(position)
        else:
            kinds["word"].append(position)
    words = kinds.pop("word")
    found = {kind: places[0] for kind, places in kinds.items() if len(places) == 1}
    # A first row of words above numbers or roles is a header in names that we do not know.
    top = sheet.cells.iloc[0].str.strip()
    strange = "role" in found and top[found["role"]].lower() not in roles
    strange |= any(
        top[place].lower() not in NO_RATING and not re.search(r"\d", top[place])
        for place in kinds["rating"]
    )
    if len(words) != 2 or len(kinds["role"]) > 1 or strange:
        cause = f"no columns called verb and filler in {', '.join(top)[:100]!r}"
        raise InputError(sheet.source, int(sheet.cells.index[0]), cause, _HOW)
    return {"verb": words[0], "filler": words[1]} | found
