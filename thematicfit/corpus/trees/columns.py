"""Files with a token a line: the CoNLL formats and vertical files."""

import re
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from thematicfit.corpus.chunks import Chunk
from thematicfit.corpus.lines import split_lines
from thematicfit.corpus.trees.tags import any_tag
from thematicfit.corpus.trees.tokens import (
    NUL_BYTE,
    Reader,
    TokenTable,
    faults_at,
    is_readable,
    nul_lines,
)
from thematicfit.corpus.trees.tree import Mask, Numbers
from thematicfit.errors import InputError

SENTENCE_END = rb"\n(?:</s>)?[ \t]*\n"

_LEMMA_SUFFIX = r"-[a-z]$"
_GLANCE_BYTES = 1 << 13
_REQUIRED = {"ID": "id", "HEAD": "head", "DEPREL": "label"}
_PLUS_NAMES = _REQUIRED | {
    "FORM": "form",
    "LEMMA": "lemma",
    "UPOS": "coarse_tag",
    "XPOS": "fine_tag",
    "FEATS": "features",
}
_OPTIONAL = ("form", "lemma", "coarse_tag", "fine_tag", "features")
_DECLARATION = re.compile(r"^#\s*global\.columns\s*=(.*)", re.MULTILINE)


@dataclass(frozen=True)
class ColumnReader:
    columns: tuple[str, ...]
    is_conll: bool = True  # with comments and multiword ranges
    suffixed_lemmas: bool = False  # Sketch Engine's lempos: baker-n

    def __call__(self, chunk: Chunk) -> TokenTable:
        lines = self._classified(chunk, split_lines(chunk.data, self.columns))
        absent = (name for name in _OPTIONAL if name not in self.columns)
        tokens = lines.filter("is_token").with_columns(
            pl.lit(None, pl.String).alias(name) for name in absent
        )
        if self.suffixed_lemmas:
            tokens = tokens.with_columns(pl.col("lemma").str.replace(_LEMMA_SUFFIX, ""))
        return TokenTable(
            tokens,
            malformed="the line is not a whole parsed token, with tabs between "
            + ", ".join(self.columns).replace("_", " "),
            faults=faults_at(lines[nul_lines(chunk.data)], NUL_BYTE),
        )

    def _refuse_other_columns(self, chunk: Chunk, lines: pl.DataFrame) -> None:
        """Files joined by `cat` may each declare their own columns."""
        first = pl.col(self.columns[0])
        declares = first.str.starts_with("# global.columns")
        for line, text in lines.select("line", first).filter(declares).iter_rows():
            if _declared_columns(text) not in ((), self.columns):
                cause = "global.columns declares other columns than the start of the file has"
                remedy = "Load the parts as separate files."
                raise InputError(chunk.source, chunk.first_line + line, cause, remedy)

    def _classified(self, chunk: Chunk, lines: pl.DataFrame) -> pl.DataFrame:
        """With numbers for id and head, and with `is_token` and `sentence`."""
        token_id, head = (lines[name].cast(pl.Int32, strict=False) for name in ("id", "head"))
        # Only the few lines that are no plain token need a closer look.
        is_token = token_id.is_not_null().to_numpy(writable=True)
        others = lines[np.flatnonzero(~is_token)]
        self._refuse_other_columns(chunk, others)
        is_comment = others[self.columns[0] if self.is_conll else "id"].str.starts_with("#")
        others = others.filter(~is_comment.fill_null(False))
        start = pl.col(self.columns[0]).fill_null("").str.strip_chars()
        alone = pl.all_horizontal(pl.col(self.columns[1:]).is_null())
        ends = alone & start.str.contains(r"^(</?s(\s.*)?>)?$")
        ignored = ends | (pl.col("label").is_null() & start.str.contains(r'^<.*(>$|=")'))
        if self.is_conll:  # multiword ranges and empty nodes
            ignored |= pl.col("id").fill_null("").str.contains(r"^\s*[0-9]+[-.][0-9]+\s*$")
        kinds = others.select("line", ends=ends, is_token=~ignored)
        line, is_end = kinds["line"].to_numpy(), np.zeros_like(is_token)
        is_end[line], is_token[line] = kinds["ends"], kinds["is_token"]
        sentence = _sentences(token_id.fill_null(0).to_numpy(), is_end)
        return lines.with_columns(token_id, head, is_token=is_token, sentence=sentence)


