"""The notation for dependency paths, and the context specifications that are written in it.

`n<obj<v>nsubj>n` goes from a noun up to the verb whose object it is, and down to that verb's
subject. A pattern may also hold `a|b` for either, `*` for any, and `-obj-` for both directions.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import product

from thematicfit.corpus.trees.tree import Rel
from thematicfit.errors import UsageError

NODES = ("n", "v", "j", "r", "aux")  # the first four as in Pos
RELATIONS = tuple(relation.label for relation in Rel)
UP, DOWN = "<", ">"
MAX_EDGES = 4
MAX_PATTERNS = 500

_ARGUMENT = "nsubj|nsubj:pass|obj|iobj|obl|obl:agent"
_CLAUSE = "csubj|ccomp|xcomp|advcl|acl|acl:relcl"
_OTHER_CONTENT = "nsubj:outer|nmod|nmod:poss|amod|advmod|compound|appos|conj"
CONTENT_RELATIONS = tuple(f"{_ARGUMENT}|{_CLAUSE}|{_OTHER_CONTENT}".split("|"))

_MINIMUM = ("*-*-*",)
_COMPOUNDS = ("*-*-n-compound-n", "n-compound-n-*-*")
_LONGER = (
    # Two arguments of one head.
    f"*<{_ARGUMENT}<*>{_ARGUMENT}>*",
    # A head and the prepositional phrase of its argument.
    f"*>{_ARGUMENT}|nmod>n>nmod>n",
    f"n<nmod<n<{_ARGUMENT}|nmod<*",
    # A head and the arguments of its clause.
    f"*>{_CLAUSE}>*>{_ARGUMENT}>*",
    f"*<{_ARGUMENT}<*<{_CLAUSE}<*",
    # An argument and a clause of one head.
    f"*<{_ARGUMENT}<*>{_CLAUSE}>*",
    f"*<{_CLAUSE}<*>{_ARGUMENT}>*",
    # The auxiliary of the governing verb.
    f"*<{_ARGUMENT}<v>aux|aux:pass>aux",
)
CONTEXTS = {
    "minimum": _MINIMUM,
    "np": _MINIMUM + _COMPOUNDS,
    "wide": _MINIMUM + _LONGER,
    "maximum": _MINIMUM + _COMPOUNDS + _LONGER,
}

# What may stand at each place of a path: a node (`n`), an edge (`<obj<`), a node, and so on.
Template = tuple[frozenset[str], ...]

_EDGE = re.compile(r"(<[^<>-]+<|>[^<>-]+>|-[^<>-]+-)")


def edge(direction: str, relation: str) -> str:
    return direction + relation + direction


def symbols(path: str) -> list[str]:
    """A path's nodes and edges, in turn."""
    return _EDGE.split(path)


def templates(patterns: Iterable[str]) -> list[Template]:
    return [template for pattern in patterns for template in _parse(pattern)]


def matching(paths: Iterable[str], patterns: Iterable[str]) -> set[str]:
    """The paths that fit any of the patterns."""
    choices = ("".join(f"(?:{'|'.join(place)})" for place in t) for t in templates(patterns))
    return set(filter(re.compile("|".join(choices)).fullmatch, paths))


def is_covered(pattern: str, by: Iterable[str]) -> bool:
    """Whether every path that fits `pattern` also fits one of the patterns `by`."""
    known = templates(by)
    for template in _parse(pattern):
        # For each way to begin the path, the known templates that still fit.
        alive = {frozenset(other for other in known if len(other) == len(template))}
        for at, place in enumerate(template):
            alive = {
                frozenset(other for other in others if symbol in other[at])
                for others in alive
                for symbol in place
            }
        if not all(alive):
            return False
    return True


def _parse(pattern: str) -> list[Template]:
    """One template for each choice of directions."""
    parts = symbols(pattern)
    if len(parts) == 1 or any(not node or set(node) & set("<>-") for node in parts[::2]):
        raise UsageError(
            f"Cannot read the path pattern {pattern!r}. Write parts of speech with edges between "
            "them, as in n<obj<v>nsubj>n: <obj< leads to the head, >obj> to a dependent, and "
            "-obj- either way."
        )
    if len(parts) // 2 > MAX_EDGES:
        raise UsageError(f"The path pattern {pattern!r} is over the limit of {MAX_EDGES} edges.")
    nodes = [_names(pattern, "part of speech", node, NODES, NODES[:4]) for node in parts[::2]]
    edges = parts[1::2]
    relations = [_names(pattern, "relation", e[1:-1], RELATIONS, CONTENT_RELATIONS) for e in edges]
    found = []
    for directions in product(*(UP + DOWN if e[0] == "-" else e[0] for e in edges)):
        if DOWN + UP not in "".join(directions):
            places = [nodes[0]]
            for direction, names, node in zip(directions, relations, nodes[1:], strict=True):
                places += [frozenset(edge(direction, name) for name in names), node]
            found.append(tuple(places))
    if not found:
        raise UsageError(
            f"The path pattern {pattern!r} goes down and then up, which leads back to the same "
            "word. Put every <relation< before every >relation>."
        )
    return found


def _names(
    pattern: str, kind: str, written: str, known: Sequence[str], any_of: Sequence[str]
) -> frozenset[str]:
    names = [name for part in written.split("|") for name in (any_of if part == "*" else [part])]
    for name in names:
        if name not in known:
            raise UsageError(
                f"Unknown {kind} {name!r} in the path pattern {pattern!r}. "
                f"Choose from: {', '.join(known)}, *."
            )
    return frozenset(names)
