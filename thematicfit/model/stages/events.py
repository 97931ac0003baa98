"""What a model with norms needs to rate whole events: its weights, and each noun's scene."""

import hashlib
import json
from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from thematicfit.model.matrices import shortened, unit_length
from thematicfit.model.norms.codes import encoded
from thematicfit.model.norms.lists import FOLDER, packaged_lists
from thematicfit.model.stages.companions import COMPANIONS
from thematicfit.model.stages.norms import NORMS, Norms
from thematicfit.model.stages.stage import Sources, Stage

# `python -m fitting.fit_events` writes it.
WEIGHTS_FILE = FOLDER / "event_weights.json"

# A scene's parts, beside the things that the noun acts on.
_ACTORS, _COMPANIONS = 0.5, 0.6
_CLOSEST = 50
_HALF_TRUSTED = 5  # companions
_ROWS_A_FRAME = 4000

_Inputs = tuple[Norms, pl.DataFrame | None]


def _inputs(_: Sources, norms: Norms, companions: pl.DataFrame | None) -> _Inputs:
    return norms, companions


def _weight_rows(_: _Inputs) -> Iterator[pl.DataFrame]:
    fitted = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    yield pl.DataFrame([{"is_core": name == "core", **row} for name, row in fitted.items()])


def _scene_rows(inputs: _Inputs) -> Iterator[pl.DataFrame]:
    """A scene sums the nouns that one acts on, that act on it, and that the corpus has with it."""
    norms, companions = inputs
    vectors, ids = norms.known.vectors, norms.known.vocabulary.ids
    uses = packaged_lists().uses.select(ids("noun", "n"), ids("object", "n"), "worth").drop_nulls()
    acts_on = _matrix(uses, len(vectors))
    pairs = pl.DataFrame(schema={"word": pl.Int32, "closest": pl.Int32})
    if companions is not None:
        closest = companions.select("word", pl.col("closest").list.head(_CLOSEST))
        pairs = closest.explode("closest").drop_nulls()
    seen_with = _matrix(pairs.with_columns(weight=1), len(vectors))

    acted_on, n_seen = csr_array(acts_on.T), seen_with.sum(axis=1)
    nouns = np.flatnonzero(acts_on.sum(axis=1) + acted_on.sum(axis=1) + n_seen)
    for some in np.array_split(nouns, 1 + len(nouns) // _ROWS_A_FRAME):
        trust = n_seen[some, None] / (n_seen[some, None] + _HALF_TRUSTED)
        scenes = (
            shortened(acts_on[some] @ vectors)
            + _ACTORS * shortened(acted_on[some] @ vectors)
            + _COMPANIONS * trust * unit_length(seen_with[some] @ vectors)
        )
        probe, scale = encoded(unit_length(scenes), probe=True)
        yield pl.DataFrame({"word": some, "scale": scale, "probe": probe}).drop_nulls()


def _matrix(cells: pl.DataFrame, size: int) -> csr_array:
    rows, columns, values = (column.to_numpy() for column in cells)
    return csr_array((values.astype(np.float32), (rows, columns)), shape=(size, size))


EVENTS = Stage[_Inputs](
    "events",
    1,
    (NORMS,),
    _inputs,
    {"event_weights": _weight_rows, "noun_scenes": _scene_rows},
    lambda _: hashlib.sha256(WEIGHTS_FILE.read_bytes()).hexdigest(),
    optional=(COMPANIONS,),
)
