"""Where a report and its figures go, and what they may overwrite."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Self, TypedDict, Unpack

from thematicfit.errors import InputError, ThematicFitError, UsageError
from thematicfit.store.transfer.files import user_path
from thematicfit.validation import checked

FIGURE_FORMATS = ("svg", "pdf", "png")
# The kinds of report. Each is the start of its page's title.
FIT, WORD_PAIRS = "Thematic fit", "Word similarity"
EXPERIMENTS = {"priming": "Priming", "relations": "Lexical relations"}

# How a page starts, and what a figure has as its creator.
_KIND = re.compile(
    rb'class="stamp">thematicfit [^<]*</p>\s*<h1>([\w ]+):|thematicfit report: ([\w ]+);'
)


class Reporting(TypedDict, total=False):
    figures: str | Path | None
    figure_format: str
    replace: bool


@dataclass(frozen=True)
class Destination:
    page: Path | None
    figures: Path | None
    figure_format: str
    replace: bool

    @classmethod
    def of(cls, path: str | Path | None, **options: Unpack[Reporting]) -> Self:
        options = checked(Reporting, options)
        page, figures = (
            user_path(place) if place else None for place in (path, options.get("figures"))
        )
        return cls(
            page, figures, options.get("figure_format", "svg"), options.get("replace", False)
        )

    def __str__(self) -> str:
        return " and ".join(str(place) for place in (self.page, self.figures) if place)

    def check(self, kinds: Collection[str]) -> None:
        """Refuse a report that cannot be written, before the work that goes into it."""
        if not (find_spec("matplotlib") and find_spec("jinja2")):
            raise ThematicFitError("Reports need an extra: pip install 'thematicfit[report]'.")
        if self.figure_format not in FIGURE_FORMATS:
            known = ", ".join(FIGURE_FORMATS)
            raise UsageError(f"Unknown format {self.figure_format!r}. Use {known}.")
        if self.page:
            if self.page.suffix.lower() not in (".html", ".htm"):
                raise UsageError(f"The report's name must end in .html, but is {str(self.page)!r}.")
            if not self.page.parent.is_dir():
                raise UsageError(f"There is no folder {str(self.page.parent)!r} for the report.")
            self.refuse_overwriting(self.page, kinds)

    def refuse_overwriting(self, path: Path, kinds: Collection[str]) -> None:
        """Unless asked to replace it, a report overwrites only one of its own kind."""
        if self.replace or not path.is_file() or not (content := path.read_bytes()):
            return
        found = _KIND.search(content)
        kind = found and (found[1] or found[2]).decode()
        if kind not in kinds:
            cause = f"it is a report on {kind.lower()}" if kind else "it is not one of our reports"
            remedy = "Choose another name, or give --replace to overwrite it."
            raise InputError(str(path), None, f"the file exists, and {cause}", remedy)


def creator(kind: str) -> str:
    """The mark in a figure's metadata that tells which kind of report saved it."""
    return f"thematicfit report: {kind};"
