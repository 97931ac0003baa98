"""Files that list words, one a line."""

from pathlib import Path

from thematicfit.errors import InputError

MAX_BYTES = 50_000_000


def read_word_list(path: Path) -> list[str]:
    """The words, without empty lines or the quotes and separators that a spreadsheet adds."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(
            str(path), None, f"it is over {MAX_BYTES:,} bytes", "List one word a line."
        )
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(str(path), line, "the text is not UTF-8", "Save it as UTF-8.") from None
    words = [line.strip(' \t",;') for line in lines]
    for number, word in enumerate(words, 1):
        if set(word) & set("\t,;\0"):
            raise InputError(
                str(path), number, "this is not a single word", "List one word a line."
            )
    return [word for word in words if word]
