"""Limits, outages, and models that change or lack something."""

import importlib.util
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

import thematicfit
from tests.conftest import run_cli
from tests.lab.support import ask, free_port, wait_for
from tests.samples import small_counts
from tests.web.support import client_of
from thematicfit.store.embedded import EmbeddedServer
from thematicfit.web import limits

FIT = "/api/fit?verb=eat&role=patient&filler=pizza"


def test_it_outlasts_a_restart_and_follows_a_replaced_model(tmp_path):
    server = EmbeddedServer(tmp_path)
    try:
        with thematicfit.connect(url := server.start()) as store, client_of(url) as client:
            assert "There is no model yet" in client.get("/").text
            assert "thematicfit demo" in client.get("/word?word=pizza").text
            for seed in (0, 1):
                store.load("small", small_counts(seed), replace=True)
                model = store.build("small", replace=True)
                expected = [{"fit": model.fit("eat", "patient", "pizza")}]
                assert client.get(FIT).json["rows"] == expected
                assert model.fingerprint in client.get("/word?word=pizza").text
            server.stop()
            for reply in (client.get(FIT), client.get("/word?word=pizza")):
                assert reply.status_code == 503
                assert "not answering" in reply.text
                assert str(tmp_path) not in reply.text
            server.start(port := free_port())
            assert client.get(FIT).json["rows"] == expected
            ask(url, "CREATE ROLE ann LOGIN PASSWORD 'right'")
            store.grant("ann", "reader")
        # Over TCP this server asks for the password itself.
        over_tcp = make_conninfo(url, host="127.0.0.1", port=port, user="ann", password="right")
        with client_of(over_tcp, signs_in=True) as client:
            assert client.get(FIT, auth=("ann", "right")).json["rows"] == expected
            assert client.get(FIT, auth=("ann", "wrong")).status_code == 401
    finally:
        server.stop()


def test_time_rows_and_long_jobs_have_limits(url, small, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_SECONDS", 1)
    with client_of(url) as client, psycopg.connect(url) as blocker:
        blocker.execute("LOCK thematicfit_store.models")
        reply = client.get(FIT)
        assert (reply.status_code, "was stopped" in reply.json["error"]) == (504, True)
        blocker.rollback()
        assert client.get(FIT).status_code == 200
        with ExitStack() as others:
            for _ in range(limits.LONG_JOBS):
                others.enter_context(limits.long_job())
            assert client.get("/api/check?text=Dogs+bark.").status_code == 429
        monkeypatch.setattr(limits, "ROWS", 3)
        assert "more than 3 rows" in client.get("/api/word_sketch?word=eat").json["error"]


def test_a_connection_lost_in_a_query_is_an_outage(url, small, sql):
    end = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    end += " WHERE datname = current_database() AND wait_event_type = 'Lock'"
    with client_of(url) as client, ThreadPoolExecutor() as visitor, psycopg.connect(url) as blocker:
        blocker.execute("LOCK thematicfit_store.models")
        reply = visitor.submit(client.get, FIT)
        wait_for(lambda: sql(end))
        assert reply.result().status_code == 503
        blocker.rollback()
        assert client.get(FIT).status_code == 200


def test_pages_say_what_a_model_or_the_machine_lacks(url, store, sql, monkeypatch):
    store.load("small", small_counts())
    store.build("small", plausibility=False)
    sql("DELETE FROM thematicfit_store.sketch_relations")  # as in a model of 0.1.0
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda n: n != "spacy" and find_spec(n))
    with client_of(url) as client:
        for path, *wanted in [
            ("/", "Frequent words of this model", "word=eat-v"),
            ("/word?word=eat", "built without plausibility", "pizza", "has no word sketches"),
            ("/word?word=pizza", "cannot list a noun"),
            ("/score?verb=eat&filler=pizza", "built without plausibility", "WO is"),
            ("/compare", "There is only one model"),
            ("/text", "<code>thematicfit install-parser</code>"),
            ("/prototypes", "thematicfit prototype create"),
            ("/runs", "thematicfit evaluate"),
        ]:
            reply = client.get(path)
            assert reply.status_code == 200
            assert [text for text in wanted if text not in reply.text] == []


@pytest.mark.xdist_group("demo")
def test_a_port_that_is_taken_is_named(explorer, shared_demo_url):
    result = run_cli(shared_demo_url, "serve", "--port", explorer.rpartition(":")[2])
    assert result.exit_code == 1
    assert "Choose another --port" in result.stderr


def test_a_name_in_a_suggested_command_is_quoted(url, store):
    store.load("my corpus; ls", small_counts())
    store.build("small", corpus="my corpus; ls")
    with client_of(url) as client:
        assert "--corpus &#39;my corpus; ls&#39; --no-norms" in client.get("/compare").text
