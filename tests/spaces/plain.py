"""Paths, windows and spaces, computed in the plainest way, to check the fast code against."""

import random
from collections import Counter
from typing import NamedTuple

from scipy.stats import chi2_contingency

LORRY = (
    "a/DET/2/det lorry/NOUN/4/nsubj might/AUX/4/aux carry/VERB/0/root "
    "sweet/ADJ/6/amod apples=apple/NOUN/4/obj"
)

NODE = {"NOUN": "n", "VERB": "v", "ADJ": "j", "ADV": "r", "AUX": "aux"}
ARGUMENT = {"nsubj", "nsubj:pass", "obj", "iobj", "obl", "obl:agent"}
CLAUSE = {"csubj", "ccomp", "xcomp", "advcl", "acl", "acl:relcl"}
CONTENT = ARGUMENT | CLAUSE | {"nmod", "nmod:poss", "amod", "advmod", "compound", "appos", "conj"}
OBLIQUENESS = {"nsubj": 5, "csubj": 5, "obl:agent": 5, "obj": 4, "iobj": 4, "nsubj:pass": 4}
OBLIQUENESS |= {"obl": 3, "nmod": 3, "nmod:poss": 2}

WORDS = [
    *[f"{noun}/NOUN" for noun in ("cook", "knife", "loaf", "oven", "salt", "cut")] * 2,
    *[f"{verb}/VERB" for verb in ("cut", "put", "have")] * 2,
    *("red/ADJ", "well/ADV", "may/AUX", "have/AUX", "Ada/PROPN", "it/PRON", "in/ADP", ",/PUNCT"),
]
LABELS = [*sorted(CONTENT), "compound", "compound", "nmod", "nsubj", "obj", "det", "case"]


class Token(NamedTuple):
    lemma: str
    tag: str
    head: int
    relation: str

    @property
    def label(self):
        return f"{self.lemma}-{NODE[self.tag].replace('aux', 'v')}"


class Path(NamedTuple):
    start: str
    nodes: tuple
    directions: str
    relations: tuple
    end: str

    @property
    def name(self):
        steps = zip(self.directions, self.relations, self.nodes[1:], strict=True)
        return self.nodes[0] + "".join(f"{to}{relation}{to}{node}" for to, relation, node in steps)


def random_sentences(seed, n):
    """Any trees at all, however unlike a language."""
    rng = random.Random(seed)
    for _ in range(n):
        order = rng.sample(range(1, (length := rng.randint(1, 14)) + 1), length)
        tokens = {order[0]: f"{rng.choice(WORDS)}/0/root"}
        for position, token in enumerate(order[1:], 1):
            word = rng.choice(WORDS)
            label = rng.choice(["aux", "aux:pass", "ccomp"] if word.endswith("AUX") else LABELS)
            tokens[token] = f"{word}/{rng.choice(order[:position])}/{label}"
        yield " ".join(tokens[token] for token in sorted(tokens))


def tokens_of(sentence):
    fields = (token.split("/") for token in sentence.split())
    return [Token(w.split("=")[-1], tag, int(head) - 1, label) for w, tag, head, label in fields]


def all_paths(sentence, longest):
    tokens = tokens_of(sentence)

    def walk(visited, directions, relations):
        here = tokens[visited[-1]]
        if here.tag not in NODE:
            return
        if relations:
            nodes = tuple(NODE[tokens[at].tag] for at in visited)
            yield Path(tokens[visited[0]].label, nodes, directions, relations, here.label)
        for at, token in enumerate(tokens):
            if at not in visited and len(relations) < longest:
                if at == here.head:
                    yield from walk([*visited, at], directions + "<", (*relations, here.relation))
                elif token.head == visited[-1]:
                    yield from walk([*visited, at], directions + ">", (*relations, token.relation))

    for start in range(len(tokens)):
        yield from walk([start], "", ())


def in_context(path, context):
    nodes, relations = path.nodes, path.relations
    wide = context in ("wide", "maximum")
    if "aux" in nodes or not set(relations) <= CONTENT:
        is_governors = path.directions == "<>" and nodes[1:] == ("v", "aux") and nodes[0] != "aux"
        return wide and is_governors and relations[0] in ARGUMENT and "aux" in relations[1]
    if len(relations) == 1:
        return True
    compound = any(
        relations[at] == "compound" and nodes[at : at + 2] == ("n", "n") for at in (0, 1)
    )
    if compound and context in ("np", "maximum"):
        return True
    if path.directions == "<>":
        return wide and set(relations) <= ARGUMENT | CLAUSE and bool(set(relations) & ARGUMENT)
    if path.directions == "<<":
        nodes, relations = nodes[::-1], relations[::-1]
    upper, lower = relations
    phrase = upper in ARGUMENT | {"nmod"} and lower == "nmod" and nodes[1:] == ("n", "n")
    return wide and (phrase or (upper in CLAUSE and lower in ARGUMENT))


def paths_in(sentences, context):
    return [p for sentence in sentences for p in all_paths(sentence, 2) if in_context(p, context)]


def window_pairs(sentences, width):
    for sentence in sentences:
        tokens = [token for token in tokens_of(sentence) if token.tag != "PUNCT"]
        words = [(i, t.label) for i, t in enumerate(tokens) if t.tag in NODE and t.tag != "AUX"]
        yield from ((a, b) for i, a in words for j, b in words if 0 < abs(i - j) <= width)


def frequencies(sentences, tags):
    return Counter(t.label for sentence in sentences for t in tokens_of(sentence) if t.tag in tags)


def value(path, path_value):
    oblique = max(OBLIQUENESS.get(relation, 1) for relation in path.relations)
    top = oblique if path_value.startswith("ob") else 1
    return top / len(path.relations) if path_value.endswith("length") else top


def g_squared(cell, row, column, total):
    if cell * total <= row * column:
        return 0
    table = [[cell, row - cell], [column - cell, total - row - column + cell]]
    return chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic


def space(occurrences, frequency, dimensions, min_count):
    """G² by (word, feature), from a (word, feature, value) for each occurrence."""
    cells, rows, columns = Counter(), Counter(), Counter()
    for word, feature, amount in occurrences:
        cells[word, feature] += amount
        rows[word] += amount
        columns[feature] += amount
    words, features = (Counter(seen[side] for seen in occurrences) for side in (0, 1))
    frequency = frequency or features
    common = [feature for feature in features if features[feature] >= min_count]
    basis = set(sorted(common, key=lambda feature: (-frequency[feature], feature))[:dimensions])
    weights = {
        (word, feature): g_squared(cell, rows[word], columns[feature], rows.total())
        for (word, feature), cell in cells.items()
        if words[word] >= min_count and feature in basis
    }
    return {key: weight for key, weight in weights.items() if weight > 0}
