"""Path values: how much one occurrence of a path adds to its cell."""

from collections.abc import Callable

from thematicfit.corpus.trees.path_patterns import symbols

# A passive is read as its active, as it is for thematic fit.
_OBLIQUENESS = {
    **dict.fromkeys(("nsubj", "nsubj:outer", "csubj", "obl:agent"), 5),
    **dict.fromkeys(("obj", "iobj", "nsubj:pass"), 4),
    **dict.fromkeys(("obl", "nmod"), 3),
    "nmod:poss": 2,
}


def _relations(path: str) -> list[str]:
    return [edge[1:-1] for edge in symbols(path)[1::2]]


def _oblique(path: str) -> float:
    return max(_OBLIQUENESS.get(relation, 1) for relation in _relations(path))


PATH_VALUES: dict[str, Callable[[str], float]] = {
    "plain": lambda _: 1,
    "length": lambda path: 1 / len(_relations(path)),
    "oblique": _oblique,
    "oblength": lambda path: _oblique(path) / len(_relations(path)),
}
