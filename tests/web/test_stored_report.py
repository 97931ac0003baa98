"""A run's page, and its report, drawn again from the database."""

import re

import pandas as pd

from tests.samples import NOUNS, VERBS
from tests.web.support import client_of
from thematicfit.jobs.stored_report import report_of_run


def sections(page):
    """Without the figures, whose ids differ, and what needs the model or the files."""
    page = re.sub(r"(?s)<svg.*?</svg>", "", page)
    found = dict(re.findall(r"(?s)<h2>(.*?)</h2>(.*?)</section>", page))
    return {
        title: text
        for title, text in found.items()
        if title not in ("Baselines", "Prototypes", "To repeat this")
    }


def test_it_equals_the_first_after_the_model_and_the_prototype_are_gone(store, small, tmp_path):
    ratings = {"pizza": 7, "bread": 6.5, "soup": 6, "wine": 3, "knife": 1.5, "zzzz": 1}
    items = {"verb": "eat", "role": "patient", "filler": ratings.keys(), "rating": ratings.values()}
    store.create_prototype("food", ["pizza", "cake"])
    done = store.evaluate(pd.DataFrame(items), measure=["wo", "cosine"], prototype="food")
    done.report(first := tmp_path / "first.html")
    store.drop_prototype("food")
    store.drop("model", "small")
    again = sections(report_of_run(store.database, done.run))
    assert again == sections(first.read_text())
    assert {"Results", "Coverage"} <= again.keys()


def test_the_page_of_a_run_on_labels_gives_the_auc_with_its_interval(url, small):
    rows = [
        (verb, "patient", noun, float(kind == liked))
        for verb, (liked, _) in VERBS.items()
        for kind in (liked, "place")
        for noun in NOUNS[kind].split()[:3]
    ]
    done = small.evaluate(pd.DataFrame(rows, columns=["verb", "role", "filler", "rating"]))
    with client_of(url) as client:
        page = client.get(f"/runs/{done.run}").text
    assert f"AUC</span> <b>{done['auc'].item():.3f}</b>" in page
    assert f"{done['low'].item():.2f} to {done['high'].item():.2f}" in page
