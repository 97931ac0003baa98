"""A short way to write sentences in tests, and to count them.

A token is `form[=lemma]/tag/head/label[/features]`; a tag may be `UPOS+XPOS`.
"""

from collections import Counter

from thematicfit.corpus.chunks import Chunk, ReadOptions
from thematicfit.corpus.trees.formats import TREE_FORMATS

FORMATS = {format.name: format for format in TREE_FORMATS}


def _tokens(sentence):
    for number, token in enumerate(sentence.split(), 1):
        word, tag, head, label, *features = token.split("/")
        form, _, lemma = word.partition("=")
        yield str(number), form, lemma or form, tag, head, label, "".join(features) or "_"


def conll(*sentences):
    lines = []
    for sentence in sentences:
        for number, form, lemma, tag, head, label, features in _tokens(sentence):
            coarse, _, fine = tag.partition("+")
            lines.append(
                [number, form, lemma, coarse, fine or "_", features, head, label, "_", "_"]
            )
        lines.append([])
    return "".join("\t".join(line) + "\n" for line in lines)


def vertical(*sentences, suffix=""):
    text = '<text id="a?b=1&c=2">\n'
    for sentence in sentences:
        text += "<s>\n"
        for number, form, lemma, tag, head, label, _ in _tokens(sentence):
            text += "\t".join([form, lemma + suffix, tag, number, head, label]) + "\n"
        text += "</s>\n"
    return text + "</text>\n"


def ngrams(*sentences, total=1):
    text = ""
    for sentence in sentences:
        words = (f"{t[1].lower()}/{t[3]}/{t[5]}/{t[4]}" for t in _tokens(sentence))
        text += f"word\t{' '.join(words)}\t{total}\t1999,{total}\n"
    return text


def count(text, format="conllu", first_line=1, **options):
    chunk = Chunk("sample", first_line, text.encode())
    return FORMATS[format].prepare(chunk, ReadOptions(**options))(chunk)


def summed(counts):
    totals = Counter()
    for head, relation, dependent, n in counts.triples.iter_rows():
        totals[f"{head} {relation} {dependent}"] += n
    return totals


def triples(text, format="conllu", **options):
    counts = count(text, format, **options)
    assert counts.bad == ()
    return summed(counts)


def expect(listing):
    return Counter(triple.strip() for triple in listing.split(",") if triple.strip())
