import numpy as np
import pandas as pd
import pytest

from tests.samples import NOUNS, VERBS


@pytest.fixture
def ratings():
    """Noisy ratings that favour each verb's own kind of noun, and two items no model knows."""
    random = np.random.default_rng(1)
    rows = [
        (verb, role, noun, round((5 if kind == liked else 2) + random.normal(), 1))
        for verb, (objects, _) in VERBS.items()
        for role, liked in (("agent", "person"), ("patient", objects))
        for kind in dict.fromkeys((objects, "person", "place"))
        for noun in NOUNS[kind].split()[:2]
    ]
    rows += [("eat", "patient", "zebra", 3.0), ("yodel", "agent", "man", 6.0)]
    return pd.DataFrame(rows, columns=["verb", "role", "filler", "rating"])


@pytest.fixture
def ratings_file(ratings, tmp_path):
    ratings.to_csv(tmp_path / "mine.csv", index=False)
    return tmp_path / "mine.csv"
