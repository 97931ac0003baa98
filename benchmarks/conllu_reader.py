"""The whole `thematicfit load` command on CoNLL-U, against a loop over the `conllu` package."""

from pathlib import Path
from tempfile import TemporaryDirectory

import thematicfit
from benchmarks import timing
from benchmarks.conllu_loop import count_by_loop
from thematicfit.store import catalogue, corpora

CORPUS = "conllu-benchmark"


def race(files: list[Path]) -> None:
    """The files are uncompressed English UD v2 with Penn tags. Every count must agree."""
    runs = []
    with thematicfit.connect() as store:
        store.database.upgrade()  # or the first load would make the tables
        for _ in range(3):
            runs.append(_load(files))
            stored = _stored_counts(store.database)
            store.drop("corpus", CORPUS)
    seconds, memory = min(runs)

    loop_seconds, (triples, frequencies, n_tokens) = timing.best_of(lambda: count_by_loop(files), 1)
    if differences := stored.items() ^ {**triples, **frequencies}.items():
        raise SystemExit(f"{len(differences)} counts differ, such as {list(differences)[:10]}")
    timing.compare(
        f"load {n_tokens:,} tokens of CoNLL-U", seconds, loop_seconds, "s", "conllu loop"
    )
    timing.report("  its peak memory", f"{memory / 1e9:9.3f} GB")


def _load(files: list[Path]) -> timing.Timed:
    """A new process with an empty cache. It may keep bytecode, as an installed package has."""
    with TemporaryDirectory() as cache:
        environment = ("env", "-u", "PYTHONDONTWRITEBYTECODE", f"THEMATICFIT_CACHE={cache}")
        return timing.process(*environment, *timing.COMMAND, "load", CORPUS, *files)


def _stored_counts(database) -> dict:
    """Each triple's count and each word's frequency."""
    with database.reading() as connection:
        corpus = corpora.read_corpus(connection, catalogue.get_corpus(connection, CORPUS))
        rows = corpus.triples().iter_rows()
    labels, relations = corpus.words["label"].to_list(), corpus.relations
    triples = {(labels[head], relations[r], labels[dependent]): n for head, r, dependent, n in rows}
    return triples | dict(corpus.words.iter_rows())
