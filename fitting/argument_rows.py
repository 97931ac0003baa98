"""python -m fitting.argument_rows DATA --model demo

Prints how many real arguments `judge` rates and flags, and how many absurd rows it flags. Its
rules and weights were chosen on the treebanks' training sets, which --training reports on.
"""

import csv
import lzma
from collections.abc import Sequence
from pathlib import Path

import click
import pandas as pd
import polars as pl

import thematicfit
from fitting.absurd_rows import absurd_rows
from fitting.data import data_argument, treebank_files
from thematicfit.corpus.chunks import Chunk, ReadOptions
from thematicfit.corpus.trees.arguments import find_arguments
from thematicfit.corpus.trees.arguments.table import argument_table
from thematicfit.corpus.trees.formats import TREE_FORMATS, TreeCounter
from thematicfit.corpus.trees.universal import to_trees

_ROLES = {"sbj": "agent", "obj": "patient", "iobj": "recipient"}
_HEAD_POS = {"noun": "NOUN", "name": "PROPN", "pronoun": "PRON", "number": "NUM"}
_FREQUENT = 30  # rows of one role


@click.command()
@data_argument
@click.option("--model", default="demo")
@click.option("--training", is_flag=True)
def main(data: Path, model: str, training: bool) -> None:
    rows = treebank_rows(data, ["train"]) if training else held_out_rows(data)
    with thematicfit.connect() as store:
        real, absurd = (store.model(model).judge_many(frame) for frame in (rows, absurd_rows()))
    for table in (shares(real, "head_pos"), shares(real, "role"), shares(absurd, "form")):
        click.echo(table.round(3).to_string())


def shares(judged: pd.DataFrame, by: str) -> pd.DataFrame:
    """For all rows and each frequent group: the share rated, and of those the share under 2.5."""
    judged = judged[judged["status"] != "pronoun"]
    both = pd.concat([judged.assign(**{by: "all"}), judged])
    rated = both["plausibility"].notna()
    both = both.assign(rated=rated, low=both["plausibility"].lt(2.5).astype(float).where(rated))
    table = both.groupby(by).agg(
        rows=("rated", "size"), rated=("rated", "mean"), low=("low", "mean")
    )
    return table[table["rows"] >= _FREQUENT].sort_values("rows", ascending=False)


def held_out_rows(data: Path) -> pd.DataFrame:
    file = data / "corpus" / "argument-rows.tsv"
    return pd.read_csv(file, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


def treebank_rows(data: Path, parts: Sequence[str]) -> pd.DataFrame:
    """verb, role, filler, head_pos and event of the stated arguments in EWT's and GUM's sets."""
    return pl.concat(map(_rows, treebank_files(data, parts))).to_pandas()


def _rows(file: Path) -> pl.DataFrame:
    chunk = Chunk(file.name, 1, lzma.decompress(file.read_bytes()))
    conllu = next(format for format in TREE_FORMATS if format.name == "conllu")
    reader = conllu.prepare(chunk, ReadOptions())
    assert isinstance(reader, TreeCounter)
    trees = to_trees(reader.read(chunk).tokens, reader.scheme, reader.options)[0]
    forms = trees.tokens.group_by(pl.Series("sentence", trees.sentence)).agg(forms="form")
    words, start = pl.col("forms").list, pl.col("start").cast(pl.Int64)
    phrase = words.slice(start - 1, pl.col("end") - start + 1).list.join(" ")
    arguments = argument_table(trees, find_arguments(trees)).filter(pl.col("origin") == "stated")
    return arguments.join(forms, on="sentence", maintain_order="left").select(
        verb=pl.concat_str(
            words.get(pl.col("verb_position") - 1), "particle", separator=" ", ignore_nulls=True
        ),
        role=pl.col("relation").replace(_ROLES),
        # Treebanks split these off, and people do not.
        filler=phrase.str.replace_all(r" (['’]s?\b|[,%])", "$1").str.replace_all(" - ", "-"),
        head_pos=pl.col("word_class").replace(_HEAD_POS),
        event=pl.format("{}:{}:{}", pl.lit(file.name), "sentence", "verb_position"),
    )


if __name__ == "__main__":
    main()
