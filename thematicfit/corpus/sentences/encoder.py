"""The network that gives the small English parser a vector for each token.

It has spaCy's weights and results, but takes a third less time: it embeds each distinct word once,
and keeps a token in a column, so that NumPy works along long rows.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_COLUMNS_AT_ONCE = 1000  # which stay in the processor's cache

Matrix = NDArray[np.float32]


class _Layer(NamedTuple):
    """The greatest of several linear maps, normalised."""

    weights: Matrix  # by map, output and input
    bias: Matrix
    scale: Matrix
    shift: Matrix

    @classmethod
    def of(cls, maxout: Any, norm: Any) -> "_Layer":
        weights = np.ascontiguousarray(maxout.get_param("W").transpose(1, 0, 2))
        rest = maxout.get_param("b").T, norm.get_param("G"), norm.get_param("b")
        return cls(weights, *(values[..., None] for values in rest))

    def __call__(self, columns: Matrix) -> Matrix:
        maps = self.weights.reshape(-1, len(columns)) @ columns
        found: Matrix = (maps.reshape(*self.weights.shape[:2], -1) + self.bias).max(axis=0)
        found -= found.mean(axis=0)
        found /= np.sqrt(np.square(found).mean(axis=0) + 1e-8)
        return found * self.scale + self.shift


class Encoder:
    def __init__(self, parser: "Language") -> None:
        component: Any = parser.get_pipe("tok2vec")
        features, _, embed, *_ = component.model.get_ref("embed").layers
        self._attributes, self._embed = features.attrs["columns"], embed
        nodes = list(component.model.walk(order="dfs_pre"))
        pairs = ([node for node in nodes if node.name == name] for name in ("maxout", "layernorm"))
        self._mix, *self._layers = map(_Layer.of, *pairs)

    def apply(self, documents: list["Doc"]) -> None:
        """In place of the pipeline's `tok2vec`."""
        if not documents:
            return
        features = np.concatenate([document.to_array(self._attributes) for document in documents])
        keys = pl.DataFrame(features, orient="row").hash_rows().to_numpy()
        _, firsts, word = np.unique(keys, return_index=True, return_inverse=True)
        words = self._mix(self._embed.predict(features[firsts]).T).T

        # Each layer looks one token further, and a gap of zeros keeps it from the next document.
        lengths, gap = [len(document) for document in documents], len(self._layers)
        places = np.arange(len(word)) + gap * np.repeat(np.arange(len(lengths)) + 1, lengths)
        spaced = np.zeros((places[-1] + 1 + gap, words.shape[1]), np.float32)
        spaced[places] = words[word]
        starts = range(0, len(spaced) - 2 * gap, _COLUMNS_AT_ONCE)
        parts = [self._in_context(spaced[at : at + _COLUMNS_AT_ONCE + 2 * gap]) for at in starts]
        vectors: Any = np.split(np.concatenate(parts)[places - gap], np.cumsum(lengths)[:-1])
        for document, own in zip(documents, vectors, strict=True):
            document.tensor = own

    def _in_context(self, rows: Matrix) -> Matrix:
        """Each layer drops the first and the last, which lack a neighbour."""
        columns = np.ascontiguousarray(rows.T)
        for layer in self._layers:
            inner = columns[:, 1:-1]
            columns = inner + layer(np.concatenate([columns[:, :-2], inner, columns[:, 2:]]))
        return columns.T
