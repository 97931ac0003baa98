"""The whole `thematicfit load` command on CoNLL-U, against a loop over the `conllu` package.

    python -m benchmarks.conllu_reader FILE.conllu...

The files must be uncompressed English UD v2 with Penn tags.
Exits with 1 if the two disagree on any count.
"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import thematicfit
from benchmarks import timing
from benchmarks.conllu_loop import count_by_loop
from thematicfit.store import catalogue, corpora
from thematicfit.store.embedded import EmbeddedServer

CORPUS = "conllu-benchmark"


def compare(files: list[Path]) -> None:
    """Uses the database that the environment names, and leaves no corpus in it."""
    runs = []
    with thematicfit.connect() as store:
        store.database.upgrade()  # so that the server is running and has its tables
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    files = parser.parse_args().files
    with TemporaryDirectory() as home:
        os.environ["THEMATICFIT_HOME"] = home
        os.environ.pop("THEMATICFIT_DB", None)
        server = EmbeddedServer()
        try:
            server.start()
            compare(files)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
