"""Files with a token a line: CoNLL-U, CoNLL-X and WaCky vertical files."""

from dataclasses import dataclass, replace

import polars as pl

from thematicfit.corpus.chunks import Chunk
from thematicfit.corpus.trees.rows import NUL_BYTE, Reader, Rows, faults_at, nul_lines

SENTENCE_END = rb"\n(?:</s>)?[ \t]*\n"

_LEMMA_SUFFIX = r"-[a-z]$"


@dataclass(frozen=True)
class ColumnReader:
    columns: tuple[str, ...]
    suffixed_lemmas: bool = False  # Sketch Engine's lempos: baker-n

    def __call__(self, chunk: Chunk) -> Rows:
        lines = _number_sentences(self._lines(chunk.data))
        tokens = lines.filter("is_token")
        absent = {"coarse_tag", "features"} - set(self.columns)
        tokens = tokens.with_columns(pl.lit(None, pl.String).alias(name) for name in absent)
        if self.suffixed_lemmas:
            tokens = tokens.with_columns(pl.col("lemma").str.replace(_LEMMA_SUFFIX, ""))
        return Rows(
            tokens,
            malformed="the line is not a whole parsed token, with tabs between "
            + ", ".join(self.columns).replace("_", " "),
            faults=faults_at(lines[nul_lines(chunk.data)], NUL_BYTE),
        )

    def _lines(self, data: bytes) -> pl.DataFrame:
        """A row for every line, blank ones too, so that a row's position is its line number."""
        header = "\t".join(self.columns).encode() + b"\n"
        lines = pl.read_csv(
            header + data,
            separator="\t",
            quote_char=None,
            infer_schema=False,
            truncate_ragged_lines=True,
        ).with_row_index("line")
        numbers = lines.select(pl.col("id", "head").cast(pl.Int32, strict=False))
        # Only the few lines that are no plain token need a closer look.
        others = lines.filter(numbers["id"].is_null()).select(
            "line",
            text=pl.concat_str(
                pl.col(self.columns).fill_null(""), separator="\t"
            ).str.strip_chars(),
        )
        text = pl.col("text")
        ends = (text == "") | text.str.contains(r"^</?s(\s.*)?>$")
        ignored = ends | text.str.contains(r"^<[^\t]*>$")
        if self.columns[0] == "id":  # comments, multiword ranges and empty nodes
            ignored |= text.str.contains(r"^(#|\d+[-.]\d+\t)")
        blank = pl.repeat(False, lines.height, eager=True)
        return lines.with_columns(
            *numbers,
            ends=blank.clone().scatter(others.filter(ends)["line"], True),
            is_token=~blank.clone().scatter(others.filter(ignored)["line"], True),
        )


def _number_sentences(lines: pl.DataFrame) -> pl.DataFrame:
    # Joining files that lack a final blank line leaves nothing between two sentences, so a token
    # numbered 1 also starts a sentence if a token came before it.
    after_token = pl.when("ends").then(False).when(pl.col("id").is_not_null()).then(True)
    restarts = (pl.col("id") == 1) & after_token.forward_fill().shift()
    return lines.with_columns(sentence=(pl.col("ends") | restarts.fill_null(False)).cum_sum())


_CONLL = ColumnReader(
    ("id", "form", "lemma", "coarse_tag", "fine_tag", "features", "head", "label")
)
_VERTICAL = ColumnReader(("form", "lemma", "fine_tag", "id", "head", "label"))


def conll_reader(_: Chunk) -> Reader:
    """CoNLL-U and CoNLL-X agree on the columns that matter."""
    return _CONLL


def vertical_reader(first: Chunk) -> Reader:
    suffixed = _VERTICAL(first).tokens["lemma"].str.contains(_LEMMA_SUFFIX)
    return replace(_VERTICAL, suffixed_lemmas=2 * suffixed.sum() > suffixed.count())
