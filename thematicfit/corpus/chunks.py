"""What a reader is: it turns one chunk of a file into counts, without seeing the others."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import polars as pl

from thematicfit.errors import InputError
from thematicfit.tables.options import FileOptions

TRIPLES = pl.Schema(
    {"head": pl.String, "relation": pl.String, "dependent": pl.String, "count": pl.Float64}
)
FORMS_SEEN = pl.Schema({"label": pl.String, "form": pl.String, "count": pl.Float64})

MAX_ERRORS = 5  # the broken records of a file that are named; the rest are only counted

# What became of a noun argument, apart from the reasons for losing one.
COUNTED = "gave a triple"
NAMES = "are names, which count only with names = true in a recipe"


@dataclass(frozen=True)
class ReadOptions:
    """Every choice that changes what is counted."""

    language: str = "en"
    particles: bool = False  # join a verb's particle to its lemma
    names: bool = False  # count proper names as nouns
    # Relations that a recipe names and that count files must therefore not respell (`nsubj`).
    verbatim: tuple[str, ...] = ()
    # In place of dependency triples, count the paths of these patterns, or a window of words.
    paths: tuple[str, ...] = ()
    window: int | None = None
    examples: bool = False  # also keep sentences for the triples


@dataclass(frozen=True)
class Chunk:
    """Whole records of one file, as valid UTF-8 with LF line ends, a final LF and no BOM."""

    source: str
    first_line: int  # the file's line number, from 1, of the chunk's first line
    data: bytes
    # In a first chunk, the text of each of the format's companion files that exists.
    companions: Mapping[str, str] = field(default_factory=dict)
    # Also in a first chunk: what the user said about the file, and whether its cells had types.
    reading: FileOptions = field(default_factory=FileOptions)
    typed: bool = False

    def start(self, size: int) -> "Chunk":
        """The first lines, up to the one that passes `size` bytes."""
        return replace(self, data=self.data[: self.data.find(b"\n", size) + 1 or None])


@dataclass(frozen=True)
class Counts:
    """What one chunk holds. Words are labels (`apple-n`), and rows may repeat."""

    triples: pl.DataFrame  # TRIPLES, whose strings may be categorical
    tokens: pl.DataFrame | None = None  # WORDS; None where the input came as counts
    forms: pl.DataFrame | None = None  # FORMS_SEEN: the inflected forms in parsed text
    examples: pl.DataFrame | None = None  # EXAMPLES, if they were asked for
    sentences: int = 0
    noun_arguments: Mapping[str, int] = field(default_factory=dict)  # by what became of them
    # Broken records are left out of the counts. The caller stops at the first or reports them.
    n_bad: int = 0
    bad: tuple[InputError, ...] = ()  # the first MAX_ERRORS, in line order
    # For the closing summary: rows that are sound but not counted, by reason, and what was assumed.
    left_out: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


# Must pickle, because it may run on a cluster.
Counter = Callable[[Chunk], Counts]


@dataclass(frozen=True)
class Format:
    name: str  # as given to `--as`
    suffixes: tuple[str, ...]  # file endings that imply it, after any compression ending
    # Looks at a file's first chunk, settles its layout or label scheme, and returns the counter
    # for all of its chunks, the first included. Raises InputError if the file is something else.
    prepare: Callable[[Chunk, ReadOptions], Counter]
    # A chunk may end just after any match of this regular expression.
    boundary: bytes = rb"\n"
    # In bytes; smaller for a slow counter, so that all cores get work. Twice as much speeds a
    # large load by a tenth, but takes nearly half as much memory again and slows smaller ones.
    chunk_size: int = 8 << 20
    holds_scores: bool = False  # the numbers are association scores, which do not add up
    companions: tuple[str, ...] = ()  # endings of files beside it that belong to it
    # The versions of outside programs, such as a parser. Upgrading one makes files count anew.
    versions: Callable[[ReadOptions], tuple[str, ...]] | None = None
