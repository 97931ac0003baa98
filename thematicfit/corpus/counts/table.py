"""Count tables: a head, a relation, a dependent and a count on each line, in any order."""

from collections import Counter as Tally
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import polars as pl

from thematicfit.corpus.chunks import Chunk, Counter, Counts, ReadOptions
from thematicfit.corpus.counts import spelling
from thematicfit.corpus.counts.cells import count_titles, first_lines, sample_of, split_cells
from thematicfit.corpus.counts.numbers import decimal_mark, is_number
from thematicfit.corpus.counts.rows import WORD_COLUMNS, Style, count_rows
from thematicfit.corpus.layout import SEPARATORS, SPACES, Layout, find_layout, name_key, split_line
from thematicfit.errors import InputError

COLUMN_NAMES = {
    column: names.split()
    for column, names in {
        "head": "head head_lemma head_word verb verb_lemma governor gov predicate pred word1 w1",
        "relation": "relation rel deprel dependency role link slot gramrel gr function label dep",
        "dependent": "dependent dependent_lemma dependant dep_lemma noun noun_lemma filler "
        "argument arg child modifier dep word2 w2",
        "count": "count counts frequency freq f n occurrences cnt total weight value",
        "head_pos": "head_pos head_upos",
        "dependent_pos": "dependent_pos dependent_upos dep_pos",
    }.items()
}
REQUIRED = ("head", "relation", "dependent")
TOTALS_ROW = r"(?i)^\s*(grand )?(totals?|sum):?\s*$"
NAME_COLUMNS = "Start the table with a header that names head, relation, dependent and count."


@dataclass(frozen=True)
class Table:
    separator: str
    width: int
    columns: dict[str, int]
    first_line: int  # of the data; titles and the header are above it
    header: tuple[str, ...] = ()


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
    mark = decimal_mark(rows["count"], table.separator)
    table = replace(table, columns=columns)
    return partial(_count, table=table, style=Style(bare, mark, options.verbatim))


def find_table(chunk: Chunk) -> Table | None:
    """The layout of a count table, or None if this is something else."""
    lines = first_lines(chunk)
    if layout := find_layout(chunk.source, lines, COLUMN_NAMES, REQUIRED):
        return _named_table(chunk, lines, layout)
    for missing in REQUIRED:
        if layout := find_layout(
            chunk.source, lines, COLUMN_NAMES, {*REQUIRED, "count"} - {missing}
        ):
            remedy = f"Call it one of: {', '.join(COLUMN_NAMES[missing])}."
            line = chunk.first_line + layout.header_line
            raise InputError(chunk.source, line, f"the header has no {missing} column", remedy)
    return _unnamed_table(chunk, lines)


def has_header(chunk: Chunk) -> bool:
    """Beyond doubt: a sentence, too, may have the words head, role and argument."""
    layout = find_layout(chunk.source, first_lines(chunk), COLUMN_NAMES, REQUIRED)
    if layout is None:
        return False
    return layout.separator != SPACES or len(layout.columns) == len(layout.header)


def _named_table(chunk: Chunk, lines: Sequence[str], layout: Layout) -> Table:
    rows = [split_line(line, layout.separator) for line in lines]
    body = [row for row in rows[layout.header_line + 1 :] if any(row)]
    header, columns = layout.header, layout.columns
    if body and all(len(row) == len(header) + 1 and row[0].isdigit() and row[-1] for row in body):
        # R gives its row numbers no heading.
        header, columns = ("", *header), {column: at + 1 for column, at in columns.items()}
    line = chunk.first_line + layout.header_line

    if "count" not in columns:
        for at, name in enumerate(header):
            others = [row[at] for row in body if at < len(row) and at not in columns.values()]
            if name and any(map(is_number, others)):
                remedy = f"If {name!r} is the count, call it count. If not, remove it."
                raise InputError(chunk.source, line, "no column is called count", remedy)
    else:
        # Rows above the header, as `cat` or `sort` leaves them, are data and no title.
        for at, row in enumerate(rows[: layout.header_line]):
            if len(row) == len(header) and all(row) and is_number(row[columns["count"]]):
                line = chunk.first_line + at - 1
                break
    if name_key(header[columns["head"]]) in ("word1", "w1"):
        columns = _verb_as_head(columns, [row for row in body if len(row) == len(header)])
    return Table(layout.separator, len(header), columns, line + 1, header)


def _unnamed_table(chunk: Chunk, lines: Sequence[str]) -> Table | None:
    filled = [line for line in lines if line.strip(" \t,;")]
    for separator in SEPARATORS:
        rows = [split_line(line.rstrip(separator), separator) for line in filled]
        rows = [row for row in rows if len(row) == 4 and any(map(is_number, row))]
        if 2 * len(rows) >= len(filled) > 0:
            break
    else:
        return None
    numbers = Tally(at for row in rows for at, cell in enumerate(row) if is_number(cell))
    count = numbers.most_common(1)[0][0]
    rest = [at for at in range(4) if at != count]
    words = [at for at in rest if spelling.has_suffixes([row[at] for row in rows])]
    if len(words) != 2:
        cause = "with neither a header nor suffixes such as -v, its columns cannot be told apart"
        raise InputError(chunk.source, None, cause, NAME_COLUMNS)
    (relation,) = set(rest) - set(words)
    columns = {"head": words[0], "relation": relation, "dependent": words[1], "count": count}
    first_line = chunk.first_line + count_titles(lines, separator)
    return Table(separator, 4, _verb_as_head(columns, rows), first_line)


def _verb_as_head(columns: dict[str, int], rows: list[list[str]]) -> dict[str, int]:
    """Where no name says which word is the head, it is the column that has more verbs."""
    words = pl.DataFrame({side: [row[columns[side]] for row in rows] for side in WORD_COLUMNS})
    heads, dependents = words.select(spelling.is_verb(pl.all().cast(pl.String)).sum()).row(0)
    if dependents > heads:
        return columns | {"head": columns["dependent"], "dependent": columns["head"]}
    return columns


def _rows(chunk: Chunk, table: Table) -> pl.DataFrame:
    cells = split_cells(chunk, table.separator, table.width)
    columns = {column: pl.col(str(at)) for column, at in table.columns.items()}
    if chunk.first_line < table.first_line:
        cells = cells.filter(pl.col("line") >= table.first_line)
    if b"#" in chunk.data:
        is_comment = pl.col("0").str.starts_with("#") & (pl.col(str(table.width - 1)) == "")
        cells = cells.filter(~is_comment)
    if (cells[str(table.columns["relation"])] == "").any():
        words = pl.concat_str(columns[column] for column in REQUIRED)
        cells = cells.filter(~words.str.contains(TOTALS_ROW))
    if table.header:  # which `cat` repeats
        same = [columns[column] == table.header[at] for column, at in table.columns.items()]
        cells = cells.filter(~pl.all_horizontal(same))
    for side in WORD_COLUMNS:
        if (pos := columns.pop(f"{side}_pos", None)) is not None:
            columns[side] = columns[side] + "-" + pos.str.strip_chars()
    return cells.select("line", "excess", **({"count": pl.lit("1")} | columns))


def _count(chunk: Chunk, table: Table, style: Style) -> Counts:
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
    if "count" not in table.columns:
        return replace(counts, notes=(*counts.notes, "Rows without a count were counted once."))
    return counts
