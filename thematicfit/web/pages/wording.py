"""Numbers and labels as a page shows them."""

import math
import re
import shlex
from collections.abc import Callable, Iterable
from typing import Any

from markupsafe import Markup, escape

from thematicfit.model.headings import sides
from thematicfit.web.pages import pictures
from thematicfit.web.pages.pictures import Row

Groups = dict[Any, list[Row]]

ERROR_TITLES = {
    403: "Not allowed",
    404: "Not found",
    413: "Too large",
    421: "Wrong address",
    422: "Too large",
    429: "Too much at once",
    500: "Something broke",
    503: "The database is away",
    504: "That took too long",
}
_WORD_CLASSES = {"n": "noun", "v": "verb", "j": "adjective", "r": "adverb"}
_ASKED_OF_NOUN = {
    "agent": "What it does",
    "patient": "What is done to it",
    "instrument": "What is done with it",
    "location": "What is done there",
    "recipient": "As the recipient",
    "goal": "As the goal",
    "source": "As the source",
}
_ASKED_OF_VERB = {
    "agent": "who does it",
    "patient": "to what",
    "instrument": "with what",
    "location": "where",
    "recipient": "for whom",
    "goal": "where to",
    "source": "where from",
}
_FEATURE = re.compile(r"(.+?)(-1)?:(.+)-[nvjr]")


def count(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,.0f}" if value >= 100 or float(value).is_integer() else f"{value:.3g}"


def decimal(value: float | None, places: int = 1, sign: str = "") -> str:
    if value is None or math.isnan(value):
        return "–"
    return f"{value:{sign}z,.{places}f}".replace("-", "−")


def bare(word: str) -> str:
    """Without the suffix that forces a lemma."""
    return re.sub(r"(?<=.)-[nvjr]$", "", word)


def shown(word: str | None) -> str:
    """`ice_cream-n` as "ice cream"."""
    return bare(word or "").replace("_", " ")


def exact(word: str, pos: str) -> str:
    """With its suffix, a lemma cannot be taken for a form of another."""
    return f"{bare(word)}-{pos}"


def band(rating: float | None) -> str:
    """The stretch of the scale, for its colour. Verdicts themselves come from SQL."""
    if rating is None:
        return "none"
    return "typical" if rating >= 5 else "possible" if rating >= 2.5 else "unlikely"


def feature(label: str) -> Markup:
    """`obj-1:eat-v` as "object of eat", in the words of a sketch."""
    if not (parts := _FEATURE.fullmatch(label)):
        return escape(label)
    heading = sides((parts[1],))[-1 if parts[2] else 0].heading
    word = Markup("<b>{}</b>").format(parts[3])
    if "..." in heading:
        return Markup("{} {} …" if parts[2] else "… {1} {0}").format(word, heading.strip(". "))
    return Markup("{} {}").format(heading, word)


def with_code(message: str) -> Markup:
    """Messages put commands between backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def grouped(rows: Iterable[Row], column: str) -> Groups:
    """Unlike Jinja's groupby, it keeps the order of the rows."""
    groups: Groups = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def by_prominence(rows: Iterable[Row], most: int) -> tuple[Groups, Groups]:
    """A sketch's relations: those to show, and those to fold away as rare or too many."""
    groups = grouped(rows, "relation")
    sizes = {
        relation: sum(row.get(name, 0) for row in group for name in ("count", "a_count", "b_count"))
        for relation, group in groups.items()
    }
    common = [relation for relation in groups if 100 * sizes[relation] >= max(sizes.values())]
    shown = {relation: groups.pop(relation) for relation in common[:most]}
    return shown, groups


FILTERS: dict[str, Callable[..., Any]] = {
    "number": count,
    "decimal": decimal,
    "shown": shown,
    "exact": exact,
    "band": band,
    "feature": feature,
    "with_code": with_code,
    "shell_quoted": shlex.quote,
    "grouped": grouped,
    "by_prominence": by_prominence,
    "word_class": lambda pos: _WORD_CLASSES.get(pos, "word"),
    "asked_of_noun": lambda role: _ASKED_OF_NOUN.get(role, f"As {role}"),
    "asked_of_verb": lambda role: _ASKED_OF_VERB.get(role, ""),
    "scatter": pictures.scatter,
    "leaning": pictures.leaning,
    "marked": pictures.marked,
    "spans": pictures.spans,
}
