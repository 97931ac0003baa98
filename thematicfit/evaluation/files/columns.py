"""Which column of a table of items holds what: by name, by `--columns`, or by its contents."""

import re
from collections.abc import Mapping

from thematicfit.errors import InputError
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.roles import CURATED
from thematicfit.tables import sentence_tables
from thematicfit.tables.cells import MISSING, could_number_rows, holds_numbers
from thematicfit.tables.fields import ITEM_NAMES, Fields, Names, name_key

# A pair of words is an item in this role, with word1 as its verb and word2 as its filler.
SIMILARITY = "similarity"
# A sentence is an item in this role, with no verb and the whole sentence as its filler.
SENTENCE = "sentence"
NAMES: Names = {
    **ITEM_NAMES,
    "rating": (
        *("mean_rating", "mean_rat", "ratings", "avg_rating", "average_rating", "human_rating"),
        *("judgment", "judgement", "gold", "human", "score", "plausibility", "typicality"),
        *("mean", "response", "similarity", "sim", "relatedness", "simlex999", "human_mean"),
    ),
    "label": ("labels", "plausible", "typical"),
    "participant": (
        *("participant_id", "subject_id", "rater", "rater_id", "annotator", "worker", "worker_id"),
    ),
    "congruent": ("cong_patient", "congruent_patient"),
    "incongruent": ("incong_patient", "incongruent_patient"),
    "word1": ("w1", "word_a"),
    "word2": ("w2", "word_b"),
    "pos": ("part_of_speech",),
    "pair": ("pair_id", "pair_number", "pair_no", "item_pair"),
    "sentence": sentence_tables.NAMES,
    "good": ("sentence_good", "good_sentence", "plausible_sentence", "typical_sentence"),
    "bad": (
        *("sentence_bad", "bad_sentence", "implausible_sentence", "atypical_sentence"),
        *("implausible", "atypical"),
    ),
}
WORD_PAIR = ("word1", "word2", "pos")
SENTENCES = ("sentence", "good", "bad")
JUDGMENTS = ("rating", "label", "participant", "pair")
# Names of roles that a model may lack. Such a column must be refused, so it must be recognised.
COMMON_ROLES = (
    *("agent", "subject", "patient", "object", "theme", "instrument", "location", "recipient"),
    *("goal", "source", "time", "manner", "beneficiary", "experiencer", "destination"),
    *("addressee", "indirect_object", "iobj"),
)
_SUBJECT = ("subject", "subj")  # also what experimenters call a participant
_OF_STIMULI = ("condition", "filler", "plausibility", "frequency", "length")
_BY_POSITION = "verb,filler,role,rating"


def item_fields(roles: Mapping[str, str], needs_verb: bool, sentences: bool = False) -> Fields:
    """`roles` maps each spelling to its role. Each of the model's roles may have a column."""
    taken = {name_key(name) for field, names in NAMES.items() for name in (field, *names)}
    spellings: dict[str, list[str]] = {}
    for spelling, role in (dict(zip(COMMON_ROLES, COMMON_ROLES, strict=True)) | {**roles}).items():
        if role != CURATED and not {name_key(spelling), name_key(role)} & taken:
            spellings.setdefault(role, []).append(spelling)
    required = [("verb", "word1"), ("filler", "congruent", "word2", *spellings)]
    if sentences and needs_verb:
        # A header of sentences also names a judgment, unlike a row about the noun "text".
        judged = (*required[0], "rating", "label", "good")
        required = [*((*group, "sentence", "bad") for group in required), judged]
    return Fields({**NAMES, **spellings}, required[not needs_verb :], _BY_POSITION)


def locate(sheet: Sheet, roles: Mapping[str, str], rated: bool) -> dict[str, int]:
    """The position of each field that is used. Judgments are looked for only if `rated`."""
    layout = sheet.layout
    by_name = sheet.header or layout.listed or layout.named
    found = sheet.candidates() if by_name else _by_contents(sheet, roles)
    if "verb" not in found and found.keys() & {"word1", "word2"}:
        found = {field: found[field] for field in (*WORD_PAIR, *JUDGMENTS) if field in found}
    elif rated and _holds_sentences(sheet, found):
        found = _sentence_fields(sheet, found)
    else:
        found = {f: places for f, places in found.items() if f not in (*WORD_PAIR, *SENTENCES)}
        _settle_pairs(sheet, found)
    for role in [field for field in found if field not in NAMES and not layout.is_settled(field)]:
        _settle_role_column(sheet, found, role, roles, rated)
    if not rated:
        return layout.choose({field: found[field] for field in found if field not in JUDGMENTS})
    _settle_rating(sheet, found)
    found["participant"] = found.get("participant", [])[:1]  # several would name the same people
    return layout.choose(found)


def _holds_sentences(sheet: Sheet, found: Mapping[str, list[int]]) -> bool:
    """A table that also has verbs and fillers is read as those, unless --columns asks."""
    fields = found.keys() & SENTENCES
    holds_items = not sheet.layout.fields.lacking(found.keys() - fields)
    is_asked = any(map(sheet.layout.is_settled, fields))
    return bool(fields - {"good"}) and (is_asked or not holds_items)


