"""The words that get a vector, and what counts, norms and a text encoder say about each."""

from pathlib import Path

import numpy as np
import polars as pl
from lemminflect import getAllLemmas
from scipy.sparse import csr_array

from fitting.vectors.algebra import centred, sparse_svd
from thematicfit.model.blocks import Array
from thematicfit.model.norms.lists import KINDS, Lists
from thematicfit.roles import ROLE_RELATIONS

ENCODER = "sentence-transformers/all-mpnet-base-v2"
ROLES = list(ROLE_RELATIONS)
# How often a word that the norms lack must occur, if the dictionary has it and if not.
_FEWEST = {"n": (3, 40), "v": (10, np.inf)}
# The counts have no compounds or phrasal verbs. Each is taken to be this much rarer than its head.
_RARER = {"n": 20, "v": 10}
_FEWEST_CONTEXT = 20


def choose_words(lists: Lists, frequencies: dict[str, int], pos: str) -> pl.DataFrame:
    """lemma, pos, frequency, and `counted_as`: the label under which the counts have the word."""
    tag = "NOUN" if pos == "n" else "VERB"
    if pos == "n":
        lemmas = {*lists.nouns["noun"], *lists.listed["filler"]}
    else:
        lemmas = {*lists.slots["verb"], *lists.uses["verb"]}
    in_dictionary, otherwise = _FEWEST[pos]
    for label, count in frequencies.items():
        if label.endswith(f"-{pos}") and count >= in_dictionary:
            lemma = label[:-2]
            if count >= otherwise or lemma in getAllLemmas(lemma, tag).get(tag, ()):
                lemmas.add(lemma)

    rows = []
    for lemma in sorted(lemmas):
        head = lemma.split("_")[-1 if pos == "n" else 0]
        label = f"{head}-{pos}"
        if label not in frequencies:  # the parser made plier of pliers
            label = f"{head.removesuffix('s')}-{pos}"
        frequency = frequencies.get(label, 0) / (1 if head == lemma else _RARER[pos])
        rows.append((lemma, pos, frequency, label))
    return pl.DataFrame(rows, ["lemma", "pos", "frequency", "counted_as"], orient="row")


def embeddings(texts: list[str], cache: Path) -> Array:
    """The encoder's vectors. Those that the file `cache` lacks are added to it."""
    known = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["texts"].tolist(), saved["vectors"], strict=True))
    if new := sorted(set(texts) - known.keys()):
        from sentence_transformers import SentenceTransformer

        known |= zip(new, SentenceTransformer(ENCODER).encode(new, batch_size=256), strict=True)
        np.savez(cache, texts=list(known), vectors=list(known.values()))
    return centred(np.array([known[text] for text in texts]))


def context_vectors(triples: pl.DataFrame, labels: pl.Series) -> Array:
    """An SVD of each label's PPMI with its contexts, in every relation and both directions."""
    distinct, count = labels.unique().sort(), pl.col("count").cast(pl.Float64)
    ends = [("dependent", "<", "head"), ("head", ">", "dependent")]
    cells = pl.concat(
        triples.select(count, word=word, context=pl.col("relation") + direction + pl.col(other))
        for word, direction, other in ends
    )
    of_context = count.sum().over("context")
    cells = cells.select(
        "context",
        row=positions(pl.col("word"), distinct),
        ppmi=(count * count.sum() / count.sum().over("word") / of_context).log(),
        total=of_context,
    ).filter(pl.col("row") >= 0, pl.col("ppmi") > 0, pl.col("total") >= _FEWEST_CONTEXT)
    columns = cells["context"].rank("dense").to_numpy() - 1
    shape = (len(distinct), columns.max() + 1)
    matrix = csr_array((cells["ppmi"].to_numpy(), (cells["row"].to_numpy(), columns)), shape=shape)
    return centred(
        sparse_svd(matrix, 256)[pl.select(positions(pl.lit(labels), distinct)).to_series()]
    )


def by_slot(rows: pl.DataFrame, verbs: pl.Series, nouns: pl.Series) -> csr_array:
    """Slots by nouns, from verb, role, filler and value. A verb has a slot for each of ROLES."""
    cells = (
        rows.group_by(
            v=positions(pl.col("verb"), verbs),
            r=positions(pl.col("role"), pl.Series(ROLES)),
            n=positions(pl.col("filler"), nouns),
        )
        .agg(pl.max("value").cast(pl.Float32))
        .filter(pl.col("v") >= 0, pl.col("n") >= 0)
    )
    verb, role, noun, value = (column.to_numpy() for column in cells)
    shape = (len(verbs) * len(ROLES), len(nouns))
    return csr_array((value, (verb * len(ROLES) + role, noun)), shape=shape)


def slot_counts(triples: pl.DataFrame) -> pl.DataFrame:
    """verb, role, filler, and the count as `value`."""
    roles = pl.DataFrame({"role": ROLES, "relation": [list(r) for r in ROLE_RELATIONS.values()]})
    return (
        triples.filter(pl.col("head").str.ends_with("-v"))
        .join(roles.explode("relation"), on="relation")
        .group_by("role", verb=pl.col("head").str.head(-2), filler=pl.col("dependent").str.head(-2))
        .agg(value=pl.sum("count"))
    )


def kind_weights(kinds: pl.Series, by_order: list[float]) -> Array:
    """A column for each of KINDS."""
    weights = np.zeros((len(kinds), len(KINDS)), np.float32)
    for row, names in enumerate(kinds.to_list()):
        for name, weight in zip(names or (), by_order, strict=False):
            weights[row, KINDS.index(name)] = weight
    return weights


def positions(values: pl.Expr, among: pl.Series) -> pl.Expr:
    """-1 for a value that is not among them."""
    return values.replace_strict(among, pl.int_range(len(among), eager=True), default=-1)
