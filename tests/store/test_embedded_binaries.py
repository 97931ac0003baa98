"""Which PostgreSQL the embedded server picks, and how it installs one."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from thematicfit.errors import ThematicFitError
from thematicfit.store.embedded import EmbeddedServer, binaries, conda, find_client


@pytest.fixture
def system(monkeypatch):
    """Replaces the system's installs with folders whose programs only tell their version."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        root = Path(name)
        root.chmod(0o755)
        monkeypatch.setenv("PATH", name)
        monkeypatch.delenv("THEMATICFIT_POSTGRES", raising=False)
        monkeypatch.setattr(binaries, "SYSTEM_FOLDERS", [f"{name[1:]}/*"])

        def add(version, programs=("postgres", "initdb", "psql")):
            (root / version).mkdir()
            (root / version).chmod(0o755)
            for program in programs:
                path = root / version / program
                path.write_text(f"#!/bin/sh\necho '{program} (PostgreSQL) {version}'\n")
                path.chmod(0o755)
            return root / version

        yield add


@pytest.fixture
def no_downloads(monkeypatch):
    monkeypatch.setattr(conda, "install", lambda package, major: Path(f"conda-{major}"))


@pytest.fixture(scope="module")
def conda_postgres():
    try:
        return conda.install("postgresql", binaries.NEWEST)
    except ThematicFitError as error:
        pytest.skip(str(error))


def test_the_newest_supported_system_server_wins(system, no_downloads):
    folders = {version: system(version) for version in ("9.6.2", "15.4", "17.1", "25.0")}
    assert binaries.for_new_data() == folders["17.1"]


def test_old_and_client_only_installs_are_passed_over(system, no_downloads):
    system("14.9")
    client = system("17.1", ["psql", "initdb"])
    assert binaries.for_new_data() == Path("conda-18")
    assert find_client() == client / "psql"


def test_psql_is_installed_where_there_is_none(system, no_downloads):
    assert find_client() == Path("conda-18/psql")


def test_the_variable_names_a_version_or_a_folder(system, no_downloads, monkeypatch):
    older, _newer = system("15.4"), system("17.1")
    for value, expected in [("15", older), (str(older), older), ("16", Path("conda-16"))]:
        monkeypatch.setenv("THEMATICFIT_POSTGRES", value)
        assert binaries.for_new_data() == expected


@pytest.mark.parametrize("value", ["14", "latest", "/no/such/folder"])
def test_a_wrong_variable_is_explained(system, no_downloads, monkeypatch, value):
    monkeypatch.setenv("THEMATICFIT_POSTGRES", value)
    with pytest.raises(ThematicFitError, match="names no PostgreSQL 15 or later"):
        binaries.for_new_data()


def test_a_folder_upgraded_in_place_is_not_used_for_old_data(system, no_downloads):
    assert binaries.for_major(16, last_used=system("17.1")) == Path("conda-16")


def test_data_still_opens_after_the_system_changes_version(conda_postgres, system, tmp_path):
    installed = system("18.0", [])
    for program in ("postgres", "initdb"):
        (installed / program).symlink_to(conda_postgres / program)
    server = EmbeddedServer(tmp_path)
    try:
        with psycopg.connect(server.start()) as connection:
            connection.execute("CREATE TABLE kept AS SELECT 7 AS number")
        assert server.program("postgres").parent == installed
        server.stop()

        shutil.rmtree(installed)
        system("17.1")
        with psycopg.connect(server.start()) as connection:
            assert connection.execute("TABLE kept").fetchall() == [(7,)]
        assert server.program("postgres").parent == conda_postgres
    finally:
        server.stop()


def test_an_interrupted_install_is_done_again(conda_postgres, tmp_path, monkeypatch):
    monkeypatch.setattr(conda, "cache_folder", lambda: tmp_path)
    leftover = tmp_path / "postgresql-18/bin/postgres"
    leftover.parent.mkdir(parents=True)
    leftover.write_text("half a program")
    assert binaries.major_version(conda.install("postgresql", 18)) == 18

    monkeypatch.delattr(subprocess, "run")  # a second call downloads nothing
    assert conda.install("postgresql", 18) == leftover.parent
    shutil.rmtree(tmp_path / "postgresql-18")


def test_a_failed_install_names_the_remedies(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(conda, "cache_folder", lambda: tmp_path / "file")
    with pytest.raises(ThematicFitError, match=r"(?s)Could not install postgresql 18.*--db URL"):
        conda.install("postgresql", 18)
