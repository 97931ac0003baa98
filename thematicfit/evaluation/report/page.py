"""A page of sections, each a list of blocks, rendered as one self-contained HTML file."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import groupby
from math import isnan
from pathlib import Path
from typing import TypeVar

import matplotlib.figure
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from thematicfit.errors import ThematicFitError
from thematicfit.evaluation.report import plots
from thematicfit.evaluation.report.destination import Destination, creator
from thematicfit.progress import log

Key = TypeVar("Key")

_LINE_WIDTH = 90


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Cell:
    text: str
    aside: str = ""  # in smaller type, such as an interval
    strong: bool = False
    shade: float = 0  # from 0 to 1
    span: int = 1


Row = Sequence[str | Cell] | str


@dataclass(frozen=True)
class Table:
    """A row that is a plain string is a heading for the rows below. Numbers go in Cells."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""
    groups: Sequence[str] = ()  # for each column, a heading above it; equal neighbours merge

    @property
    def spans(self) -> list[tuple[str, int]]:
        return [(name, len(list(same))) for name, same in groupby(self.groups)]

    @property
    def numeric(self) -> list[bool]:
        full = [
            row for row in self.rows if not isinstance(row, str) and len(row) == len(self.columns)
        ]
        return [any(isinstance(row[i], Cell) for row in full) for i in range(len(self.columns))]


@dataclass(frozen=True)
class Figure:
    name: str  # of its file, when figures are saved
    title: str
    drawing: matplotlib.figure.Figure
    note: str = ""


@dataclass(frozen=True)
class Card:
    label: str
    value: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Cards:
    cards: Sequence[Card]


Block = Text | Code | Table | Figure | Cards


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    sections: Sequence[Section]  # those without blocks are left out

    def html(self) -> str:
        templates = Environment(
            loader=FileSystemLoader(Path(__file__).parent),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.filters |= {"svg": plots.inline_svg, "kind": lambda block: type(block).__name__}
        return templates.get_template("page.html").render(
            page=self,
            sections=[section for section in self.sections if section.blocks],
            version=version("thematicfit"),
            date=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        )

    def write(self, to: Destination) -> None:
        """Write the page, or each of its figures into a folder, or both."""
        kind = self.title.partition(":")[0]
        to.check([kind])
        drawings = {}
        if to.figures:
            drawings = {
                to.figures / f"{f.name}.{to.figure_format}": f.drawing for f in self._figures()
            }
        for path in drawings:
            to.refuse_overwriting(path, [kind])
        try:
            if to.page:
                to.page.write_text(self.html(), encoding="utf-8", errors="replace")
            for path, drawing in drawings.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                plots.save(drawing, path, metadata={"Creator": creator(kind)})
        except OSError as error:
            raise ThematicFitError(f"Cannot write {error.filename}: {error.strerror}.") from error
        log.info("Wrote %s.", to)

    def _figures(self) -> Iterator[Figure]:
        for section in self.sections:
            yield from (block for block in section.blocks if isinstance(block, Figure))


def command(
    words: Sequence[str], options: Sequence[tuple[str, object]], file: str = "report.html"
) -> Code:
    """The command that writes this report again. An option without a value is left out."""
    lines = [shlex.join(["thematicfit", *words])]
    for name, value in [*options, ("--report", file)]:
        if value:
            option = shlex.join([name, str(value)])
            if len(lines[-1]) + len(option) > _LINE_WIDTH:
                lines.append("   ")
            lines[-1] += f" {option}"
    return Code(" \\\n".join(lines))


def crossed(cells: Mapping[tuple[str, Key], Cell], columns: Sequence[Key]) -> list[Row]:
    """Rows from cells by row label and column. A cell that is missing is blank."""
    return [
        [label, *(cells.get((label, column), Cell("")) for column in columns)]
        for label in dict.fromkeys(label for label, _ in cells)
    ]


def some_of(words: Sequence[str], most: int) -> str:
    return ", ".join(words[:most]) + ", …" * (len(words) > most)


def decimal(value: float | None, *, signed: bool = False, places: int = 2) -> str:
    """Without the leading zero, as papers print a correlation or η². A dash for no value."""
    if value is None or isnan(value):
        return "–"
    return re.sub(r"\b0\.", ".", f"{value:{'+' * signed}z,.{places}f}").replace("-", "−")


def interval(low: float | None, high: float | None, places: int = 2) -> str:
    if low is None or isnan(low):
        return ""
    return f"[{decimal(low, places=places)}, {decimal(high, places=places)}]"


def p_value(p: float | None) -> Cell:
    if p is None or isnan(p):
        return Cell("–")
    return Cell("< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0"), strong=p < 0.05)


def p_phrase(p: float | None) -> str:
    text = p_value(p).text
    return f"p {text}" if text.startswith("<") else f"p = {text}"
