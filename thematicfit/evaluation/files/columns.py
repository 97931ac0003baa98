"""Which column of a user's table holds what: by name, by `--columns`, or by its contents."""

import re
from collections.abc import Mapping

from thematicfit.corpus.layout import find_columns, refuse_twins
from thematicfit.errors import InputError, UsageError
from thematicfit.evaluation.files.fields import Fields, Names
from thematicfit.evaluation.files.numbers import NO_RATING, NUMBER
from thematicfit.evaluation.files.sheets import Sheet

# In each list the best name comes first.
NAMES: Names = {
    "verb": ("verb", "verbs", "predicate", "verb_lemma"),
    "filler": ("filler", "noun", "nouns", "fillers", "argument", "candidate", "target", "word"),
    "role": ("role", "thematic_role", "semantic_role", "roles", "relation", "rel", "slot"),
    "rating": (
        *("rating", "mean_rating", "mean_rat", "ratings", "avg_rating", "average_rating"),
        *("human_rating", "judgment", "judgement", "gold", "human", "score", "plausibility"),
        *("typicality", "mean", "response"),
        *("similarity", "sim", "relatedness", "simlex999", "human_mean"),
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
WORD_PAIR_COLUMNS: Names = {
    "word1": ("word1", "w1", "word_a"),
    "word2": ("word2", "w2", "word_b"),
    "pos": ("pos", "part_of_speech"),
}
# The first column in the layout of Santus et al.: `slice-v_obj`.
VERB_WITH_ROLE = r"(?i)^(.+-v)_(.+)$"

_HOW = (
    "List the columns in order, as in --columns verb,filler,role,rating, "
    "or name them, as in --columns verb=Verbo,filler=Nome."
)
FIELDS = Fields(NAMES | ROLE_COLUMNS | WORD_PAIR_COLUMNS, _HOW)


def header_names(renamed: Mapping[str, str]) -> Names:
    """What marks a row as the header: names for a verb and any kind of noun, or for two words."""
    names = FIELDS.accepted(renamed)
    others = [name for field in ("congruent", *ROLE_COLUMNS, "word2") for name in names[field]]
    return {"verb": (*names["verb"], *names["word1"]), "filler": (*names["filler"], *others)}


def locate(
    sheet: Sheet, positions: dict[str, int], renamed: Mapping[str, str], roles: Mapping[str, str]
) -> dict[str, int]:
    """The position of each field that the sheet has."""
    if positions:
        FIELDS.refuse_too_many(sheet, positions)
        if positions.keys() >= {"word1", "word2"}:
            return positions
        if "verb" not in positions or not positions.keys() & {"filler", "congruent", *ROLE_COLUMNS}:
            raise UsageError(f"--columns must list the verb and the filler. {_HOW}")
        return positions
    found = find_columns(sheet.header or (), FIELDS.accepted(renamed))
    if absent := [name for field, name in renamed.items() if field not in found]:
        cause = f"no header has a verb, a filler and a column called {absent[0]!r}"
        raise InputError(sheet.source, None, cause, _HOW)
    if sheet.header is None:
        return _by_contents(sheet, roles)
    refuse_twins(sheet.source, sheet.header, found.values())
    return found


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
