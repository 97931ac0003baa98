"""Files that list words, one a line."""

from pathlib import Path

from thematicfit.corpus.stream import decode, read_blocks
from thematicfit.errors import InputError

MAX_CHARACTERS = 50_000_000
_REMEDY = "List one word a line."


def read_word_list(path: Path, encoding: str) -> list[str]:
    """The words, without empty lines or the quotes and separators that a spreadsheet adds."""
    source, text = str(path), ""
    for piece in decode(source, read_blocks(source, path), encoding):
        text += piece
        if len(text) > MAX_CHARACTERS:
            raise InputError(source, None, f"it is over {MAX_CHARACTERS:,} characters", _REMEDY)
    words = [line.strip(' \t",;') for line in text.split("\n")]
    for number, word in enumerate(words, 1):
        if set(word) & set("\t,;\0"):
            raise InputError(source, number, "this is not a single word", _REMEDY)
    return [word for word in words if word]
