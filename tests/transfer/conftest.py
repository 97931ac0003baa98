import psycopg
import pytest

import thematicfit
from tests.samples import small_counts


@pytest.fixture(scope="session")
def source_url(databases, template):
    """A database with the corpus and the model `small`, to export from. Do not change it."""
    with databases.new(template) as name:
        with thematicfit.connect(databases.url(name)) as store:
            store.load("small", small_counts())
            store.build("small")
        yield databases.url(name)


@pytest.fixture(scope="session")
def source(source_url):
    with thematicfit.connect(source_url) as store:
        yield store


@pytest.fixture(scope="session")
def model_file(source, tmp_path_factory):
    path = tmp_path_factory.mktemp("archive") / "small.tfit"
    source.export("model", "small", path)
    return path


@pytest.fixture(scope="session")
def contents():
    """contents(url) is every row of every table, as text. Ids of models and corpora differ."""

    def read(url, *, keep_ids=False):
        with psycopg.connect(url) as connection:
            listed = "SELECT tablename FROM pg_tables WHERE schemaname = 'thematicfit_store'"
            found = {}
            for (name,) in connection.execute(listed).fetchall():
                ids = ["id"] if name in ("models", "corpora") else ["model_id", "corpus_id"]
                rows = connection.execute(
                    f"SELECT (to_jsonb(t) - %s::text[])::text FROM thematicfit_store.{name} t",
                    [[] if keep_ids else ids],
                )
                found[name] = sorted(row for (row,) in rows)
            return found

    return read