def _sentence_fields(sheet: Sheet, found: Mapping[str, list[int]]) -> dict[str, list[int]]:
    if "bad" not in found or ("sentence" in found and not sheet.layout.is_settled("bad")):
        return {field: found[field] for field in ("sentence", *JUDGMENTS) if field in found}
    # Beside a column `implausible`, the column `plausible` holds sentences and no labels.
    if not (good := found.get("good") or found.get("label")):
        cause = "there are bad sentences but no good ones"
        raise InputError(sheet.source, None, cause, "Name them: --columns good=NAME.")
    return {"good": good, "bad": found["bad"]}


def _settle_pairs(sheet: Sheet, found: dict[str, list[int]]) -> None:
    if found.keys() >= {"filler", "congruent", "incongruent"}:
        cause = "the items could be single fillers, or pairs of a congruent and an incongruent one"
        fix = "Pass over one kind, with --columns filler=- or --columns congruent=-."
        raise InputError(sheet.source, None, cause, fix)
    if "filler" in found:  # so a lone column `congruent` is a condition, and holds no nouns
        found.pop("congruent", None)
        found.pop("incongruent", None)


def _settle_role_column(
    sheet: Sheet, found: dict[str, list[int]], role: str, roles: Mapping[str, str], rated: bool
) -> None:
    """Keep the columns named after this role only if they hold its fillers."""
    for at in found.pop(role):
        name, values = sheet.header[at].strip(), sheet.values(at).str.lower()
        if values.empty and role not in roles.values():
            continue
        if len(values) and values.str.contains(r"\d").all():  # such as S01, or a time of day
            if name_key(name) in _SUBJECT:
                found.setdefault("participant", [at])
            continue
        if len(values) > 1 and values.isin(list(roles)).all() and not sheet.layout.options.header:
            cause = f"this row may be an item, or a header above a column of the {role}"
            fix = f"Give --header 0 for the first, or --header {sheet.layout.header_line}."
            raise InputError(sheet.source, sheet.layout.header_line, cause, fix)
        if rated and "filler" in found and name_key(name) in (*_SUBJECT, "source"):
            other, option = ("participant", f"participant={name}")
            if name_key(name) == "source":
                other, option = ("item's origin", f"{role}=-")
            if role in roles.values():
                cause = f"the column {name!r} could hold the {role} or the {other}"
                fix = f"Give --columns {role}={name} or --columns {option}."
                raise InputError(sheet.source, None, cause, fix)
        found.setdefault(role, []).append(at)


def _settle_rating(sheet: Sheet, found: dict[str, list[int]]) -> None:
    """Leave the candidates under `rating`: those with numbers, or else those with labels.

    For --pairs the labels come first, since they say which item was meant to be the better.
    """
    layout, labels = sheet.layout, found.pop("label", [])
    places = found.get("rating", [])
    if labels and layout.is_settled("label") and not (places and layout.is_settled("rating")):
        places = []
    if not layout.is_settled("rating"):
        places = [at for at in places if not _is_our_score(sheet, at)]
    numeric = [at for at in places if places[1:] and holds_numbers(sheet.column(at).tolist())]
    found["rating"] = numeric or places or labels
    if layout.options.pairs and not layout.is_settled("rating"):
        named = [at for at in places if not holds_numbers(sheet.column(at).tolist())]
        found["rating"] = labels or named or found["rating"]


def _is_our_score(sheet: Sheet, at: int) -> bool:
    """`score --file` and the SQL functions write a status right after their score."""
    if tuple(sheet.header[max(at - 2, 0) : at + 3]) == _OF_STIMULI:
        return True
    names = " ".join(map(name_key, sheet.header[at : at + 2]))
    return bool(re.fullmatch(r"(score|plausibility|similarity) (\1?status|verdict)\d*", names))


def _by_contents(sheet: Sheet, roles: Mapping[str, str]) -> dict[str, list[int]]:
    """Without a header: numbers are ratings, role names are roles, the verb precedes the filler."""
    kinds: dict[str, list[int]] = {"number": [], "role": [], "word": []}
    for at in range(sheet.cells.shape[1]):
        values = sheet.column(at).loc[lambda column: column != ""]
        if holds_numbers(values.tolist()):
            kinds["number"].append(at)
        elif len(values):
            kinds["role" if values.str.lower().isin(list(roles)).mean() >= 0.5 else "word"] += [at]
    numbers, role, words = kinds.values()
    # A first row of words above numbers or roles is a header in names that we do not know.
    top = sheet.cells.iloc[0].str.strip().str.lower()
    is_header = any(top[at] not in roles for at in role) or any(
        top[at] not in MISSING and not re.search(r"\d", top[at]) for at in numbers
    )
    if len(words) != 2 or len(role) > 1 or is_header:
        return sheet.candidates()  # which refuses the table
    found = {"verb": words[:1], "filler": words[1:]} | ({"role": role} if role else {})
    if len(numbers) == 1:
        values = sheet.values(numbers[0])
        # Whole numbers in front of the words may as well be those of items or participants.
        is_id = numbers[0] < words[0] and values.str.isdecimal().all()
        if not (is_id or could_number_rows(values.tolist())):
            found["rating"] = numbers
    return found
