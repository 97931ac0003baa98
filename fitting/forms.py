"""python -m fitting.forms

Lists the inflections of the packaged words, which would otherwise add seconds to every build.
Run it after fitting.vectors.
"""

import polars as pl

from thematicfit.model.forms import form_table
from thematicfit.model.norms.lists import packaged_lists
from thematicfit.model.norms.vectors import FORMS_FILE, packaged_vectors

# In choosing between two readings of a form, being listed once counts as this many occurrences.
# So `pliers` stays itself, although the counts have only `plier`.
_A_LISTING = 1000
_ENDINGS = {"ise": "ize", "yse": "yze", "our": "or", "tre": "ter"}


def packaged_forms() -> pl.DataFrame:
    """A compound inflects as its last word does, and a phrasal verb as its first."""
    lemma, head, is_noun = pl.col("lemma"), pl.col("head"), pl.col("pos") == "n"
    listings = packaged_lists().listed["filler"].value_counts()
    times_listed = lemma.replace_strict(listings["filler"], listings["count"], default=0) * is_noun
    words = packaged_vectors().words.with_columns(
        pl.col("frequency") + _A_LISTING * times_listed,
        id=pl.int_range(pl.len()),
        head=pl.when(is_noun)
        .then(lemma.str.extract("[^_]*$", 0))
        .otherwise(lemma.str.extract("^[^_]*", 0)),
    )
    singles = form_table(words.filter(lemma == head), "en")
    of_heads = singles.join(words.select("head", word="id"), on="word").select(
        "form", "pos", "head"
    )
    singles = singles.with_columns(pl.col("word").replace(_american_verbs(words)))
    joined = words.filter(lemma != head).with_columns(word="id", status=pl.lit("ok"))
    inflected = joined.join(of_heads, on=["head", "pos"]).with_columns(
        form=pl.when(is_noun)
        .then(lemma.str.strip_suffix(head) + pl.col("form"))
        .otherwise(pl.col("form") + lemma.str.strip_prefix(head))
    )
    tables = (singles, joined.with_columns(form=lemma), inflected.sort("word"))
    return (
        pl.concat(
            t.select("form", "pos", "status", packaged=pl.col("word").cast(pl.UInt32))
            for t in tables
        )
        .unique(["form", "pos"], keep="first")
        .sort("form", "pos")
    )


def _american_verbs(words: pl.DataFrame) -> dict[int, int]:
    """The norms spell as Americans do. A British verb is read as its twin, which has the lists."""
    ids = dict(words.filter(pl.col("pos") == "v").select("lemma", "id").iter_rows())
    with_lists = set(packaged_lists().slots["verb"])
    twins = {}
    for verb in ids.keys() - with_lists - {"prise"}:  # to prise is not to prize
        for british, american in _ENDINGS.items():
            twin = verb.removesuffix(british) + american
            if verb.endswith(british) and twin in with_lists:
                twins[ids[verb]] = ids[twin]
    return twins


if __name__ == "__main__":
    packaged_forms().write_parquet(FORMS_FILE, compression_level=19)
