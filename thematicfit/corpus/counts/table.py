"""Count tables: a head, a relation, a dependent and a count on each line, in any order."""

from collections import Counter as Tally
from dataclasses import dataclass, replace
from functools import partial
from statistics import mode

import polars as pl

from thematicfit.corpus.chunks import Chunk, Counter, Counts, ReadOptions
from thematicfit.corpus.counts import spelling
from thematicfit.corpus.counts.cells import data_rows, first_lines, layout_of, sample_of
from thematicfit.corpus.counts.triples import WORD_COLUMNS, Style, count_rows
from thematicfit.errors import InputError
from thematicfit.tables.cells import COMMENT, SPACES, could_number_rows, is_number
from thematicfit.tables.fields import Fields, name_key
from thematicfit.tables.layout import Layout, Row, named_header

COLUMN_NAMES = {
    "head": "head_lemma head_word verb verb_lemma governor gov predicate pred word1 w1",
    "relation": "rel deprel dependency role link slot gramrel gr function label dep",
    "dependent": "dependent_lemma dependant dep_lemma noun noun_lemma filler argument arg child "
    "modifier dep word2 w2",
    "count": "counts frequency freq f n occurrences cnt total weight value",
    "head_pos": "head_upos",
    "dependent_pos": "dependent_upos dep_pos",
}
REQUIRED = ("head", "relation", "dependent")
FIELDS = Fields(
    {column: names.split() for column, names in COLUMN_NAMES.items()},
    [[column] for column in REQUIRED],
    "head,relation,dependent,count",
)
TOTALS_ROW = r"(?i)^\s*(grand )?(totals?|sum):?\s*$"
NAME_COLUMNS = f"A count table needs a header, or its columns listed: --columns {FIELDS.example}."


@dataclass(frozen=True)
class CountTable:
    layout: Layout
    width: int
    columns: dict[str, int]


def prepare_table(chunk: Chunk, options: ReadOptions) -> Counter:
    table = find_table(chunk)
    if table is None:
        raise InputError(chunk.source, None, "no table of counts was found", NAME_COLUMNS)
    words_alone = {column: at for column, at in table.columns.items() if "_pos" not in column}
    rows = _rows(sample_of(chunk), replace(table, columns=words_alone))
    suffixed = [side for side in WORD_COLUMNS if spelling.has_suffixes(rows[side])]
    needless = [f"{side}_pos" for side in suffixed]
    columns = {column: at for column, at in table.columns.items() if column not in needless}
    bare = tuple(s for s in WORD_COLUMNS if s not in suffixed and f"{s}_pos" not in columns)
    notes = [table.layout.describe(columns)]
    notes += ["Rows without a count were counted once."] * ("count" not in columns)
    style = Style.of(chunk, rows["count"], bare, options, *notes)
    return partial(_count, table=replace(table, columns=columns), style=style)


def find_table(chunk: Chunk) -> CountTable | None:
    """The layout of a count table, or None if this is something else."""
    layout, rows = layout_of(chunk, FIELDS, _is_bare_row)
    if layout.header or layout.listed or layout.named:
        return _named_table(layout, rows)
    for top in rows[:1]:
        found = FIELDS.find(top, {})
        if "count" in found and len(lacking := FIELDS.lacking(found)) == 1:
            cause = f"the header has no {lacking[0]} column"
            remedy = f"Add one, or name it: --columns {lacking[0]}=NAME."
            raise InputError(chunk.source, layout.first_line, cause, remedy)
    return _unnamed_table(layout, rows)


def has_header(chunk: Chunk) -> bool:
    """Between spaces it must name nothing else, since a sentence may have such words too."""
    layout = named_header(
        Layout(chunk.source, FIELDS, chunk.reading, SPACES, 1), first_lines(chunk)
    )
    if layout is None:
        return False
    return layout.separator != SPACES or len(layout.candidates) == len(layout.header)


def _is_bare_row(row: Row) -> bool:
    return sum(map(bool, row)) >= 4 and any(map(is_number, row))