def _sentences(token_id: Numbers, is_end: Mask) -> Numbers:
    # Joining files that lack a final blank line leaves nothing between two sentences, so a token
    # numbered 1 also starts a sentence if a token came before it.
    rows = np.flatnonzero(is_end | (token_id != 0))
    restarts = (token_id[rows[1:]] == 1) & ~is_end[rows[:-1]]
    starts = is_end.copy()
    starts[rows[1:][restarts]] = True
    return np.cumsum(starts, dtype=np.int32)


_CONLL = ColumnReader(
    ("id", "form", "lemma", "coarse_tag", "fine_tag", "features", "head", "label")
)
_CORENLP = ColumnReader(("id", "form", "lemma", "fine_tag", "entity", "head", "label"))
# CoNLL-2009 has each of these twice: as annotated, then as a parser predicted it.
_PAIRED_2009 = ("lemma", "fine_tag", "features", "head", "label")
_WACKY = ColumnReader(("form", "lemma", "fine_tag", "id", "head", "label"), is_conll=False)
_SKETCH_ENGINE = ColumnReader(("form", "fine_tag", "lemma", "id", "head", "label"), is_conll=False)


def conll_reader(first: Chunk) -> Reader:
    """For the columns that the file declares, or else for the layout that reads most of it."""
    if columns := _declared_columns(first.data.decode()):
        if missing := [name for name, ours in _REQUIRED.items() if ours not in columns]:
            cause = f"global.columns lacks {', '.join(missing)}, so the file holds no trees"
            raise InputError(first.source, None, cause, "Run a dependency parser on it.")
        return ColumnReader(columns)
    if _readable_share(_CONLL, first.start(_GLANCE_BYTES)) > 0.5:
        return _CONLL
    layouts = (_CONLL, _CORENLP, _conll_2009(first))
    return max(layouts, key=lambda layout: _readable_share(layout, first))


def vertical_reader(first: Chunk) -> Reader:
    def n_known_tags(layout: ColumnReader) -> int:
        # Tags are in capitals, which tells them from lemmas such as "to" and "in".
        tags = layout(first).tokens["fine_tag"].drop_nulls().value_counts().iter_rows()
        return sum(n for tag, n in tags if tag.isupper() and any_tag(tag) is not None)

    layout = max((_WACKY, _SKETCH_ENGINE), key=n_known_tags)
    suffixed = layout(first).tokens["lemma"].str.contains(_LEMMA_SUFFIX)
    return replace(layout, suffixed_lemmas=2 * suffixed.sum() > suffixed.count())


def _declared_columns(text: str) -> tuple[str, ...]:
    """Those of CoNLL-U Plus, up to the last that matters."""
    declaration = _DECLARATION.search(text)
    names = declaration[1].upper().split() if declaration else []
    while names and names[-1] not in _PLUS_NAMES:
        names.pop()
    return tuple(
        _PLUS_NAMES[name] if name in _PLUS_NAMES and name not in names[:i] else f"column {i + 1}"
        for i, name in enumerate(names)
    )


def _conll_2009(first: Chunk) -> ColumnReader:
    """Of each pair of columns the annotated one, unless that is blank."""
    both = [f"{kind} {name}" for name in _PAIRED_2009 for kind in ("annotated", "predicted")]
    cells = split_lines(first.data, ["id", "form", *both])
    is_filled = cells.select((~pl.col(both).is_in(("_", "-1"))).any()).row(0, named=True)
    chosen = {
        f"{'annotated' if is_filled[f'annotated {name}'] else 'predicted'} {name}": name
        for name in _PAIRED_2009
    }
    return ColumnReader(("id", "form", *(chosen.get(column, column) for column in both)))


def _readable_share(layout: ColumnReader, first: Chunk) -> float:
    tokens = layout(first).tokens
    return tokens.filter(is_readable()).height / max(tokens.height, 1)
