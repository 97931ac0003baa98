import hashlib
import io
import json
import random
import zipfile

import polars as pl
import pytest

from tests.conftest import run_cli
from tests.samples import small_counts
from thematicfit import InputError, ThematicFitError, UsageError
from thematicfit.store import bulk

PIZZA = ("eat", "patient", "pizza")


def rewritten(path, target, change):
    """Another writer's archive, made as the manual describes, after `change` of its members."""
    with zipfile.ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    change(members)
    with zipfile.ZipFile(target, "w") as new:
        for name, content in members.items():
            new.writestr(name, content)
        new.comment = b"?" * 64
    body = target.read_bytes()[:-64]
    target.write_bytes(body + hashlib.sha256(body).hexdigest().encode())
    return target


def in_manifest(change):
    def apply(members):
        manifest = json.loads(members["thematicfit.json"])
        change(manifest)
        members["thematicfit.json"] = json.dumps(manifest)

    return apply


def in_table(name, change):
    def apply(members):
        frame = change(pl.read_ipc_stream(io.BytesIO(members[f"{name}.arrows"])))
        members[f"{name}.arrows"] = frame.write_ipc_stream(None).getvalue()

    return apply


@pytest.mark.parametrize("batch_bytes", [bulk.BYTES_A_BATCH, 2000])
def test_every_row_arrives(
    source, source_url, store, url, contents, tmp_path, monkeypatch, batch_bytes
):
    monkeypatch.setattr(bulk, "BYTES_A_BATCH", batch_bytes)
    for kind in ("corpus", "model"):
        source.export(kind, "small", tmp_path / kind)
        assert store.import_file(tmp_path / kind) == "small"
    assert contents(url) == contents(source_url)
    assert store.model().fit(*PIZZA) == source.model().fit(*PIZZA) > 0
    assert store.build("again", corpus="small").fingerprint == source.model().fingerprint


def test_an_export_of_an_import_is_the_same_file(model_file, store, tmp_path):
    store.import_file(model_file)
    store.export("model", "small", tmp_path / "again.tfit")
    assert (tmp_path / "again.tfit").read_bytes() == model_file.read_bytes()


def test_a_new_table_of_any_types_travels(model_file, store, url, sql, contents, tmp_path):
    sql(
        "CREATE TABLE thematicfit_store.extra (model_id integer, key text, flag boolean,"
        " raw bytea, numbers bigint[], names text[], PRIMARY KEY (model_id, key))"
    )
    store.import_file(model_file)
    assert sql("SELECT * FROM thematicfit_store.extra") == []
    sql(
        "INSERT INTO thematicfit_store.extra SELECT id, v.* FROM thematicfit_store.models, (VALUES"
        " ('a', true, '\\x00ff'::bytea, '{}'::bigint[], '{}'::text[]),"
        " ('b', NULL, NULL, NULL, NULL),"
        " ('猫''', false, '', '{9007199254740993,-1}', ARRAY['\"', NULL])) v"
    )
    before = contents(url)
    store.export("model", "small", tmp_path / "extra.tfit")
    store.import_file(tmp_path / "extra.tfit", replace=True)
    assert contents(url) == before


def test_names_replacing_and_the_default(model_file, store, sql):
    def default():
        return sql("SELECT name FROM thematicfit.models WHERE is_default")[0][0]

    odd = "x'; DROP %s 猫"
    store.import_file(model_file, name="demo")
    assert default() == "demo"
    assert store.import_file(model_file, name=odd) == odd == default()

    store.load("small", small_counts(seed=1))
    other = store.build("small").fingerprint
    with pytest.raises(ThematicFitError, match="Give --replace"):
        store.import_file(model_file)
    assert store.model("small").fingerprint == other
    store.import_file(model_file, replace=True)
    assert store.model("small").fingerprint == store.model("demo").fingerprint != other
    assert default() == odd
    store.import_file(model_file, name="chosen", use=True)
    assert default() == "chosen"
    with pytest.raises(UsageError, match="needs a name"):
        store.import_file(model_file, name=" ")


