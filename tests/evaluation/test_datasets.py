"""Named rating sets, served from this machine."""

import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from thematicfit.errors import ThematicFitError
from thematicfit.evaluation.files import datasets


@pytest.fixture
def mirror(tmp_path, monkeypatch, ratings_file):
    """A server on which `pado` is the generated ratings."""
    checksum = hashlib.sha256(ratings_file.read_bytes()).hexdigest()
    stand_in = replace(datasets.DATASETS["pado"], file=ratings_file.name, sha256=checksum)
    monkeypatch.setitem(datasets.DATASETS, "pado", stand_in)
    monkeypatch.setenv("THEMATICFIT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    monkeypatch.setenv(datasets.MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}")
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    stop(server)


def stop(server):
    server.shutdown()
    server.server_close()


def test_a_name_is_downloaded_once_and_credited(mirror, small, cli):
    first = cli("evaluate", "pado", "--table", "published")
    assert first.exit_code == 0
    assert "Padó (2007)" in first.stderr
    assert "CC BY-NC-SA 4.0" in first.stderr
    assert "Tilk et al. (2016)" in first.stdout
    stop(mirror)
    assert cli("evaluate", "Pado", "--table", "published").stdout == first.stdout


def test_a_wrong_download_is_not_kept(mirror, ratings_file, tmp_path):
    ratings_file.write_text("something else")
    with pytest.raises(ThematicFitError, match="wrong SHA-256"):
        datasets.fetch(datasets.DATASETS["pado"])
    assert not (tmp_path / "home").exists()


def test_a_damaged_copy_is_fetched_again(mirror, ratings_file):
    datasets.fetch(datasets.DATASETS["pado"]).write_text("damaged")
    assert datasets.fetch(datasets.DATASETS["pado"]).read_bytes() == ratings_file.read_bytes()


def test_offline_the_error_says_what_to_get(mirror):
    stop(mirror)
    with pytest.raises(ThematicFitError, match=r"Get https://\S+/mcrae\.csv .* pass its path"):
        datasets.fetch(datasets.DATASETS["mcrae"])


def test_the_checksums_are_those_of_the_published_files(shared):
    for dataset in datasets.DATASETS.values():
        (file,) = (shared / "judgments").glob(f"*/{dataset.file}")
        assert datasets.identify(hashlib.sha256(file.read_bytes()).hexdigest()) == dataset
