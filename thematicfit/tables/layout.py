"""From a table's first lines: what separates its cells, where it starts, which column is which."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_low

from thematicfit.errors import InputError
from thematicfit.tables.cells import (
    COMMENT,
    FRAMING,
    MISSING,
    SEPARATORS,
    SPACES,
    holds_numbers,
    is_number,
    split_line,
)
from thematicfit.tables.fields import NO_COLUMN, Fields, name_key
from thematicfit.tables.options import FileOptions

MAX_TITLE_LINES = 100
SAMPLE_LINES = 300

Row = list[str]
NumberedRows = Iterator[tuple[int, Row]]  # each with its line


@dataclass(frozen=True)
class Layout:
    source: str
    fields: Fields
    options: FileOptions
    separator: str
    first_line: int  # any lines above it are titles
    n_titles: int = 0  # those of them that hold something
    header_line: int | None = None
    header: tuple[str, ...] = ()

    @cached_property
    def listed(self) -> dict[str, int]:
        """The positions that `--columns` gives."""
        return self.fields.parse(self.options)[0]

    @cached_property
    def named(self) -> dict[str, str]:
        """The names that `--columns` gives."""
        return self.fields.parse(self.options)[1]

    @cached_property
    def candidates(self) -> dict[str, list[int]]:
        """For each field that the table has, the columns that could hold it."""
        listed = {field: [at] for field, at in self.listed.items()}
        return listed or self.fields.find(self.header, self.named)

    def is_settled(self, field: str) -> bool:
        """Whether `--columns` says where the field is, or that it is absent."""
        return bool(self.listed) or field in self.named

    def check(self, top_row: Sequence[str]) -> None:
        """Stop unless the table has the columns that it needs, and those that `--columns` gives."""
        absent = [n for f, n in self.named.items() if f not in self.candidates]
        if max(self.listed.values(), default=-1) >= len(top_row):
            cause = f"it has only {len(top_row)} columns, fewer than --columns lists"
        elif lacking := self.fields.lacking(self.candidates):
            lacking = self.fields.lacking(self.fields.find(top_row, self.named)) or lacking
            cause = f"no columns for {' and '.join(lacking)} in {', '.join(top_row)[:100]!r}"
        elif absent := [name for name in absent if name not in NO_COLUMN]:
            cause = f"no column called {absent[0]!r}"
        else:
            return
        raise InputError(self.source, self.first_line or None, cause, self.fields.how)

    def choose(self, candidates: Mapping[str, Sequence[int]]) -> dict[str, int]:
        """Each field's column. Stops if there are two that it could be."""
        for field, places in candidates.items():
            if len(places) > 1:
                first, second = (self.header[at].strip() for at in places[:2])
                cause = f"the {field} could be the column {first!r} or {second!r}"
                remedy = f"Choose one, as in --columns {field}={first}."
                if name_key(first) == name_key(second):
                    cause = f"two columns are called {first!r}"
                    remedy = f"Rename one, or list all in order: --columns {self.fields.example}."
                raise InputError(self.source, self.header_line or None, cause, remedy)
        return {field: places[0] for field, places in candidates.items() if places}

    def kept_columns(self, filled: Collection[int], positions: Mapping[str, int]) -> dict[int, str]:
        """Each column's name. Spreadsheets leave some behind with neither name nor content."""
        fields = {at: field for field, at in positions.items()}
        named = (at for at, name in enumerate(self.header) if name.strip())
        return {
            at: self.header[at] if self.header else fields.get(at, f"column_{at + 1}")
            for at in sorted({*filled, *fields, *named})
        }

    def describe(self, positions: Mapping[str, int]) -> str:
        """Which column was taken for what, and which lines were not read."""
        taken = ", ".join(
            f"{field} = {self.header[at].strip()!r}"
            if self.header
            else f"{field} = column {at + 1}"
            for field, at in sorted(positions.items(), key=lambda item: item[1])
        )
        titles = f"; the title above line {self.first_line} is left out" * bool(self.n_titles)
        return f"Columns{'' if self.header else ' (no header)'}: {taken}{titles}."


def _is_split(row: Row) -> bool:
    return len(row) > 1


def find_layout(
    source: str,
    lines: Mapping[int, str],
    fields: Fields,
    options: FileOptions,
    separators: Sequence[str] = SEPARATORS,
    is_row: Callable[[Row], bool] = _is_split,
) -> Layout:
    """The layout that these numbered lines show. `is_row` tells a line that was split rightly."""
    lines = {n: line for n, line in lines.items() if FRAMING.sub("", line, 1).strip(' \t,;|"')}
    fitting = (s for test in (is_row, _is_split) for s in separators if _most(lines, s, test))
    usual = next(fitting, separators[0])
    plain = Layout(source, fields, options, usual, first_line=1)
    if options.header and options.header not in lines:
        remedy = f"Give --header the number of a line among the first {SAMPLE_LINES}."
        raise InputError(source, options.header, "there is no header here", remedy)

    named = named_header(plain, lines, separators)
    layout = named and _with_start(named, lines)
    # Otherwise the header is where the user says, or else on line 0, which only typed formats have.
    if layout is None and (line := options.header or 0) in lines:
        header = tuple(split_line(lines[line], usual))
        layout = _with_start(replace(plain, header_line=line, header=header), lines)
    if layout is None:
        rows = {number: split_line(line, usual) for number, line in lines.items()}
        width = median_low([sum(map(bool, row)) for row in rows.values()] or [0])
        data = (number for number, row in rows.items() if not _is_title(row, width))
        layout = replace(plain, first_line=next(data, 1))
    return replace(layout, n_titles=sum(0 < number < layout.first_line for number in lines))


