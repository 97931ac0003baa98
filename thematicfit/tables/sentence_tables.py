"""Tables with a column of sentences."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from thematicfit.progress import log
from thematicfit.tables.cells import split_line
from thematicfit.tables.fields import Fields
from thematicfit.tables.layout import Row
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import parse_table
from thematicfit.tables.text import read_whole
from thematicfit.tables.typed_formats import typed_format

NAMES = ("sentences", "text", "texts", "utterance", "transcript", "caption", "stimulus")
FIELDS = Fields({"sentence": NAMES}, [["sentence"]], "sentence,-")
_SEPARATORS = "\t;|,"


class SentenceTable(NamedTuple):
    header: list[str]
    rows: list[Row]
    position: int  # of the sentences

    @property
    def sentences(self) -> Iterable[str]:
        return (row[self.position] for row in self.rows)


def names_sentences(start: str) -> bool:
    """Whether a text's first line is the header of such a table, rather than prose."""
    line = start.lstrip().partition("\n")[0]
    headers = (split_line(line, separator) for separator in _SEPARATORS)
    is_prose = re.search(r"[.!?]\W*$", line)
    return not is_prose and any(len(row) > 1 and FIELDS.find(row, {}) for row in headers)


def read_sentence_table(
    source: str, ending: str, blocks: Iterable[bytes], options: FileOptions
) -> SentenceTable:
    data = read_whole(source, blocks, "Split it, or give a sentence a line with --lines.")
    table = parse_table(source, data, typed_format(ending, data), FIELDS, options, _SEPARATORS)
    position = table.only_column("sentence")
    log.info("%s: %s", source, table.layout.describe({"sentence": position}))
    kept = table.layout.kept_columns(table.filled, {"sentence": position})
    rows = [[row[at] for at in kept] for row in table.rows.values()]
    return SentenceTable(list(kept.values()), rows, list(kept).index(position))
