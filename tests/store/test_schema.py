"""Installing and upgrading, as a database's owner with no other rights."""

import hashlib
import os
import shutil
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

import thematicfit
from tests.conftest import run_cli
from tests.lab.support import ask, column, contents, relations, wait_for
from tests.samples import small_counts
from tests.store import schema_file
from thematicfit import ThematicFitError
from thematicfit.store import schema
from thematicfit.store.upgrade import run

OURS = "IN ('thematicfit'::regnamespace, 'thematicfit_store'::regnamespace)"
NEXT_MIGRATION = """
from alembic import op

revision, down_revision = "9999", "{head}"


def upgrade():
    op.execute("CREATE TABLE thematicfit_store.extras (model_id integer, note text DEFAULT '5%')")
"""
NEXT_SQL = """
CREATE OR REPLACE VIEW thematicfit.extras AS SELECT * FROM thematicfit_store.extras;
CREATE OR REPLACE FUNCTION thematicfit.peek() RETURNS integer LANGUAGE sql STABLE AS 'SELECT 1';
CREATE OR REPLACE FUNCTION thematicfit.poke() RETURNS integer LANGUAGE sql SECURITY DEFINER
AS 'SELECT 1';
"""


@pytest.fixture
def login(databases):
    """Makes a login, and gives its name and its URL for a database."""

    def make(url):
        name = f"user_{uuid.uuid4().hex}"
        databases.execute(f"CREATE ROLE {name} LOGIN")
        return name, make_conninfo(url, user=name)

    return make


