"""Word pairs labelled with a lexical relation."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from thematicfit.errors import UsageError
from thematicfit.evaluation.files.fields import Fields, words_of
from thematicfit.evaluation.files.items import FileOptions
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.progress import log

FIELDS = Fields(
    {
        "word1": ("word1", "w1", "word_a", "target", "target_word", "first", "concept", "a"),
        "word2": ("word2", "w2", "word_b", "prime", "prime_word", "second", "relatum", "b"),
        "relation": ("relation", "relation1", "lexical_relation", "relation_type", "label", "type"),
    },
    "List the columns in order, as in --columns word1,relation,word2, "
    "or name them, as in --columns relation=Relation2.",
)
NO_RELATION = ("", "na", "n/a", "#n/a", "nan", "-", "?", "unclassified")
# In a shorter word, one letter more often makes another word.
_LONG_WORD = re.compile(r"[^\W\d_]{8,}")


def read_relations(
    sources: Sequence[Path | pd.DataFrame],
    options: FileOptions,
    rename: Mapping[str, str],
    only: Sequence[str],
) -> tuple[list[Sheet], pd.DataFrame]:
    """The sheets, and their distinct pairs: word1, word2 and relation, which is empty for none."""
    sheets, parts = [], []
    for source in sources:
        sheet, positions = FIELDS.read(
            source,
            [[field] for field in FIELDS.names],
            options.columns,
            encoding=options.encoding,
            sheet=options.sheet,
        )
        rows = pd.DataFrame({field: words_of(sheet, positions[field]) for field in FIELDS.names})
        for field in ("word1", "word2"):
            sheet.refuse(
                rows[field], rows[field] == "", f"no {field}", "Complete or remove the row."
            )
        sheets.append(sheet)
        parts.append(rows)
    pairs = pd.concat(parts)

    labels = pairs["relation"].str.replace(r"[\s_]+", " ", regex=True)
    rename = {_label(old): _label(new) for old, new in rename.items()}
    _require(list(rename), labels)
    labels = labels.replace(rename)
    labels = labels.replace(_misspellings(labels, set(rename.values())))
    pairs["relation"] = labels.mask(labels.isin(NO_RELATION), "")
    if wanted := [_label(name) for name in only]:
        _require(wanted, pairs["relation"])
        pairs = pairs[pairs["relation"].isin(wanted)]
    if repeats := int(pairs.duplicated().sum()):
        log.warning("%d repeated rows count once.", repeats)
    return sheets, pairs.drop_duplicates().sort_values(list(pairs.columns), ignore_index=True)


def _misspellings(labels: "pd.Series[str]", meant: set[str]) -> dict[str, str]:
    """Labels that are a commoner one with a letter more or less, and that one. None is `meant`."""
    counts = labels.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    kept: set[str] = set()
    longer: dict[str, str] = {}  # each kept label, under what it is with a letter less
    found = {}
    for label in dict.fromkeys([*NO_RELATION, *counts.index]):
        # Not a word's first letter, which turns typical into atypical.
        shorter = [
            label[:i] + label[i + 1 :]
            for word in _LONG_WORD.finditer(label)
            for i in range(word.start() + 1, word.end())
        ]
        right = longer.get(label) or next((other for other in shorter if other in kept), None)
        if right and label not in meant:
            found[label] = right
            log.warning(
                "The relation %r was read as %r (%d rows). --rename '%s=%s' keeps it apart.",
                *(label, right, counts[label], label, label),
            )
        else:
            kept.add(label)
            longer |= dict.fromkeys(shorter, label)
    return found


def _label(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").split())


def _require(names: Sequence[str], labels: "pd.Series[str]") -> None:
    known = sorted(set(labels) - {""})
    if unknown := [name for name in names if name not in known]:
        raise UsageError(
            f"No pair has the relation {unknown[0]!r}. They have: {', '.join(known[:50])}."
        )
