"""The forms in which people type a model's words, and the lemma that each stands for."""

from itertools import chain

import polars as pl

# Parser errors make lemmas of forms such as "met". Such a form goes to the lemma it inflects
# where that one is this many times as frequent.
OUTWEIGHS = 5

_UPOS = {"n": "NOUN", "v": "VERB", "j": "ADJ", "r": "ADV"}
_PRONOUNS = """
    i me myself you yourself yourselves he him himself she her hers herself it itself we us ours
    ourselves they them theirs themselves oneself my your yours his its our their this that these
    those who whom what which someone somebody something anyone anybody anything everyone everybody
    everything nobody nothing thou thee
"""
# Forms that parsers reduce to these lemmas, but that the lemmatiser's dictionary lacks.
_UNLISTED = {("person", "n"): {"people"}, ("lie", "v"): {"lain"}}


def form_table(words: pl.DataFrame, language: str) -> pl.DataFrame:
    """form, pos, word and status, for words with an id, a lemma, a pos and a frequency."""
    own = words.select("pos", "frequency", form="lemma", word="id")
    if language != "en":
        return own.select("form", "pos", "word", status=pl.lit("ok")).sort("form", "pos")

    # A form of two lemmas, such as "leaves", goes to a dictionary word first, then by frequency.
    inflected = (
        _inflections(words)
        .join(own.drop("form"), on="word")
        .sort("listed", "frequency", "word", descending=[True, True, False])
        .group_by("form", "pos")
        .agg(
            base=pl.first("word"),
            base_frequency=pl.first("frequency"),
            contested=pl.col("listed").sum() > 1,
        )
    )
    is_lemma = pl.col("word").is_not_null()
    to_base = ~is_lemma | (pl.col("base_frequency") >= OUTWEIGHS * pl.col("frequency"))
    ambiguous = to_base & (is_lemma | pl.col("contested"))
    forms = own.join(inflected, on=["form", "pos"], how="full", coalesce=True).select(
        "form",
        "pos",
        word=pl.when(to_base).then("base").otherwise("word"),
        status=pl.when(ambiguous).then(pl.lit("ambiguous")).otherwise(pl.lit("ok")),
    )
    pronouns = pl.DataFrame({"form": _PRONOUNS.split(), "pos": "n", "status": "pronoun"})
    both = pl.concat([forms, pronouns], how="diagonal")
    return both.unique(["form", "pos"], keep="last").sort("form", "pos")


def _inflections(words: pl.DataFrame) -> pl.DataFrame:
    """Each word's other forms, and whether they are listed in the dictionary or made by rule."""
    # Imported late: it brings in spaCy, where that is installed.
    from lemminflect import getAllInflections, getAllInflectionsOOV

    rows: list[tuple[int, str, bool]] = []
    for word, lemma, pos in words.select("id", "lemma", "pos").iter_rows():
        forms = set(chain(*getAllInflections(lemma, _UPOS[pos]).values())) - {lemma}
        listed = bool(forms)
        if not listed and pos in "nv" and len(lemma) > 2:
            forms = set(chain(*getAllInflectionsOOV(lemma, _UPOS[pos]).values())) - {lemma}
        rows += [(word, form, listed) for form in forms | _UNLISTED.get((lemma, pos), set())]
    schema = {"word": words["id"].dtype, "form": pl.String(), "listed": pl.Boolean()}
    return pl.DataFrame(rows, schema=schema, orient="row")
