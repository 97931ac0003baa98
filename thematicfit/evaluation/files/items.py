"""Verb-role-filler items in a user's table."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from thematicfit.errors import InputError, UsageError
from thematicfit.evaluation.files.columns import NAMES, SENTENCE, SIMILARITY, item_fields, locate
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.progress import log
from thematicfit.roles import CURATED, usually_judged
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import TableSource

# The first column in the layout of Santus et al.: `slice-v_obj`.
VERB_WITH_ROLE = r"(?i)^(.+-v)_(.+)$"
_OPTIONAL = 0.2  # a role with this share of empty cells is optional, and never the scored one
_SUFFIXES = {
    "": "",
    **dict.fromkeys(("n", "noun"), "-n"),
    **dict.fromkeys(("v", "verb"), "-v"),
    **dict.fromkeys(("j", "a", "adj", "adjective"), "-j"),
    **dict.fromkeys(("r", "adv", "adverb"), "-r"),
}


@dataclass(frozen=True)
class ItemTable:
    """A sheet and what was found in it. Every frame has the sheet's index."""

    sheet: Sheet
    positions: dict[str, int]
    items: pd.DataFrame  # verb, role and filler, as written
    context: pd.DataFrame  # one column for each other role that the file fills
    of_sentences: bool = False

    def roles(self, known: Mapping[str, str]) -> "pd.Series[str]":
        """Each item's role under the model's name for it; empty where the file has none."""
        written = self.items["role"]
        roles = written.str.lower().map({**known, "": ""})
        self.sheet.refuse(written, roles.isna(), "unknown role {}", _advice_on_roles(known))
        return roles


def read_items(
    source: TableSource,
    roles: Mapping[str, str],
    options: FileOptions,
    *,
    rated: bool = False,
    slot: tuple[str, str] | None = None,
) -> ItemTable:
    """Read items, and if `rated` look for their judgments too.

    `roles` maps each accepted lower-case spelling to its role. `slot` is the verb and the role of
    a file that has no verbs.
    """
    given = roles.get(options.role.strip().lower()) if options.role else None
    if options.role and not given:
        raise UsageError(f"Unknown role {options.role!r}. {_advice_on_roles(roles)}")
    sheet = Sheet(source, item_fields(roles, needs_verb=not slot, sentences=rated), options)
    positions = locate(sheet, roles, rated)
    found = {field: sheet.column(position) for field, position in positions.items()}
    if "verb" not in found and found.keys() & {"word1", "word2"}:
        items = _word_pairs(sheet, found, roles)
        sheet.announce(positions)
        return ItemTable(sheet, positions, items, pd.DataFrame(index=items.index))
    if found.keys() & {"sentence", "good"}:
        return _sentences(sheet, positions)
    context = {
        role: found[role].mask(sheet.gaps(at), "")
        for role, at in positions.items()
        if role not in NAMES
    }
    # In scoring a column of fillers, the other columns are only passed through.
    if rated or not found.keys() & {"filler", "congruent"}:
        _refuse_unknown_roles(sheet, {role: positions[role] for role in context}, roles)
    if slot and "verb" not in found:
        log.warning("%s has no verbs, so every item counts as %s %s.", sheet.source, *slot)
        for field, word in zip(("verb", "role"), slot, strict=True):
            found[field] = pd.Series(word, sheet.cells.index)

    verb, role = found["verb"], found.get("role")
    if role is None and verb.str.match(VERB_WITH_ROLE).any():
        parts = verb.str.extract(VERB_WITH_ROLE)
        verb, role = parts[0].fillna(verb), parts[1].fillna("")
    if role is not None and given:
        log.warning("%s names its own roles, so --role does not apply to it.", sheet.source)

    if "congruent" in found:
        filler, given = found["congruent"], given or "patient"
    elif "filler" in found:
        filler = found["filler"]
        if role is None and given in context and not sheet.layout.is_settled("filler"):
            sheet.layout.choose({"filler": [positions["filler"], positions[given]]})
    elif role is None:
        given = _judged_role(sheet, context, given)
        filler = context.pop(given)
    else:
        fix = "Name it, as in --columns filler=NAME."
        raise InputError(sheet.source, None, "there is a role column but no filler column", fix)
    if role is None and not given and not sheet.header and sheet.source.lower().endswith(".json"):
        given = roles.get(SIMILARITY)  # as WordSim is published
    if role is None and not given:
        fix = "Say which role the fillers take, as in --role patient."
        fix += f" For pairs of similar words, give --role {SIMILARITY}." * (SIMILARITY in roles)
        raise InputError(sheet.source, None, "there is no role column", fix)

    as_pair = {"verb": "word1", "filler": "word2"} if given == SIMILARITY else {}
    sheet.announce({as_pair.get(field, field): at for field, at in positions.items()})
    items = pd.DataFrame({"verb": verb, "role": given if role is None else role, "filler": filler})
    return ItemTable(sheet, positions, items, pd.DataFrame(context, index=items.index))


