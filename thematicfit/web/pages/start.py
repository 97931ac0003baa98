"""The first page, and the search box's choice of a page."""

import re

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from thematicfit.web import limits
from thematicfit.web.pages.asking import ask, link, model
from thematicfit.web.pages.wording import exact
from thematicfit.web.pages.words import readings

routes = Blueprint("start", __name__)

_TOUR_WORDS = ("knife", "draw", "onion")  # a model that lacks one shows words of its own
_ARTICLES = ("a", "an", "the", "some")
_VERSUS = re.compile(r"\s+(?:vs\.?|versus|or)\s+|\s*[,/|]\s*", re.IGNORECASE)


@routes.get("/")
def home() -> str:
    has_model = "model" in request.args or any(entry["is_default"] for entry in g.models)
    has_tour = has_model and all(map(readings, _TOUR_WORDS))
    return render_template("home.html", has_model=has_model, has_tour=has_tour)


@routes.get("/search")
def search() -> ResponseReturnValue:
    return redirect(_page_for(request.args.get("q", "").strip()), 303)


def _page_for(query: str) -> str:
    sides, words = _VERSUS.split(query), query.split()
    if not words:
        return link("start.home")
    if len(query) > limits.WORD_CHARACTERS or (words[1:] and query.endswith((".", "!", "?"))):
        return link("scores.text", text=query)
    if len(sides) == 2 and all(len(side.split()) == 1 for side in sides):
        return link("words.difference", a=sides[0], b=sides[1])
    if len(words) == 1:
        return link("words.word", word=query.rstrip(".!?") or query)
    if len(words) == 2:
        return _page_for_pair(*words)
    verb, second, *rest = words
    if len(words) <= 4 and _shares(verb).get("v", 0) > 0.1:
        if role := _role_named(second.lower()):
            return _score(verb, role, " ".join(rest))
        if len(words) == 3 and second.lower() in _ARTICLES:
            return _score(verb, "patient", f"{second} {rest[0]}")
    return link("scores.text", text=query)


def _page_for_pair(first: str, second: str) -> str:
    """The likeliest reading, by how often each word has each part of speech."""
    if any("_" in whole.lemma for whole in readings(f"{first} {second}")):
        return link("words.word", word=f"{first} {second}")  # ice cream, give up
    a, b = _shares(first), _shares(second)
    if not (a and b):  # the page of a score says which word is unknown
        return _score(first, "patient", second)
    # Two words of one class are compared, but any likely reading as a phrase goes first.
    alike = max(a[pos] * b.get(pos, 0) for pos in a) / 4
    pages = [
        (alike, link("words.difference", a=first, b=second)),
        _as_item(a.get("v", 0) * b.get("n", 0), first, "patient", second),
        _as_item(a.get("n", 0) * b.get("v", 0), second, "agent", first),
    ]
    if a.get("j") and b.get("n"):
        noun = next(found.lemma for found in readings(second) if found.pos == "n")
        pair = {"word": exact(noun, "n"), "collocate": exact(first, "j")}
        pages.append((a["j"] * b["n"], link("scores.sentences", relation="modifiers", **pair)))
    return max(pages, key=lambda page: page[0])[1]


def _as_item(share: float, verb: str, role: str, filler: str) -> tuple[float, str]:
    """Plant is seldom a verb, but "plant trees" is typical, which outweighs that."""
    judged = ask("judge", verb=verb, role=role, filler=filler).rows if share else []
    is_typical = any(row["verdict"] == "typical" for row in judged)
    return share * (10 if is_typical else 1), _score(verb, role, filler)


def _score(verb: str, role: str, filler: str) -> str:
    return link("scores.score", verb=verb, role=role, filler=filler)


def _role_named(word: str) -> str | None:
    """A role by any of its names, or a preposition of one."""
    relations = model().recipe.get("roles", {}).values()
    return model().roles.get(word, word if any(word in labels for labels in relations) else None)


def _shares(word: str) -> dict[str, float]:
    """How much of a word's use falls to each part of speech."""
    counts = {reading.pos: reading.frequency + 1 for reading in readings(word)}
    return {pos: count / sum(counts.values()) for pos, count in counts.items()}
