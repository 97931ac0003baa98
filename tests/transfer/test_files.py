import errno

import pytest

from thematicfit import InputError
from thematicfit.store import bulk
from thematicfit.store.transfer.files import drafts


@pytest.mark.parametrize(("name", "taken"), [("a.tfit",) * 2, ("a.npz",) * 2, ("a.sm", "a.cols")])
def test_a_file_is_overwritten_only_on_request(source, tmp_path, name, taken):
    (tmp_path / taken).write_text("mine")
    with pytest.raises(InputError, match=f"{taken}: the file exists"):
        source.export("model", "small", tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {taken: "mine"}
    source.export("model", "small", tmp_path / name, replace=True)
    assert (tmp_path / taken).read_bytes() != b"mine"


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "a"
    with pytest.raises(InputError, match="exists"), drafts([path], replace=False) as (draft,):
        draft.write_text("export")
        path.write_text("mine")
    assert path.read_text() == "mine"


def test_a_failed_export_leaves_the_old_file(source, tmp_path, monkeypatch):
    read = bulk.read

    def fail_late(connection, name, **wanted):
        yield from read(connection, name, **wanted)
        if name == "words":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(bulk, "read", fail_late)
    path = tmp_path / "a.tfit"
    path.write_text("mine")
    with pytest.raises(InputError, match="No space left"):
        source.export("model", "small", path, replace=True)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "mine"


def test_places_that_cannot_hold_a_file(source, tmp_path):
    with pytest.raises(InputError, match="folder exists"):
        source.export("model", "small", tmp_path / "absent" / "a.tfit")
    with pytest.raises(InputError, match="this is a folder"):
        source.export("model", "small", tmp_path, replace=True)