def _advice_on_roles(known: Mapping[str, str]) -> str:
    if set(known.values()) <= {CURATED, SIMILARITY}:
        return (
            "The model has word vectors but no slots, so it gives similarity and not thematic fit. "
            "Choose another model, or build it again with --fillers-from a dependency corpus."
        )
    return f"The roles are: {', '.join(dict.fromkeys(known.values()))}."


def _word_pairs(
    sheet: Sheet, found: Mapping[str, "pd.Series[str]"], roles: Mapping[str, str]
) -> pd.DataFrame:
    """A part of speech, as in SimLex, becomes the suffix of both words."""
    if SIMILARITY not in roles:
        fix = (
            "`evaluate` takes word pairs. To score fit, name them: --columns verb=NAME,filler=NAME."
        )
        raise InputError(sheet.source, None, "it has word pairs, not verbs and fillers", fix)
    if not found.keys() >= {"word1", "word2"}:
        fix = "Name both, as in --columns word1=NAME,word2=NAME."
        raise InputError(sheet.source, None, "only one word of the pair has a column", fix)
    written = found.get("pos", pd.Series("", sheet.cells.index))
    suffix = written.str.lower().map(_SUFFIXES)
    sheet.refuse(written, suffix.isna(), "unknown part of speech {}", "Use N, V, A or R.")
    pair = {}
    for part, name in (("verb", "word1"), ("filler", "word2")):
        words = found[name]
        sheet.refuse_empty(words[found["rating"] != ""] if "rating" in found else words[:0], name)
        pair[part] = words.where(words.str.contains(r"(?i)-[nvjr]$"), words + suffix)
    return pd.DataFrame({"verb": pair["verb"], "role": SIMILARITY, "filler": pair["filler"]})


def _sentences(sheet: Sheet, positions: Mapping[str, int]) -> ItemTable:
    """A good and a bad sentence are a pair, as a congruent and an incongruent filler are."""
    sheet.announce(positions)
    as_fillers = {"good": "congruent", "bad": "incongruent"}
    sentences = sheet.column(positions["good" if "good" in positions else "sentence"])
    items = pd.DataFrame({"verb": "", "role": SENTENCE, "filler": sentences})
    renamed = {as_fillers.get(field, field): at for field, at in positions.items()}
    return ItemTable(sheet, renamed, items, pd.DataFrame(index=items.index), of_sentences=True)


def _refuse_unknown_roles(
    sheet: Sheet, columns: Mapping[str, int], roles: Mapping[str, str]
) -> None:
    for role, at in columns.items():
        if role not in roles.values():
            name = sheet.header[at].strip() if sheet.header else at + 1
            cause = f"the column {name!r} is for the role {role}, which the model does not have"
            fix = f"{_advice_on_roles(roles)} To leave the column out, give --columns {role}=-."
            raise InputError(sheet.source, None, cause, fix)


def _judged_role(sheet: Sheet, columns: Mapping[str, "pd.Series[str]"], given: str | None) -> str:
    """In a table with a column for each role, the role whose filler is scored.

    A role that many events lack can only be context.
    """
    if given and given in columns:
        return given
    present = [role for role in columns if (columns[role] == "").mean() < _OPTIONAL] or [*columns]
    judged = usually_judged(present)
    if given or not judged:
        further = [role for role in present if role not in ("agent", "patient")]
        cause = f"the column to score could be that of the {' or the '.join(further or present)}"
        if given or not present:
            cause = f"the only role columns are: {', '.join(columns) or 'none'}"
        fix = "Choose one with --role, or name the filler column, as in --columns filler=NAME."
        raise InputError(sheet.source, None, cause, fix)
    if len(columns) > 1:
        log.warning("%s: scoring the %s; --role chooses another column.", sheet.source, judged)
    return judged
