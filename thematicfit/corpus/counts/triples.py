"""The last step of every counts reader: rows of text become triples, or errors."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from thematicfit.corpus.chunks import MAX_ERRORS, Chunk, Counts, ReadOptions
from thematicfit.corpus.counts import spelling
from thematicfit.corpus.labels import MAX_WORD_LENGTH, respell
from thematicfit.errors import InputError
from thematicfit.tables.numbers import AMBIGUOUS, decimal_mark, explain_unread, parse_numbers

MAX_COUNT = 1e15  # whole numbers up to here are exact, and sums stay finite
WORD_COLUMNS = ("head", "dependent")


@dataclass(frozen=True)
class Style:
    """How one file writes its words and numbers."""

    bare: tuple[str, ...]  # the word columns that have no part of speech
    verbatim: tuple[str, ...]  # the relations not to respell
    decimal_mark: str | None  # None leaves it to each chunk's own numbers
    typed: bool = False  # the file stored numbers as such
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, first: Chunk, counts: pl.Series, bare: Iterable[str], options: ReadOptions, *notes: str
    ) -> "Style":
        mark = first.reading.decimal or decimal_mark(counts, first.typed)
        return cls(tuple(bare), options.verbatim, mark, first.typed, notes)


def count_rows(source: str, rows: pl.DataFrame, style: Style) -> Counts:
    """Read the strings `head`, `relation`, `dependent` and `count`, beside `line` and `excess`."""
    written = respell(rows["relation"], spelling.unguarded(pl.first()))
    relation = respell(written, spelling.relation_name(pl.first(), style.verbatim))
    triples = pl.DataFrame(
        {
            "head": _labels(rows, "head", relation, style),
            "relation": relation,
            "dependent": _labels(rows, "dependent", relation, style),
            "count": _numbers(source, rows, style),
            "line": rows["line"],
        }
    )
    is_sound = pl.all_horizontal(pl.all().is_not_null(), pl.col("count").is_between(0, MAX_COUNT))
    sound = triples.select(is_sound).to_series() & ~rows["excess"]
    unsound = (~sound).arg_true()
    tagged = [pl.col(side) for side in WORD_COLUMNS if side not in style.bare]
    other_class = pl.any_horizontal(False, *(w.str.contains(spelling.OTHER_CLASS) for w in tagged))
    broken = unsound.filter(rows[unsound].select(pl.col("excess") | ~other_class).to_series())
    errors = [
        InputError(source, rows["line"][at], *_explain(rows.row(at, named=True), triples[at]))
        for at in broken.head(MAX_ERRORS)
    ]
    kept = triples.filter(sound & (triples["count"] > 0))

    names = {name.strip().lower() for name in written.unique()} - set(style.verbatim)
    notes = [*style.notes] + [
        f"The relation {name} was read as {ours}."
        for name, ours in spelling.RELATION_NAMES.items()
        if name in names
    ]
    if style.bare:
        notes.append("Words without a part of speech were given the one their relation implies.")
    return Counts(
        kept,
        n_bad=len(broken),
        bad=tuple(errors),
        left_out={
            "rows whose count is 0": rows.height - kept.height - len(unsound),
            "rows with a word of another class, such as a pronoun": len(unsound) - len(broken),
        },
        notes=tuple(notes),
    )


def _numbers(source: str, rows: pl.DataFrame, style: Style) -> pl.Series:
    cells = rows["count"]
    numbers = parse_numbers(cells, style.decimal_mark)
    if style.decimal_mark or not numbers.has_nulls():
        return numbers
    if mark := decimal_mark(cells, style.typed):
        return parse_numbers(cells, mark)
    # Not a broken row for --skip-bad to leave out: that would lose exactly the largest counts.
    for at in cells.str.strip_chars().str.contains(AMBIGUOUS).arg_true():
        raise InputError(source, rows["line"][at], *explain_unread("count", cells[at].strip()))
    return numbers


def _labels(rows: pl.DataFrame, column: str, relation: pl.Series, style: Style) -> pl.Series:
    words = rows[column]
    if column in style.bare:
        suffixed = spelling.with_suffix(pl.col(column), pl.lit(relation), column == "dependent")
        words = rows.select(suffixed).to_series()
    return respell(words, spelling.label(spelling.unguarded(pl.first(), "-[nvjr]")))


def _explain(row: Mapping[str, Any], parsed: pl.DataFrame) -> tuple[str, str]:
    """The cause and the remedy for one broken row."""
    if row["excess"]:
        return "the line has too many cells", "Quote a cell that holds the separator."
    cells = {column: row[column].strip() for column in ("head", "relation", "dependent", "count")}
    for column, cell in cells.items():
        if not cell and any(other.startswith('"') for other in cells.values()):
            return "a quoted cell is not closed on its line", "Remove the line break from it."
        if not cell:
            return f"the {column} is missing", "Fill it in, or remove the line."
    count, cell = parsed["count"].item(), cells["count"]
    if count is None or count != count:
        return explain_unread("count", cell)
    if not 0 <= count <= MAX_COUNT:
        fault = "negative" if count < 0 else "too large"
        return f"the count {cell[:40]!r} is {fault}", f"Give a number from 0 to {MAX_COUNT:.0e}."
    column = next(column.name for column in parsed if column.has_nulls())
    cell = cells[column]
    if len(cell) > MAX_WORD_LENGTH:
        return f"the {column} is longer than {MAX_WORD_LENGTH} characters", "Remove the line."
    if "\x00" in cell or "\t" in cell:
        return f"the {column} {cell!r} holds a NUL byte or a tab", "Remove that."
    return (
        f"the {column} {cell!r} lacks a part of speech that we know, unlike the other words",
        "End it in -n, -v, -j or -r.",
    )