@pytest.fixture
def owned(empty_url, login):
    name, url = login(empty_url)
    ask(empty_url, f"ALTER DATABASE {conninfo_to_dict(url)['dbname']} OWNER TO {name}")
    return url


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Turns the package into its own next release."""

    def release():
        for folder in ("sql", "migrations"):
            shutil.copytree(schema.SCRIPTS / folder, tmp_path / folder)
        versions = tmp_path / "migrations" / "versions"
        head = max(versions.glob("*.py")).name[:4]
        (versions / "9999_next.py").write_text(NEXT_MIGRATION.format(head=head))
        (tmp_path / "sql" / "public" / "next.sql").write_text(NEXT_SQL)
        monkeypatch.setattr(schema, "SCRIPTS", tmp_path)
        monkeypatch.setattr(schema, "SCHEMA_VERSION", schema.SCHEMA_VERSION + 1)

    return release


def upgrade(url):
    with thematicfit.connect(url) as store:
        store.database.upgrade()


def dump(server, url):
    command = [server.program("pg_dump"), "--schema-only", "--no-owner", "--no-acl", url]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [line for line in lines if not line.startswith("\\")]  # \restrict has a random key


def test_the_printed_script_installs_and_upgrades_as_the_command_does(server, url, owned, release):
    def run_script():
        script = run_cli(owned, "db", "upgrade", "--sql").stdout
        psql = [server.program("psql"), "-Xq", "-v", "ON_ERROR_STOP=1", owned]
        subprocess.run(psql, input=script, text=True, check=True, stdout=subprocess.DEVNULL)

    assert (
        "CREATE TABLE thematicfit_store.models" in run_cli(owned, "db", "upgrade", "--sql").stdout
    )
    assert column(owned, "SELECT to_regnamespace('thematicfit')") == [None]
    run_script()
    assert dump(server, owned) == dump(server, url)
    release()
    run_script()
    run_script()
    upgrade(url)
    assert dump(server, owned) == dump(server, url)


def alembic(url, *arguments, checkout=schema.SCRIPTS):
    command = [sys.executable, "-m", "alembic", *arguments]
    environment = os.environ | {"THEMATICFIT_DB": url}
    return subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)


def test_alembic_installs_as_the_command_does(server, url, owned, login):
    assert alembic(owned, "current").returncode == 0
    assert column(owned, "SELECT to_regnamespace('thematicfit')") == [None]
    refused = alembic(login(owned)[1], "upgrade", "head")
    assert "FAILED: Only the owner" in refused.stdout + refused.stderr
    assert alembic(owned, "upgrade", "0001").returncode == 0
    assert alembic(owned, "upgrade", "head").returncode == 0
    assert (dump(server, owned), contents(owned)) == (dump(server, url), contents(url))
    script = run_cli("", "db", "upgrade", "--sql").stdout
    assert alembic("", "upgrade", "head", "--sql").stdout.strip() == script.strip()


def test_alembic_writes_a_next_migration_that_runs(url, tmp_path, monkeypatch):
    for folder in ("sql", "migrations"):
        shutil.copytree(schema.SCRIPTS / folder, tmp_path / folder)
    shutil.copy(schema.SCRIPTS / "pyproject.toml", tmp_path)
    alembic("", "revision", "--rev-id", "9999", "-m", "Add a table", checkout=tmp_path)
    monkeypatch.setattr(schema, "SCRIPTS", tmp_path)
    upgrade(url)
    assert column(url, "TABLE thematicfit_store.alembic_version") == ["9999"]


def test_the_schema_file_is_true_to_the_migrated_database(url, empty_url):
    written = schema_file.FILE.read_text(encoding="utf-8")
    assert written == schema_file.describe(url), "run: python -m tests.store.schema_file"
    ask(empty_url, f"CREATE SCHEMA thematicfit; CREATE SCHEMA thematicfit_store; {written}")
    for name, kind in (
        ("thematicfit_store", "r"),
        ("thematicfit_store", "c"),
        ("thematicfit", "c"),
    ):
        missing = set(relations(url, name, kind)) ^ set(relations(empty_url, name, kind))
        assert missing <= {"thematicfit_store.alembic_version"}


def test_every_function_is_sound(url):
    """The installer does not check them, so that they can come in any order."""
    checked = column(
        url,
        "SELECT CASE lanname WHEN 'sql' THEN fmgr_sql_validator(p.oid)"
        " ELSE plpgsql_validator(p.oid) END FROM pg_proc p JOIN pg_language l ON l.oid = prolang"
        f" WHERE pronamespace {OURS} AND prokind = 'f'",
    )
    assert len(checked) > 50


def test_an_upgrade_keeps_data_grants_and_views_and_extends_the_grants(owned, login, release):
    people = {level: login(owned) for level in ("reader", "curator", "maintainer", None)}
    reader, curator, maintainer, stranger = (url for _, url in people.values())
    with thematicfit.connect(owned) as store:
        store.load("small", small_counts())
        store.build("small")
        for level in ("reader", "curator", "maintainer"):
            store.grant(people[level][0], level)
    ask(owned, "GRANT CREATE ON SCHEMA public TO PUBLIC")
    ask(
        reader,
        "CREATE FUNCTION mine() RETURNS integer LANGUAGE sql AS 'SELECT 7';"
        "CREATE VIEW best AS SELECT * FROM thematicfit.best_fillers('eat', 'patient');"
        "CREATE VIEW fits AS SELECT word, thematicfit.fit('eat', 'patient', word)"
        " FROM thematicfit.words WHERE pos = 'n' ORDER BY 1",
    )
    kept = "TABLE best", "TABLE fits", "TABLE thematicfit.access ORDER BY 1"
    before = [ask(reader, query) for query in kept]

    release()
    upgrade(owned)
    assert [ask(reader, query) for query in kept] == before
    assert column(stranger, "SELECT mine()") == [7]
    ask(maintainer, "INSERT INTO thematicfit_store.extras VALUES (1)")
    assert ask(reader, "SELECT note, thematicfit.peek() FROM thematicfit.extras") == [("5%", 1)]
    assert column(curator, "SELECT thematicfit.poke()") == [1]
    for url, statement in (
        (stranger, "SELECT thematicfit.peek()"),
        (reader, "SELECT thematicfit.poke()"),
        (curator, "DELETE FROM thematicfit_store.extras"),
    ):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            ask(url, statement)


def test_internal_functions_go_when_no_longer_defined_and_else_stay_in_place(url):
    functions = f"SELECT oid, proname FROM pg_proc WHERE pronamespace {OURS}"
    before = set(ask(url, functions))
    ask(
        url,
        "CREATE FUNCTION thematicfit_store.gone() RETURNS integer LANGUAGE sql AS 'SELECT 1';"
        "CREATE FUNCTION thematicfit_store.clean(a int) RETURNS text LANGUAGE sql AS 'SELECT 1';"
        "CREATE FUNCTION thematicfit_store.used() RETURNS integer LANGUAGE sql AS 'SELECT 1';"
        "CREATE VIEW mine AS SELECT thematicfit_store.used()",
    )
    upgrade(url)
    assert [name for _, name in set(ask(url, functions)) ^ before] == ["used"]


def test_four_at_once_on_an_empty_database(owned, url):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(upgrade, [owned] * 4))
    assert contents(owned) == contents(url)


def test_what_a_superuser_installs_belongs_to_the_owner(empty_url, owned):
    upgrade(empty_url)
    owners = (
        f"SELECT pg_get_userbyid(relowner) FROM pg_class WHERE relnamespace {OURS}"
        f" UNION SELECT pg_get_userbyid(proowner) FROM pg_proc WHERE pronamespace {OURS}"
    )
    assert column(owned, owners) == column(owned, "SELECT current_user")


def test_only_the_owner_installs(owned, login):
    with pytest.raises(ThematicFitError, match="Only the owner, user_"):
        thematicfit.connect(login(owned)[1]).load("small", small_counts())


def test_it_gives_way_to_an_idle_transaction_and_readers_go_on(url, caplog, monkeypatch):
    with psycopg.connect(url) as idle, ThreadPoolExecutor(1) as pool:
        idle.execute("TABLE thematicfit.models")
        with monkeypatch.context() as patch:
            patch.setattr(run, "PATIENCE", 0)
            with pytest.raises(ThematicFitError, match=f"Nothing was.*pid {idle.info.backend_pid}"):
                upgrade(url)

        upgrading = pool.submit(upgrade, url)
        wait_for(lambda: "Waiting for open transactions" in caplog.text)
        # Each of these would queue for ever behind an upgrade that kept waiting.
        wait_for(
            lambda: ask(url, "SELECT FROM pg_locks WHERE NOT granted AND locktype = 'relation'")
        )
        assert (
            ask(make_conninfo(url, options="-c lock_timeout=10s"), "TABLE thematicfit.models") == []
        )
        assert not upgrading.done()
        idle.rollback()
        upgrading.result()


def test_a_failed_upgrade_changes_nothing(server, url, release, tmp_path):
    before = dump(server, url), contents(url)
    release()
    (tmp_path / "sql" / "finish" / "broken.sql").write_text("SELECT 1 / 0;")
    with pytest.raises(ThematicFitError, match="division by zero"):
        upgrade(url)
    assert (dump(server, url), contents(url)) == before


def test_a_client_never_migrates_a_named_server(url, cli, release):
    before = contents(url)
    release()
    for command in ("list", "demo", "db grant ann --as reader"):
        result = cli(*command.split())
        assert result.exit_code == 1
        assert "is older than this thematicfit" in result.stderr
        assert "`thematicfit db upgrade`" in result.stderr
    assert contents(url) == before


def test_a_newer_schema_is_left_alone(url, cli):
    ask(url, "UPDATE thematicfit_store.schema_version SET version = 99")
    for command in ("list", "demo", "db upgrade"):
        result = cli(*command.split())
        assert result.exit_code == 1
        assert "(version 99) is newer than this thematicfit" in result.stderr
    assert column(url, "SELECT version FROM thematicfit_store.schema_version") == [99]


def test_the_embedded_server_migrates_itself_but_never_back(url, release, monkeypatch):
    monkeypatch.setattr("thematicfit.store.embedded.EmbeddedServer.start", lambda _: url)
    today = schema.SCHEMA_VERSION
    release()
    result = run_cli("", "list")
    assert (result.exit_code, "Upgrading" in result.stderr) == (0, True)
    assert column(url, "SELECT thematicfit.peek()") == [1]
    monkeypatch.setattr(schema, "SCHEMA_VERSION", today)
    assert "Upgrade the thematicfit package" in run_cli("", "list").stderr


def test_a_database_in_another_encoding_is_refused(databases):
    name = f"latin_{uuid.uuid4().hex}"
    databases.execute(f"CREATE DATABASE {name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    with pytest.raises(ThematicFitError, match="encoding is LATIN1"):
        upgrade(databases.url(name))
    databases.execute(f"DROP DATABASE {name}")


def test_released_migrations_are_never_edited():
    """Existing databases would not get the change. Write a new migration instead."""
    versions = schema.SCRIPTS / "migrations" / "versions"
    files = sorted([*versions.glob("0001*.py"), *versions.glob("0001/*.sql")])
    checksum = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
    assert checksum == "317ba65ec805"


def test_the_schema_version_rises_with_the_schema():
    """Else existing databases would never get a change. A released version keeps its sum."""
    patterns = ("sql/**/*.sql", "migrations/versions/**/*.sql", "migrations/versions/*.py")
    files = sorted(file for pattern in patterns for file in schema.SCRIPTS.glob(pattern))
    checksum = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
    assert checksum == {2: "31d64ffe5c00"}[schema.SCHEMA_VERSION]
