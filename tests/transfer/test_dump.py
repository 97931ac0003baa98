import subprocess

import psycopg

import thematicfit
from thematicfit.store.embedded import binaries

NOUNS = ["pen", "room", "book", "wine", "soup", "pizza"]
ANALYSTS_VIEW = """
CREATE MATERIALIZED VIEW scored AS
SELECT * FROM thematicfit.fit_many('{eat,cut}', '{patient,instrument}', '{pizza,knife}')
"""


def test_pg_dump_and_pg_restore_keep_everything(
    small, store, url, empty_url, sql, contents, tmp_path
):
    sql("SELECT thematicfit.create_prototype('meals', '{pizza,soup}')")
    (tmp_path / "ratings.csv").write_text(
        "verb,role,filler,rating\n"
        + "".join(f"eat,patient,{noun},{i}\n" for i, noun in enumerate(NOUNS, 1))
    )
    small.evaluate(tmp_path / "ratings.csv")
    sql(ANALYSTS_VIEW)
    ((release,),) = sql("SELECT current_setting('server_version_num')::integer / 10000")
    programs, dump = binaries.for_major(release), tmp_path / "lab.dump"
    subprocess.run([programs / "pg_dump", "-Fc", "-f", dump, url], check=True)
    subprocess.run([programs / "pg_restore", "--exit-on-error", "-d", empty_url, dump], check=True)

    restored = contents(empty_url, keep_ids=True)
    assert restored == contents(url, keep_ids=True)
    assert all(restored[table] for table in ("triples", "prototype_features", "run_results"))
    with psycopg.connect(empty_url) as connection:
        for query in ("TABLE scored", "SELECT thematicfit.fit_prototype('meals', 'bread')"):
            assert connection.execute(query).fetchall() == sql(query)
    with thematicfit.connect(empty_url) as copy:
        assert copy.model().fit("eat", "patient", "soup") == small.fit("eat", "patient", "soup") > 0
        assert copy.build("next", corpus="small").fingerprint == small.fingerprint
