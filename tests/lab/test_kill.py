"""kill -9 of a client, at each stage of each job."""

import multiprocessing
import os
import signal
import subprocess
import sys

import psycopg
import pytest

from tests.lab.conftest import new_lab
from tests.lab.interrupt import die_at, run_job, watching
from tests.lab.support import column, contents, scores, wait_for

FINGERPRINTS = (
    "SELECT name, fingerprint FROM thematicfit.models UNION ALL"
    " SELECT name, fingerprint FROM thematicfit.corpora ORDER BY 1, 2"
)
CLIENTS = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND usename = 'maintainer'"


@pytest.fixture(scope="module")
def processes():
    """Starts clients without importing the libraries anew for each."""
    context = multiprocessing.get_context("forkserver")
    libraries = ["pandas", "polars", "pyarrow", "scipy.sparse", "scipy.special", "lemminflect"]
    libraries += ["pytest", "sqlalchemy.dialects.postgresql", "thematicfit.api.store"]
    context.set_forkserver_preload(libraries)
    return context


def outcome(lab):
    with lab.connect("reader") as store:
        return lab.ask("reader", FINGERPRINTS), scores(store.model("small"))


def clean_run(lab, job, files):
    """The job's stages, of its many COPYs only the first, middle and last, and its outcome."""
    reached = []
    with lab.connect("maintainer") as store, watching(reached.append):
        run_job(store, job, files)
    copies = [stage for stage in reached if stage.startswith("COPY")]
    skipped = set(copies) - {copies[0], copies[len(copies) // 2], copies[-1]}
    return [stage for stage in dict.fromkeys(reached) if stage not in skipped], outcome(lab)


@pytest.mark.parametrize("job", ["load", "append", "build", "replace", "import"])
def test_a_killed_job_leaves_nothing_and_its_rerun_succeeds(lab, stocked, files, processes, job):
    with new_lab(lab.admin, stocked.name) as elsewhere:
        stages, done = clean_run(elsewhere, job, files)
    before = contents(lab.url()), outcome(lab)
    assert before[1] != done

    def kill_at(stage):
        client = processes.Process(target=die_at, args=(stage, lab.url("maintainer"), job, files))
        client.start()
        client.join()
        assert client.exitcode == -signal.SIGKILL, stage
        wait_for(lambda: not column(lab.admin, CLIENTS, lab.name))

    for stage in stages[: stages.index("after COMMIT")]:
        kill_at(stage)
        assert (contents(lab.url()), outcome(lab)) == before, stage
    kill_at("after COMMIT")  # the rerun, which only misses its tidying up
    assert outcome(lab) == done


def as_on_another_server(lab):
    """The embedded server looks for dead clients by itself. Others do only when asked."""
    lab.ask("owner", f"ALTER DATABASE {lab.name} SET client_connection_check_interval = 0")


def kill_while_it_waits(lab, arguments):
    """Its statement cannot end, so only the server's own check can end the session."""
    waiting = f"{CLIENTS} AND wait_event_type = 'Lock'"
    with psycopg.connect(lab.url()) as obstacle:
        obstacle.execute("LOCK thematicfit_store.word_features")
        environment = os.environ | {"THEMATICFIT_DB": lab.url("maintainer")}
        with subprocess.Popen([sys.executable, *arguments], env=environment) as client:
            wait_for(lambda: column(lab.admin, waiting, lab.name))
            client.kill()
        wait_for(lambda: not column(lab.admin, waiting, lab.name), seconds=20)


def test_a_client_killed_during_a_long_statement_frees_its_name(lab):
    as_on_another_server(lab)
    before = contents(lab.url())
    kill_while_it_waits(lab, ["-m", "thematicfit", "drop", "model", "small", "--yes"])
    assert contents(lab.url()) == before
    with lab.connect("maintainer") as store:
        store.drop("model", "small")


@pytest.mark.parametrize(
    "client",
    [
        ["-m", "thematicfit", "score", "eat", "patient", "pizza"],
        ["-c", "import thematicfit; thematicfit.connect().model().fit('eat', 'patient', 'pizza')"],
    ],
    ids=["command", "python"],
)
def test_a_killed_clients_query_ends(lab, client):
    as_on_another_server(lab)
    kill_while_it_waits(lab, client)


def test_the_query_of_a_killed_psql_ends_on_the_embedded_server(lab):
    query = "SELECT thematicfit.fit('eat', 'patient', 'pizza')"
    kill_while_it_waits(lab, ["-m", "thematicfit", "db", "psql", "-c", query])
