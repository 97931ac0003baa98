"""Write the kept archives and their scores: python -m tests.transfer.make_kept

Users hold files like these, so after a release they are never made again. A new format version
gets a folder of its own beside them.
"""

import itertools
import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

import thematicfit
from tests.samples import small_counts
from thematicfit.store.embedded import EmbeddedServer
from thematicfit.store.transfer.archive import FORMAT_VERSION

KEPT = Path(__file__).parent / "kept"
SLOTS = [("eat", "patient"), ("arrest", "agent"), ("cut", "instrument"), ("sleep", "location")]
FILLERS = ["pizza", "knives", "officer", "kitchen", "unicorn"]


def score(connection, question):
    """The score and the status of each filler of each slot."""
    items = [(*slot, filler) for slot, filler in itertools.product(SLOTS, FILLERS)]
    rows = connection.execute(
        "SELECT score, status FROM thematicfit.fit_many(%s, %s, %s, 'kept', %s, %s, %s, %s)",
        [*map(list, zip(*items, strict=True)), *question],
    )
    return {" ".join(item): list(row) for item, row in zip(items, rows, strict=True)}


def make(url, folder):
    folder.mkdir(parents=True, exist_ok=True)
    with thematicfit.connect(url) as store, psycopg.connect(url) as connection:
        store.load("kept", small_counts())
        fingerprint = store.build("kept").fingerprint
        for kind in ("model", "corpus"):
            store.export(kind, "kept", folder / f"{kind}.tfit", replace=True)
        measures = connection.execute("SELECT name FROM thematicfit_store.measures ORDER BY 1")
        questions = [(measure, 50, 2000, None) for (measure,) in measures.fetchall()]
        questions.append(("wo", 3, 10, "all"))  # a prototype that is not stored
        answers = [{"question": q, "scores": score(connection, q)} for q in questions]
    expected = json.dumps({"fingerprint": fingerprint, "answers": answers}, indent=1)
    (folder / "expected.json").write_text(expected + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["THEMATICFIT_HOME"] = home
        server = EmbeddedServer(Path(home))
        try:
            make(server.start(), KEPT / f"format-{FORMAT_VERSION}")
        finally:
            server.stop()
