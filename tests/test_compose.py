"""The compose file, as Docker Compose reads it. No container is run."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from thematicfit.errors import ThematicFitError
from thematicfit.store.embedded import EmbeddedServer, conda

COMPOSE_FILE = Path(__file__).parents[1] / "docker-compose.yml"


@pytest.fixture(scope="module")
def config():
    try:
        program = conda.install("docker-compose", 5) / "docker-compose"
    except ThematicFitError as error:
        pytest.skip(f"docker-compose cannot be had: {error}")

    def read(**variables):
        command = [program, "-f", COMPOSE_FILE, "--env-file", os.devnull, "config", "--format=json"]
        return subprocess.run(command, env=variables, capture_output=True, text=True)

    return read


@pytest.fixture(scope="module")
def service(config):
    return json.loads(config(POSTGRES_PASSWORD="chosen").stdout)["services"]["postgres"]


@pytest.mark.parametrize("variables", [{}, {"POSTGRES_PASSWORD": ""}])
def test_there_is_no_default_password(config, variables):
    done = config(**variables)
    assert done.returncode != 0
    assert "choose a password" in done.stderr


def test_the_service_is_private_durable_and_checked(service):
    assert service["image"] == "postgres:18"
    assert service["environment"]["POSTGRES_PASSWORD"] == "chosen"
    assert [(p["host_ip"], p["published"]) for p in service["ports"]] == [("127.0.0.1", "5432")]
    volumes = [(volume["type"], volume["target"]) for volume in service["volumes"]]
    assert volumes == [("volume", "/var/lib/postgresql")]
    assert "pg_isready" in service["healthcheck"]["test"]


def test_postgresql_accepts_the_settings(service, tmp_path):
    server = EmbeddedServer(tmp_path)
    server.start()
    server.stop()
    program, *settings = service["command"]
    assert server.run(program, "-C", "jit", *settings).strip() == "off"
    assert server.run(program, "-C", "fsync", *settings).strip() == "on"