def _most(lines: Mapping[int, str], separator: str, is_row: Callable[[Row], bool]) -> bool:
    verdicts = [is_row(split_line(line, separator)) for line in lines.values() if line[:2] != "# "]
    return 2 * sum(verdicts) >= len(verdicts)


def named_header(
    plain: Layout, lines: Mapping[int, str], separators: Sequence[str] = SEPARATORS
) -> Layout | None:
    """`plain`, with the first line that names all required fields as its header."""
    fields, given = plain.fields, plain.options.header
    keys = fields.keys | {field: {name_key(name)} for field, name in plain.named.items()}
    groups = [re.compile("|".join(k for f in group for k in keys[f])) for group in fields.required]
    for number in filter(lines.get, range(MAX_TITLE_LINES + 2) if given is None else [given]):
        letters = name_key(lines[number])
        if not all(group.search(letters) for group in groups):  # spares splitting most lines
            continue
        for separator in separators:
            header = split_line(lines[number], separator)
            found = fields.find(header, plain.named)
            # A title such as "Counts of verb role filler" is no header of a tab-separated table.
            is_title = (separator == SPACES and len(found) < len(header)) and any(
                2 * sum(other in line for line in lines.values()) > len(lines) for other in "\t;|,"
            )
            if not (fields.lacking(found) or is_title):
                return replace(plain, separator=separator, header_line=number, header=(*header,))
    return None


def _with_start(layout: Layout, lines: Mapping[int, str]) -> Layout | None:
    """Tell the rows above a header from titles. None if the header is itself a row of data."""
    line, header = layout.header_line or 0, list(layout.header)
    rows = {number: split_line(text, layout.separator) for number, text in lines.items()}
    body = [row for number, row in rows.items() if number > line and row != header]
    if _has_unnamed_row_numbers(header, body, layout.separator):
        header = ["", *header]
    layout = replace(layout, first_line=line, header=(*header,))
    if layout.options.header or not line:
        return layout

    width = median_low([sum(map(bool, row)) for row in body] or [len(header)])
    above = {
        number: _is_like(row, body)
        for number, row in rows.items()
        if number < line and width <= sum(map(bool, row)) <= len(header) and not _is_comment(row)
    }
    data = [number for number, verdict in above.items() if verdict]
    found = layout.fields.find(header, layout.named)
    # Words such as `verb` and `patient` also occur in items, so two of them prove nothing.
    is_certain = len(found) > 2 or 1 < len(found) == len(header) or _is_like(header, body) is False
    contradicted = any(at not in found.get(field, [at]) for field, at in layout.listed.items())
    if not is_certain and (data or contradicted):
        return None
    if data:  # `sort` has moved the header down
        return replace(layout, first_line=data[0])
    if doubtful := [number for number, verdict in above.items() if verdict is None]:
        cause = f"this may be a row of the table, or a title above a header on line {line}"
        remedy = f"Give --header {line} if it is a title, or --header 0 if there is no header."
        raise InputError(layout.source, doubtful[0], cause, remedy)
    return layout


def _has_unnamed_row_numbers(header: Row, body: list[Row], separator: str) -> bool:
    """R writes no heading above them. Unquoted decimal commas also make rows one cell longer."""
    return (
        all(len(row) == len(header) + 1 and row[0].isdigit() and row[-1] for row in body)
        and not (separator == "," and all(row[-2].isdigit() for row in body))
        and bool(body)
    )


def _is_like(row: Row, body: list[Row]) -> bool | None:
    """Whether a row's cells suit the columns of the rows below it. None if nothing shows it."""
    if len(row) == 1:
        return None if " " in row[0] else True
    verdict = None
    for at, cell in enumerate(row[:SAMPLE_LINES]):
        column = [other[at] for other in body if at < len(other)]
        if cell.lower() in MISSING:
            continue
        if holds_numbers(column):
            if not is_number(cell):
                return False
            verdict = True
        elif cell in column:
            verdict = True
    return verdict


def _is_comment(row: Row) -> bool:
    return bool(re.match(COMMENT, row[0]))


def _is_title(row: Row, width: int) -> bool:
    """Above a table without a header: a comment, or a lone cell that is no broken row of labels."""
    cells = [cell for cell in row if cell]
    is_lone = len(cells) == 1 < width and not re.search(r"\w-[nv]\b|[a-z1]:[a-z]", cells[0])
    return not cells or is_lone or _is_comment(row)
