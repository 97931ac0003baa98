import html
import re
import shlex
from xml.etree import ElementTree

import pandas as pd
import pytest

from thematicfit.errors import UsageError
from thematicfit.evaluation.report.page import decimal


def test_the_report_stands_alone_and_its_command_repeats_it(
    small, cli, ratings_file, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    options = ["--grid", "--k", "2,5", "--n", "5,20", "--slot", "bake:obj", "--figures", "plots"]
    first = cli("evaluate", ratings_file, *options, "--report", "a.html")
    assert first.exit_code == 0, first.output
    page = (tmp_path / "a.html").read_text()
    for part in ("Table 1", "Table 2", "Table 3", "Table 4", "Table 5", "Figure 1", "Figure 2"):
        assert part in page
    assert "zebra" in page
    assert ", ".join(small.fillers("bake", "patient", 3)["filler"]) in page
    assert "Tilk" not in page
    assert not re.search(r'<script|<link|<img|(href|src)="(?!#)|\bnan\b', page)
    plots = list((tmp_path / "plots").glob("*.svg"))
    assert len(plots) == page.count("<svg") == 4
    assert all(ElementTree.parse(plot).getroot().tag.endswith("svg") for plot in plots)

    shown = html.unescape(re.search("(?s)<pre>(.*?)</pre>", page)[1])
    command = shlex.split(shown.replace("\\\n", ""))
    assert small.fingerprint in command
    assert cli(*command[1:-4]).stdout == first.stdout


def test_users_text_stays_text_and_thin_data_gets_a_message(small, ratings, tmp_path):
    name = r"<b>$\x$</b>"
    sets = {
        name: ratings.replace("zebra", "<script>alert(1)</script>"),
        "flat": ratings.assign(rating=3),
        "unknown": ratings.assign(verb="zz").drop_duplicates(["role", "filler"]),
        "pairs": pd.DataFrame({"verb": ["eat"], "congruent": "egg", "incongruent": "pen"}),
    }
    result = small.evaluate(sets, grid=True, k=3, n=[5, 9])
    result.report(tmp_path / "r.html", figures=tmp_path, figure_format="pdf")
    page = (tmp_path / "r.html").read_text()
    assert "<script" not in page
    assert name not in page
    assert html.escape(name) in page
    assert "every rating is the same" in page
    assert not re.search(r"\b(nan|None)\b", page)
    assert (tmp_path / "by-n.pdf").read_bytes().startswith(b"%PDF")


def test_a_report_never_takes_the_place_of_data(small, cli, ratings_file):
    before = ratings_file.read_bytes()
    assert cli("evaluate", "--report", ratings_file, ratings_file).exit_code == 2
    assert ratings_file.read_bytes() == before


def test_a_tilde_is_the_home_folder(small, ratings_file, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    small.evaluate(f"~/{ratings_file.name}", save=False).report(figures="~/plots")
    assert (tmp_path / "plots" / "items.svg").is_file()
    with pytest.raises(UsageError, match="is no file"):
        small.evaluate("~$ratings.xlsx")


@pytest.mark.parametrize(
    ("value", "text"), [(0.504, ".50"), (-0.126, "−.13"), (-0.001, ".00"), (1, "1.00"), (None, "–")]
)
def test_correlations_print_as_in_papers(value, text):
    assert decimal(value) == text