def test_any_cut_or_changed_byte_is_refused(model_file, store, sql, tmp_path):
    whole, path = model_file.read_bytes(), tmp_path / "bad.tfit"
    for at in [10, 46, len(whole) - 1, *random.Random(0).sample(range(46, len(whole)), 50)]:
        changed = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
        for content in (changed, whole[: max(at, 46)], whole + bytes(at)):
            path.write_bytes(content)
            with pytest.raises(InputError, match=r"bad\.tfit: .* cut short or altered"):
                store.import_file(path)
    assert sql("SELECT * FROM thematicfit.models") == []


def test_foreign_files_are_refused(source, store, tmp_path):
    source.export("model", "small", tmp_path / "matrix.npz")
    source.export("corpus", "small", tmp_path / "counts.tsv")
    (tmp_path / "empty").touch()
    for path in list(tmp_path.iterdir()):
        with pytest.raises(InputError, match="not an archive"):
            store.import_file(path)
    for path, cause in ((tmp_path, "directory"), (tmp_path / "absent", "No such file")):
        with pytest.raises(InputError, match=cause):
            store.import_file(path)


UNFIT = {
    "format is version 2": in_manifest(lambda m: m.update(format_version=2)),
    "names no model": in_manifest(lambda m: m.update(kind="measures")),
    "column 'id'": in_manifest(lambda m: m["entry"].update(id=1)),
    "lacks the column models.fingerprint": in_manifest(lambda m: m["entry"].pop("fingerprint")),
    "table 'measures'": lambda members: members.update({"measures.arrows": b""}),
    "column 'model_id'": in_table("words", lambda t: t.with_columns(model_id=1)),
    "lacks the column words.lemma": in_table("words", lambda t: t.drop("lemma")),
    "words.id is String": in_table("words", lambda t: t.cast({"id": pl.String})),
    "duplicate key": in_table("words", lambda t: pl.concat([t, t])),
    "cannot be read": lambda m: m.update({"words.arrows": m["words.arrows"][:-200]}),
}


def test_a_file_that_does_not_fit_changes_nothing(model_file, store, url, contents, tmp_path):
    store.import_file(model_file)
    before = contents(url, keep_ids=True)
    for cause, change in UNFIT.items():
        with pytest.raises(ThematicFitError, match=cause):
            store.import_file(rewritten(model_file, tmp_path / "unfit", change), replace=True)
    assert contents(url, keep_ids=True) == before


def test_columns_go_by_name_and_new_ones_get_defaults(source, model_file, store, sql, tmp_path):
    for table in ("models", "words"):
        sql(f"ALTER TABLE thematicfit_store.{table} ADD later integer NOT NULL DEFAULT 7")
    reverse = in_table("words", lambda table: table.select(table.columns[::-1]))
    store.import_file(rewritten(model_file, tmp_path / "older", reverse))
    assert store.model().fit(*PIZZA) == source.model().fit(*PIZZA)
    assert sql("SELECT DISTINCT later FROM thematicfit_store.words") == [(7,)]


def test_the_commands(source_url, empty_url, tmp_path):
    path = tmp_path / "small.tfit"
    for wrong, hint in (
        (["small", path], "Put `model` or `corpus`"),
        (["model", "small"], "a name and a file"),
        (["model", "large", path], "Choose from: small"),
        (["model", "small", path, "--as", "pickle"], "Choose from: archive"),
        (["model", "small", path, "--setting", "so"], "only for a model's matrix"),
        (["model", "small", tmp_path / "small.tsv"], "not counts"),
        (["model", "small", tmp_path / "small.npz.gz"], "Leave out .gz"),
        (["model", "small", "-"], "standard output"),
    ):
        result = run_cli(source_url, "export", *wrong)
        assert result.exit_code == 2 and hint in result.stderr
    assert list(tmp_path.iterdir()) == []

    assert run_cli(source_url, "export", "model", "small", path).exit_code == 0
    assert run_cli(empty_url, "import", path, "--name", "copy").exit_code == 0
    scores = [run_cli(url, "score", *PIZZA).stdout for url in (source_url, empty_url)]
    assert scores[0] == scores[1] and "ok" in scores[0]
    assert run_cli(empty_url, "import", path, "--name", "copy").exit_code == 1
    assert run_cli(empty_url, "export", "copy", path, "--replace").exit_code == 0
