"""A small generated corpus of English words, in which verbs prefer their own kinds of noun."""

import numpy as np
import pandas as pd

NOUNS = {
    "food": "pizza bread apple soup cake rice fish meat cheese egg",
    "drink": "water wine tea coffee milk beer",
    "person": "man woman child cook doctor thief officer teacher student baker",
    "tool": "knife fork spoon pen hammer saw axe brush",
    "place": "kitchen school garden street office room",
    "text": "book letter paper story poem note",
}
# Each verb's objects and instruments.
VERBS = {
    "eat": ("food", "tool"),
    "bake": ("food", "tool"),
    "cut": ("food", "tool"),
    "buy": ("food", "person"),
    "drink": ("drink", "food"),
    "pour": ("drink", "tool"),
    "read": ("text", "person"),
    "write": ("text", "tool"),
    "arrest": ("person", "person"),
    "meet": ("person", "person"),
    "teach": ("person", "text"),
    "clean": ("place", "tool"),
    "break": ("tool", "tool"),
}


def small_counts(seed=0):
    """head, relation, dependent and count. `sleep` has only subjects; `of` is in no role."""
    random = np.random.default_rng(seed)
    rows = []

    def add(head, relation, preferred):
        for kind, nouns in NOUNS.items():
            for noun in nouns.split():
                if random.random() < (0.8 if kind == preferred else 0.12):
                    count = int(random.integers(1, 60 if kind == preferred else 4))
                    rows.append((head, relation, f"{noun}-n", count))

    for verb, (objects, instruments) in VERBS.items():
        kinds = {"sbj": "person", "obj": objects, "with": instruments, "in": "place", "at": "place"}
        for relation, kind in kinds.items():
            add(f"{verb}-v", relation, kind)
    add("sleep-v", "sbj", "person")
    add("write-v", "on", "text")
    add("man-n", "with", "tool")
    add("glass-n", "of", "drink")
    return pd.DataFrame(rows, columns=["head", "relation", "dependent", "count"])
