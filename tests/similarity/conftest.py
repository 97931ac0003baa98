"""One database for the whole folder. No test changes its models."""

import pandas as pd
import pytest

import thematicfit
from tests.samples import small_counts

# `twin` has the same counts as `copy`, and `part` has only some of their features.
EXTRA = [
    (verb, "obj", noun, count)
    for noun in ("twin-n", "copy-n", "part-n")
    for verb, count in (("eat-v", 31), ("read-v", 17), ("pour-v", 23))[
        : 2 if noun == "part-n" else 3
    ]
] + [
    ("saw-v", "obj", "bread-n", 25),
    ("drink-v", "obj", "drink-n", 30),
    ("clean-v", "obj", "reading-n", 200),
    ("clean-v", "obj", "eating-n", 9),
]


@pytest.fixture(scope="package")
def url(databases, template):
    with databases.new(template) as name:
        with thematicfit.connect(databases.url(name)) as store:
            for model, seed in (("small", 0), ("other", 1)):
                counts = small_counts(seed)
                store.load(model, pd.concat([counts, pd.DataFrame(EXTRA, columns=counts.columns)]))
                store.build(model, min_count=1, plausibility=False)
        yield databases.url(name)


@pytest.fixture
def small(store):
    return store.model("small")
