"""Spreadsheets as people save them."""

import csv
import gzip
import html
import io
import re
from urllib.parse import urlencode

import pandas as pd
import psycopg
import pytest
import xlsxwriter
from psycopg.rows import dict_row

from tests.web.support import client_of
from thematicfit.web import limits


@pytest.fixture(scope="module")
def client(shared_demo_url):
    with client_of(shared_demo_url) as opened:
        yield opened


def upload(client, content, name="items.csv"):
    return client.post("/sheet", data={"file": (io.BytesIO(content), name)}, follow_redirects=True)


def confirmed(page):
    """What the form sends if nothing is changed."""
    chosen = re.findall(
        r'<select[^>]* name="(column|role)">.*?value="([^"]*)" selected', page.text, re.S
    )
    return urlencode([*chosen, *page.request.args.items()])


def download(client, page):
    reply = client.get(f"{page.request.path}/scored.csv?{confirmed(page)}")
    assert reply.mimetype == "text/csv", reply.text
    return list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig"))))


def workbook(rows):
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.csv", b"verb,role,filler\neat,patient,apples\n"),
        ("excel.csv", b"\xef\xbb\xbfNoun;Verb\r\napples;eat\r\n"),
        ("unicode.txt", "verb\tnoun\neat\tapples\n".encode("utf-16")),
        ("bare.tsv", b"eat\tapples\n"),
        ("wide.csv", b"verb,agent,patient\neat,girl,apples\n"),
        ("packed.csv.gz", gzip.compress(b"verb,noun\neat,apples\n")),
        ("frame.parquet", pd.DataFrame({"verb": ["eat"], "noun": ["apples"]}).to_parquet()),
        ("Книга 1.xlsx", workbook([["Study 1"], [], ["verb", "noun"], ["eat", "apples"]])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_columns_are_guessed(client, demo, name, content):
    header, row = download(client, upload(client, content, name))
    assert float(row[header.index("plausibility")]) == demo.plausibility("eat", "patient", "apple")
    assert float(row[header.index("wo")]) == demo.fit("eat", "patient", "apple")


def test_own_columns_are_kept_and_no_text_becomes_a_formula(client):
    content = 'id,verb,noun,verdict,=A1\n007,eat,idea,"a, b\nc",=1+1\n-2,eat,@x,né,\n'
    header, first, second = download(client, upload(client, content.encode()))
    assert header[:7] == ["id", "verb", "noun", "verdict", "'=A1", "plausibility", "verdict_2"]
    assert first[:5] == ["007", "eat", "idea", "a, b\nc", "'=1+1"]
    assert second[:5] == ["-2", "eat", "'@x", "né", ""]
    assert first[6] == "nonsense"


def test_the_sql_shown_scores_the_same_table_alike(client, shared_demo_url):
    page = upload(client, b"Verb,role,noun\ncut,with,a knife\neat,boss,pie\neat,agent,zzzz\n")
    scored = f"{page.request.path}/scored{{}}?{confirmed(page)}"
    shown = re.search(r"<code>(SELECT .*?)</code>", client.get(scored.format("")).text, re.S)[1]
    rows = client.get(scored.format(".json")).json["rows"]
    with psycopg.connect(shared_demo_url, row_factory=dict_row) as analyst:
        analyst.execute('CREATE TEMP TABLE your_table ("Verb" text, role text, noun text)')
        for row in rows:
            analyst.execute("INSERT INTO your_table VALUES (%s, %s, %s)", [*row.values()][:3])
        assert analyst.execute(html.unescape(shown)).fetchall() == rows
    assert [row["status"] for row in rows][1:] == ["unknown_role", "unknown_filler"]


def test_a_column_of_sentences_is_checked(client):
    page = upload(
        client, b'id,sentence\n1,The onions wrote a letter.\n2,"Yes, girls eat apples."\n'
    )
    header, odd, fine = download(client, page)
    assert header[:4] == ["id", "sentence", "plausibility", "verdict"]
    assert (odd[3], odd[header.index("filler")]) == ("nonsense", "onions")
    assert (fine[1], float(fine[2]) > 4) == ("Yes, girls eat apples.", True)


@pytest.mark.parametrize(
    ("name", "header", "line"),
    [
        ("a.txt", "", "{}"),
        ("a.csv", "", '"{}"'),
        ("a.csv", "sentence\n", '"{}"'),
        ("a.csv", "Frase\n", '"{}"'),
        ("a.csv", "", '7,"{}"'),
        ("a.csv", "", 'A1,"{}"'),
        ("a.csv", "item,sentence\n", 'A1,"{}"'),
    ],
)
def test_sentences_are_neither_split_nor_taken_for_a_header(client, name, header, line):
    texts = ["Yes, the girl ate an apple.", "The onions wrote a letter.", "Dogs bark!"]
    content = header + "".join(line.format(text) + "\n" for text in texts)
    names, *rows = download(client, upload(client, content.encode(), name))
    assert [row[names.index("plausibility") - 1] for row in rows] == texts
    assert rows[1][names.index("verdict")] == "nonsense"


def test_the_visitor_settles_what_cannot_be_guessed(client):
    page = upload(client, "nº,Verbo,Nome\n1,eat,apples\n".encode("cp1252"), "itália.csv")
    assert "itália.csv, line 1: the text is not utf-8" in page.text
    scored = f"{page.request.path}/scored.json?encoding=cp1252&column=-&column=verb&column="
    assert "Mark a column of verbs and one of nouns" in client.get(scored + "-").text
    assert "Two columns are marked as the verb" in client.get(scored + "verb").text
    (row,) = client.get(scored + "filler").json["rows"]
    assert (row["nº"], row["verdict"]) == ("1", "typical")


def test_what_is_past_a_limit_or_no_table_is_refused(client, monkeypatch):
    too_much = b"verb,noun\n" + b"a" * limits.UPLOAD_BYTES
    for name, content in [("a.csv", too_much), ("a.csv.gz", gzip.compress(too_much))]:
        assert "larger than 10 MB" in upload(client, content, name).text
    for name, content in [("a.csv", b""), ("a.xlsx", b"PK\3\4 cut"), ("a.png", b"\x89PNG\r\n\0")]:
        page = upload(client, content, name)
        assert (page.status_code, f'role="alert">{name}' in page.text) == (400, True)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 20_000)
    book = workbook([["verb", "noun"], ["eat", "a" * 20_000]])
    assert "unpacks to more than" in upload(client, book, "a.xlsx").text
    monkeypatch.setattr(limits, "SHEET_CHARACTERS", 5)
    page = upload(client, b"id,sentence\n1,Dogs bark.\n")
    assert (
        "more than 5 characters" in client.get(f"{page.request.path}/scored?{confirmed(page)}").text
    )
    monkeypatch.setattr(limits, "ROWS", 2)
    assert "more than 2 rows" in upload(client, b"verb,noun\n" + b"eat,pie\n" * 3).text
    assert "Upload the file again" in client.get("/sheet/forgotten").text
