"""Tables that list words, one a row."""

from thematicfit.errors import InputError
from thematicfit.progress import log
from thematicfit.tables.fields import Fields
from thematicfit.tables.options import FileOptions
from thematicfit.tables.reader import TableSource, read_table

NAMES = ("words", "noun", "nouns", "filler", "fillers", "lemma", "lemmas", "candidates")
FIELDS = Fields({"word": NAMES}, [["word"]], "word,-")


def read_word_list(source: TableSource, options: FileOptions) -> list[str]:
    return list(read_words_by_line(source, options)[1].values())


def read_words_by_line(source: TableSource, options: FileOptions) -> tuple[str, dict[int, str]]:
    """What messages call the source, and its words."""
    table = read_table(source, FIELDS, options, separators="\t;,")  # a word may hold spaces
    layout, at = table.layout, table.only_column("word")
    is_doubtful = layout.header_line and len(table.filled) == 1
    hint = " --header 0 reads the header as a word." if is_doubtful else ""
    log.info("%s: %s%s", layout.source, layout.describe({"word": at}), hint)

    words = {line: row[at].strip().strip('",; ') for line, row in table.rows.items()}
    for line, word in words.items():
        if set(word) & set("\t\n,;"):
            raise InputError(layout.source, line, "this is not a single word", "List one a line.")
    return layout.source, {line: word for line, word in words.items() if word}