def _named_table(layout: Layout, rows: list[Row]) -> CountTable:
    header = layout.header
    width = len(header) or mode([*map(len, rows)] or [0])
    layout.check(header or next((row for row in rows if len(row) == width), []))
    columns = layout.choose(layout.candidates)
    if "count" not in columns and not layout.is_settled("count"):
        for at, name in enumerate(header):
            others = [row[at] for row in rows if at < len(row) and at not in columns.values()]
            if name and any(map(is_number, others)):
                cause = f"no column is called count, so {name!r} may or may not be the count"
                remedy = f"Give --columns count={name}, or --columns count=- to count rows."
                raise InputError(layout.source, layout.header_line or None, cause, remedy)
    if not layout.is_settled("head") and name_key(header[columns["head"]]) in ("word1", "w1"):
        columns = _verb_as_head(columns, [row for row in rows if len(row) == width])
    return CountTable(layout, width, columns)


def _unnamed_table(layout: Layout, lines: list[Row]) -> CountTable | None:
    rows = [row for row in lines if len(row) == 4 and _is_bare_row(row)]
    if not 2 * len(rows) >= len(lines) > 0:
        return None
    numbers = Tally(at for row in rows for at, cell in enumerate(row) if is_number(cell))
    count = numbers.most_common(1)[0][0]
    rest = [at for at in range(4) if at != count]
    words = [at for at in rest if spelling.has_suffixes([row[at] for row in rows])]
    if len(words) != 2:
        cause = "with neither a header nor suffixes such as -v, its columns cannot be told apart"
        raise InputError(layout.source, None, cause, NAME_COLUMNS)
    (relation,) = set(rest) - set(words)
    columns = {"head": words[0], "relation": relation, "dependent": words[1], "count": count}
    columns = _verb_as_head(columns, rows)
    if count == 0:
        refuse_row_numbers(layout, rows, sorted(columns, key=columns.__getitem__))
    return CountTable(layout, 4, columns)


def refuse_row_numbers(layout: Layout, rows: list[Row], columns: list[str]) -> None:
    """Stop if the first column, which would be taken for the count, may only number the rows."""
    if could_number_rows([row[0] for row in rows]):
        others = ",".join(columns[1:])
        remedy = f"Give --columns count,{others} for the first, or --columns=-,{others}."
        raise InputError(layout.source, None, "column 1 may hold counts or row numbers", remedy)


def _verb_as_head(columns: dict[str, int], rows: list[Row]) -> dict[str, int]:
    """Where no name says which word is the head, it is the column that has more verbs."""
    words = pl.DataFrame({side: [row[columns[side]] for row in rows] for side in WORD_COLUMNS})
    heads, dependents = words.select(spelling.is_verb(pl.all().cast(pl.String)).sum()).row(0)
    if dependents > heads:
        return columns | {"head": columns["dependent"], "dependent": columns["head"]}
    return columns


def _rows(chunk: Chunk, table: CountTable) -> pl.DataFrame:
    cells = data_rows(chunk, table.layout, table.width)
    columns = {column: pl.col(str(at)) for column, at in table.columns.items()}
    if b"#" in chunk.data:
        first, last = pl.col("0"), pl.col(str(table.width - 1))
        # A whole triple that starts with a hashtag is a row, even if its last cell is empty.
        lacks_cell = pl.any_horizontal(c == "" for name, c in columns.items() if "_pos" not in name)
        is_comment = first.str.contains(COMMENT) | (first.str.starts_with("#") & lacks_cell)
        cells = cells.filter(~(is_comment & (last == "")))
    if (cells[str(table.columns["relation"])] == "").any():
        words = pl.concat_str(columns[column] for column in REQUIRED)
        cells = cells.filter(~words.str.contains(TOTALS_ROW))
    for side in WORD_COLUMNS:
        if (pos := columns.pop(f"{side}_pos", None)) is not None:
            columns[side] = columns[side] + "/" + pos.str.strip_chars()
    return cells.select("line", "excess", **({"count": pl.lit("1")} | columns))


def _count(chunk: Chunk, table: CountTable, style: Style) -> Counts:
    rows = _rows(chunk, table)
    counts = count_rows(chunk.source, rows, style)
    for relation in counts.triples["relation"].unique():
        if relation.endswith("-1"):
            inverse = rows["relation"].str.strip_chars().str.ends_with("-1")
            raise InputError(
                chunk.source,
                rows.filter(inverse)["line"][0],
                f"the relation {relation} is an inverse, and tools disagree on its direction",
                "Load a Distributional Memory tensor with --as dm; from counts, remove such rows.",
            )
    return counts
