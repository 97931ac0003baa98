"""A visitor's spreadsheet: what its columns seem to hold, and its rows with verdicts added."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from psycopg import sql
from werkzeug.exceptions import RequestEntityTooLarge

from thematicfit.errors import InputError, UsageError
from thematicfit.evaluation.files.columns import item_fields, locate
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.query import sentences
from thematicfit.query.frames import judge_frame, score_frame
from thematicfit.query.models import StoredModel
from thematicfit.store.queries import Table
from thematicfit.tables import sentence_tables, text
from thematicfit.tables.cells import SEPARATORS
from thematicfit.tables.fields import Fields
from thematicfit.tables.options import FileOptions
from thematicfit.tables.writer import distinct_names
from thematicfit.web import limits

KEPT = "-"  # a column that is only passed through
_SENTENCE = r"""\s\S*[.!?]["'”’)]?$"""  # several words, and a final stop
_ITEM = ("verb", "role", "filler")
_OF_ITEM = ["plausibility", "verdict", "reason", "status"]
_OF_SENTENCE = ["plausibility", "verdict", "reason", "verb", "role", "filler"]


class Columns(NamedTuple):
    """What each column holds: verb, role, filler, sentence or KEPT."""

    fields: tuple[str, ...]
    role: str  # of all rows, if no column holds one


class Scored(NamedTuple):
    table: Table
    n_own: int  # the visitor's columns come first
    verdicts: Counter[str | None]
    sql: str | None  # None for sentences, which SQL cannot parse


def read(path: Path, model: StoredModel, options: FileOptions) -> Sheet:
    """A table of items, or of sentences, or else one whose columns the visitor must name."""
    _check_size(path)
    fields = item_fields(model.roles, needs_verb=True)
    try:
        sheet = _within_limits(Sheet(path, fields, options))
    except InputError:
        if of_sentences := _read_sentences(path, options):
            return of_sentences
        raise
    has_items = bool(_located(sheet, model))
    # Without a header, any two columns of text would pass for verbs and nouns.
    if not (has_items and sheet.header) and (of_sentences := _read_sentences(path, options)):
        return of_sentences
    return sheet if has_items else _first_row_as_header(sheet, path, fields)


def guess(sheet: Sheet, model: StoredModel, role: str) -> Columns:
    found = _located(sheet, model) or {f: at[0] for f, at in sheet.layout.candidates.items()}
    if "filler" not in found and (named := [name for name in found if name in model.roles]):
        role = role if role in named else named[0]  # a column for each role
        found["filler"] = found[role]
    fields = {found[field]: field for field in _ITEM if field in found}
    texts = _sentence_columns(sheet)
    has_items = found.keys() >= {"verb", "filler"} and found["filler"] not in texts
    if not has_items and (texts or sheet.cells.shape[1] == 1):
        fields = {[*texts, 0][0]: "sentence"}
    return Columns(tuple(fields.get(at, KEPT) for at in range(sheet.cells.shape[1])), role)


def score(sheet: Sheet, model: StoredModel, columns: Columns) -> Scored:
    places = _places(columns.fields, sheet.cells.shape[1])
    own = sheet.header or [f"column_{at + 1}" for at in range(sheet.cells.shape[1])]
    if "sentence" in places:
        added = _of_sentences(model, sheet.column(places["sentence"]).tolist())
    else:
        items = pd.DataFrame({field: sheet.column(at) for field, at in places.items()})
        items["role"] = items.get("role", columns.role)
        added = judge_frame(model, items)[_OF_ITEM].assign(wo=score_frame(model, items)["wo"])
    names = distinct_names([*own, *added.columns])
    cells = added.astype(object).where(added.notna(), None).to_numpy().tolist()
    rows = [(*a, *b) for a, b in zip(sheet.cells.to_numpy().tolist(), cells, strict=True)]
    verdicts = Counter(row[1] for row in cells)
    query = None if "sentence" in places else _sql(model, names, places, columns.role)
    return Scored(Table([*own, *names[len(own) :]], rows), len(own), verdicts, query)


def _read_sentences(path: Path, options: FileOptions) -> Sheet | None:
    """Spaces never divide such a table's cells, and neither do the commas of a .txt file."""
    fields, separators = sentence_tables.FIELDS, "\t" if text.ending(path) == ".txt" else "\t;|,"
    try:
        sheet = _within_limits(Sheet(path, fields, options, separators))
    except InputError:
        return None
    if not (columns := _sentence_columns(sheet)):
        return None
    if re.search(_SENTENCE, sheet.column(columns[0]).iloc[0]):
        return sheet
    return _first_row_as_header(sheet, path, fields, separators)


def _sentence_columns(sheet: Sheet) -> list[int]:
    """Those that are named so, or else those in which most cells look like a sentence."""
    named = sentence_tables.FIELDS.find(sheet.header, {}).get("sentence")
    places = range(sheet.cells.shape[1])
    return named or [at for at in places if sheet.column(at).str.contains(_SENTENCE).mean() > 0.5]


def _first_row_as_header(
    sheet: Sheet, path: Path, fields: Fields, separators: Sequence[str] = SEPARATORS
) -> Sheet:
    """Unless the file has a header already, or the visitor has said where it is."""
    options = sheet.layout.options
    if sheet.header or options.header is not None:
        return sheet
    return Sheet(path, fields, replace(options, header=int(sheet.cells.index[0])), separators)


def _within_limits(sheet: Sheet) -> Sheet:
    limits.check_rows(len(sheet.cells), "The spreadsheet", limits.SPLIT_THE_FILE)
    return sheet


def _check_size(path: Path) -> None:
    """Before it is read: a small file may unpack to a huge one."""
    content = bytearray()
    for block in text.read_blocks(str(path), path):
        content += block
        if len(content) > limits.UPLOAD_BYTES:
            raise RequestEntityTooLarge
    n_bytes = n_rows = 0
    with suppress(BadZipFile), ZipFile(io.BytesIO(content)) as workbook:
        n_bytes = sum(part.file_size for part in workbook.infolist())
    with suppress(pa.ArrowException, OSError):
        parquet = pq.read_metadata(io.BytesIO(content))
        n_rows = parquet.num_rows
        n_bytes = sum(parquet.row_group(at).total_byte_size for at in range(parquet.num_row_groups))
    limits.check_rows(n_rows, "The spreadsheet", limits.SPLIT_THE_FILE)
    limits.check_unpacked(n_bytes)


def _located(sheet: Sheet, model: StoredModel) -> dict[str, int]:
    try:
        return locate(sheet, model.roles, rated=False)
    except InputError:
        return {}


def _places(fields: Sequence[str], width: int) -> dict[str, int]:
    if len(fields) != width or not {*fields} <= {*_ITEM, "sentence", KEPT}:
        raise UsageError("Say what each column holds.")
    if twice := [field for field, times in Counter(fields).items() if times > 1 and field != KEPT]:
        raise UsageError(f"Two columns are marked as the {twice[0]}. Mark one.")
    places = {field: at for at, field in enumerate(fields) if field != KEPT}
    if places.keys() - {"role"} != {"verb", "filler"} and places.keys() != {"sentence"}:
        raise UsageError("Mark a column of verbs and one of nouns, or only a column of sentences.")
    return places


def _of_sentences(model: StoredModel, texts: list[str]) -> pd.DataFrame:
    limits.check_sentences(texts)
    found = sentences.check(model, texts, whole=True).table
    return pd.DataFrame(found.rows, columns=found.columns)[_OF_SENTENCE]


def _sql(model: StoredModel, names: list[str], places: dict[str, int], role: str) -> str:
    given = {field: f"t.{sql.Identifier(names[at]).as_string()}" for field, at in places.items()}
    verb, role, filler = (given.get(field, sql.quote(role)) for field in _ITEM)
    name = sql.quote(model.name)
    return (
        f"SELECT t.*, j.{', j.'.join(_OF_ITEM)}, w.score AS wo\nFROM your_table AS t,\n"
        f"    thematicfit.judge({verb}, {role}, {filler}, model => {name}) AS j,\n"
        f"    thematicfit.fit_many(ARRAY[{verb}], ARRAY[{role}], ARRAY[{filler}], {name}) AS w;"
    )
