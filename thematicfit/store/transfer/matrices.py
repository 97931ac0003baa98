"""A model's weights or a corpus's counts as a labelled sparse matrix, for SciPy and DISSECT."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

import numpy as np
import polars as pl
from scipy.sparse import csr_array, get_index_dtype, save_npz
from sqlalchemy import Connection, text

from thematicfit.corpus.labels import LABEL
from thematicfit.errors import ThematicFitError
from thematicfit.progress import progress
from thematicfit.store import bulk
from thematicfit.store.catalogue import STORE, Entry
from thematicfit.store.transfer.counts import as_written

DISSECT_SUFFIXES = (".sm", ".rows", ".cols")

_CELLS_A_BATCH = 1_000_000


class Matrix(NamedTuple):
    values: csr_array
    rows: list[str]  # words, such as apple-n
    columns: list[str]  # features, such as obj-1:eat-v


def of_model(connection: Connection, model: Entry, setting: str) -> Matrix:
    """Every word that has a vector, by every feature. Features outside the setting are 0."""
    query = text(f"SELECT {STORE}.setting_id(:model, :setting)")
    setting_id = connection.scalar(query, {"model": model.id, "setting": setting})
    words = bulk.read_whole(connection, "words", model_id=model.id)
    features = bulk.read_whole(connection, "features", model_id=model.id)["label"]
    blocks = bulk.read_whole(connection, "word_features", model_id=model.id, setting=setting_id)
    shape = (words.height, len(features))
    values = _sparse(blocks["word"], blocks["features"], blocks["weights"], shape)
    words = words.filter(pl.col("norm").is_not_null())
    labels = words.select(LABEL).to_series().to_list()
    return Matrix(values[words["id"].to_numpy()].sorted_indices(), labels, features.to_list())


def of_corpus(connection: Connection, corpus: Entry) -> Matrix:
    """Each triple once: in its dependent's row, and in the column of its relation and head."""
    words = bulk.read_whole(connection, "corpus_words", corpus_id=corpus.id)
    labels = words.select(LABEL).to_series()
    relations = bulk.read_whole(connection, "corpus_relations", corpus_id=corpus.id)["label"]
    slots = bulk.read_whole(connection, "triples", corpus_id=corpus.id)
    columns = relations.gather(slots["relation"]) + "-1:" + labels.gather(slots["head"])
    positions = pl.int_range(slots.height, eager=True)
    shape = (slots.height, words.height)
    values = _sparse(positions, slots["dependents"], slots["counts"], shape).T.tocsr()
    filled = np.flatnonzero(np.diff(values.indptr))
    return Matrix(values[filled], labels.gather(filled).to_list(), columns.to_list())


def write_scipy(matrix: Matrix, path: Path) -> None:
    with path.open("wb") as file:
        save_npz(file, matrix.values, compressed=False)
    with ZipFile(path, "a") as members:
        for name, labels in (("rows", matrix.rows), ("columns", matrix.columns)):
            with members.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, np.array(labels, str), allow_pickle=False)


def write_dissect(matrix: Matrix, cells_path: Path, rows_path: Path, columns_path: Path) -> None:
    rows, columns = _without_spaces(matrix.rows), _without_spaces(matrix.columns)
    for labels, path in ((rows, rows_path), (columns, columns_path)):
        labels.to_frame().write_csv(path, include_header=False, quote_style="never")
    values = matrix.values
    with cells_path.open("wb") as file, progress("Exporting", values.nnz) as advance:
        for start in range(0, values.nnz, _CELLS_A_BATCH):
            at = np.arange(start, min(start + _CELLS_A_BATCH, values.nnz))
            cells = {
                "row": rows.gather(np.searchsorted(values.indptr, at, "right") - 1),
                "column": columns.gather(values.indices[at]),
                "value": as_written(pl.Series(values.data[at])),
            }
            pl.DataFrame(cells).write_csv(
                file, include_header=False, separator=" ", quote_style="never"
            )
            advance(len(at))


def _sparse(
    rows: pl.Series, columns: pl.Series, values: pl.Series, shape: tuple[int, int]
) -> csr_array:
    """From lists of columns and of values, which are in the order of their rows."""
    sizes = np.bincount(rows.to_numpy(), columns.list.len().to_numpy(), minlength=shape[0])
    starts = np.append(0, np.cumsum(sizes))
    starts = starts.astype(get_index_dtype(maxval=starts[-1]))
    return csr_array((values.explode().to_numpy(), columns.explode().to_numpy(), starts), shape)


def _without_spaces(labels: Iterable[str]) -> pl.Series:
    """DISSECT splits its lines at any white space."""
    joined = pl.Series(labels, dtype=pl.String).str.replace_all(r"[\s\x1c-\x1f]", "_")
    if len(twins := joined.filter(joined.is_duplicated())):
        raise ThematicFitError(
            f"DISSECT allows no space in a label, and two labels would become {twins[0]!r}. "
            "Export to a .npz file instead."
        )
    return joined
