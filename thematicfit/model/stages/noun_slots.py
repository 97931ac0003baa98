"""The stages that list each noun's slots, so that `best_verbs` need rate only the likeliest.

How close a tie is decides the order in which slots are tried, and never a rating.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from thematicfit.model.blocks import lists, row_steps, run_offsets
from thematicfit.model.matrices import divided, mapped
from thematicfit.model.ranking import ranked_order
from thematicfit.model.spool import regrouped
from thematicfit.model.stages.core import CORE, ModelData
from thematicfit.model.stages.norms import NORMS, Norms
from thematicfit.model.stages.norms.knowledge import liked
from thematicfit.model.stages.plausibility import PLAUSIBILITY
from thematicfit.model.stages.plausibility.stage import Evidence
from thematicfit.model.stages.stage import Rows, Sources, Stage

_EXTRA_SIGHTINGS = 50  # so that a slot that was seen once is not wholly its one noun's
_A_LIKED_POINT = 0.1
_NAMED_BY_THE_NOUN = 0.3
_TIES = pl.Schema({"noun": pl.Int32, "slot": pl.Int32, "closeness": pl.Float32})


@dataclass(frozen=True)
class Ties:
    slots: pl.DataFrame  # verb and role; the role is null for a slot that cannot be rated
    seen: csr_array  # slots by words, in sightings
    listed: csr_array | None = None  # what the norms add to closeness


def _from_counts(_sources: Sources, model: ModelData, evidence: Evidence) -> Ties:
    slots = evidence.slots
    offsets = np.append(0, slots["fillers"].list.len().cum_sum())
    counts, fillers = (slots[name].explode().to_numpy() for name in ("counts", "fillers"))
    seen = csr_array((counts, fillers, offsets), shape=(slots.height, model.words.height))
    return Ties(slots.select("verb", role=pl.when(pl.col("n_ranked") > 0).then("role")), seen)


def _from_norms(sources: Sources, norms: Norms) -> Ties:
    known = norms.known
    ids = {role: i for i, role in enumerate(sources.recipe.roles)}
    slots = known.slots.select("verb", pl.col("role").replace_strict(ids, default=None))
    listed = _A_LIKED_POINT * liked(known.ratings) + _NAMED_BY_THE_NOUN * known.named
    return Ties(slots, known.counts, listed)


def _by_slot(ties: Ties) -> Iterator[pl.DataFrame]:
    is_rated = ties.slots["role"].is_not_null().to_numpy()
    for some in row_steps(ties.seen.indptr):
        seen = ties.seen[some]
        shares = mapped(divided(seen, seen.sum(axis=1) + _EXTRA_SIGHTINGS), np.sqrt)
        cells = (shares if ties.listed is None else shares + ties.listed[some]).tocoo()
        slot = cells.row + some.start
        rows = pl.DataFrame({"noun": cells.col, "slot": slot, "closeness": cells.data})
        yield rows.filter(pl.Series(is_rated[slot]))


def _rows(ties: Ties) -> Rows:
    slots = {f"{column.name}s": column.fill_null(-1).to_numpy() for column in ties.slots}
    for cells in regrouped(_TIES, _by_slot(ties), ties.seen.shape[1]):
        noun, slot, closeness = (column.to_numpy() for column in cells)
        order = ranked_order(noun, closeness)
        noun, slot = noun[order], slot[order]
        offsets = run_offsets(noun)
        columns = {name: lists(values[slot], offsets) for name, values in slots.items()}
        yield pl.DataFrame({"noun": noun[offsets[:-1]], **columns})


SLOTS_BY_COUNTS = Stage[Ties](
    "slots by counts", 1, (CORE, PLAUSIBILITY), _from_counts, {"noun_slots": _rows}
)
SLOTS_BY_NORMS = Stage[Ties]("slots by norms", 1, (NORMS,), _from_norms, {"noun_slots": _rows})
