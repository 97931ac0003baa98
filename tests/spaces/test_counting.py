"""The path and window counters, against the paper's example and against plain loops."""

import pickle
from collections import Counter

import pytest

from tests.corpus.trees.notation import FORMATS, conll, count, ngrams, summed, triples
from tests.spaces import plain
from thematicfit.corpus.chunks import Chunk, ReadOptions
from thematicfit.corpus.trees import paths
from thematicfit.corpus.trees.path_patterns import CONTEXTS, is_covered, matching
from thematicfit.errors import InputError

MAXIMUM = CONTEXTS["maximum"]


def listed(found):
    return Counter(f"{path.start} {path.name} {path.end}" for path in found)


@pytest.mark.parametrize(
    ("patterns", "word", "context"),
    [
        (CONTEXTS["minimum"], "apple-n", ["carry-v", "sweet-j"]),
        (CONTEXTS["wide"], "apple-n", ["carry-v", "lorry-n", "might-v", "sweet-j"]),
        (("*-nsubj|obj-*",), "lorry-n", ["carry-v"]),
    ],
)
def test_the_papers_example(patterns, word, context):
    found = count(conll(plain.LORRY), paths=patterns).triples.rows()
    assert sorted(end for start, _, end, _ in found if start == word) == context


def test_np_reaches_through_a_compound_at_either_end():
    text = conll("sell/VERB/0/root apple/NOUN/3/compound pie/NOUN/1/obj")
    added = triples(text, paths=CONTEXTS["np"]) - triples(text, paths=CONTEXTS["minimum"])
    assert added == {
        "sell-v v>obj>n>compound>n apple-n": 1,
        "apple-n n<compound<n<obj<v sell-v": 1,
    }


@pytest.mark.parametrize(("seed", "context"), list(enumerate(CONTEXTS)))
def test_paths_of_random_trees(seed, context):
    sentences = list(plain.random_sentences(seed, 1500))
    expected = plain.paths_in(sentences, context)
    counts = count(conll(*sentences), paths=CONTEXTS[context])
    assert len(expected) > 5000
    assert summed(counts) == listed(expected)
    assert dict(counts.tokens.rows()) == plain.frequencies(sentences, plain.NODE)

    every = {path.name for path in plain.paths_in(sentences, "maximum")}
    assert matching(every, CONTEXTS[context]) == {path.name for path in expected}


def test_long_patterns_visit_no_word_twice():
    sentences = list(plain.random_sentences(9, 500))
    expected = [
        path
        for sentence in sentences
        for path in plain.all_paths(sentence, 4)
        if len(path.relations) > 2
        and "aux" not in path.nodes
        and {*path.relations} <= plain.CONTENT
    ]
    assert len(expected) > 1000
    assert triples(conll(*sentences), paths=("*-*-*-*-*-*-*", "*" + "-*-*" * 4)) == listed(expected)


@pytest.mark.parametrize("width", [1, 3, 10])
def test_windows_of_random_sentences(width):
    sentences = list(plain.random_sentences(width, 500))
    expected = Counter(f"{a} context {b}" for a, b in plain.window_pairs(sentences, width))
    assert triples(conll(*sentences), window=width) == expected


@pytest.mark.parametrize("options", [{"paths": MAXIMUM}, {"window": 5}])
@pytest.mark.parametrize("text", ["", conll("oh/INTJ/0/root"), conll("pie/NOUN/0/root")])
def test_text_with_nothing_to_count(text, options):
    first = Chunk("sample", 1, conll(plain.LORRY).encode())
    counter = pickle.loads(pickle.dumps(FORMATS["conllu"].prepare(first, ReadOptions(**options))))
    assert counter(Chunk("sample", 9, text.encode() + b"\n")).triples.is_empty()


def test_a_fragments_count_goes_to_its_paths():
    text = ngrams("carry/VB/0/ROOT apple/NN/1/dobj", total=7)
    assert triples(text, "ngrams", paths=MAXIMUM) == {
        "carry-v v>obj>n apple-n": 7,
        "apple-n n<obj<v carry-v": 7,
    }


def test_a_tree_with_too_many_paths_is_refused(monkeypatch):
    monkeypatch.setattr(paths, "MAX_PATHS", 1000)
    with pytest.raises(InputError, match=r"sample, line 8: .*over 1,000 paths.*dependents"):
        count(conll(plain.LORRY, "eat/VERB/0/root" + " pie/NOUN/1/obj" * 40), paths=MAXIMUM)


@pytest.mark.parametrize(
    ("pattern", "covered"),
    [
        ("n<obj<v>nsubj>n", True),
        ("n<obj<v>nsubj|xcomp>*", True),  # by two patterns together
        ("n-amod-j", True),
        ("n<obj<v>nsubj|advmod>*", False),
        ("v>aux>aux", False),
        ("j<amod<n<obj<v>nsubj>n", False),
    ],
)
def test_which_patterns_the_maximum_covers(pattern, covered):
    assert is_covered(pattern, MAXIMUM) == covered
