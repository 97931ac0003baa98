"""Curated prototypes in an evaluation: which items each of them is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import pandas as pd
from sqlalchemy import Connection

from thematicfit.errors import UsageError
from thematicfit.evaluation.files.ratings import RatingSet
from thematicfit.progress import log
from thematicfit.roles import CURATED
from thematicfit.store import grid, queries

Slot = tuple[str, str]


@dataclass(frozen=True)
class Curated:
    name: str
    fillers: list[str]
    slot: Slot | None  # the verb and role that it was started from

    @classmethod
    def read(cls, connection: Connection, name: str) -> "Curated":
        found = grid.curated_prototype(connection, name)
        return cls(found.name, found.fillers, (found.verb, found.role) if found.verb else None)

    def __str__(self) -> str:
        return f"{self.name!r} ({', '.join(self.slot)})" if self.slot else repr(self.name)


def common_slot(prototypes: Sequence[Curated]) -> Slot | None:
    """What a file without verbs is about, if the prototypes agree on it."""
    if len({prototype.slot for prototype in prototypes}) != 1:
        return None
    return prototypes[0].slot or (" or ".join(p.name for p in prototypes), CURATED)


def narrow_sets(
    connection: Connection, model: str, sets: Sequence[RatingSet], prototypes: Sequence[Curated]
) -> list[RatingSet]:
    """Each set cut down to the items that the prototypes stand for. One with none is left out."""
    narrowed = [_narrow(connection, model, ratings, prototypes) for ratings in sets]
    used = {name for ratings in narrowed for names in ratings.curated.values() for name in names}
    if unused := [str(prototype) for prototype in prototypes if prototype.name not in used]:
        raise UsageError(
            f"No rated item is in the slot of the prototype {' or '.join(unused)}. "
            "Rate that slot, or leave the prototype out."
        )
    for whole, part in zip(sets, narrowed, strict=True):
        if len(part.items) < len(whole.items):
            sizes = len(part.items), len(whole.items)
            log.warning("%s: %d of its %d items are in the prototypes' slots.", whole.name, *sizes)
    return [ratings for ratings in narrowed if ratings.curated]


def _narrow(
    connection: Connection, model: str, ratings: RatingSet, prototypes: Sequence[Curated]
) -> RatingSet:
    items = ratings.items.copy()
    verbs = queries.resolve_many(
        connection, model, items["verb"].unique().tolist(), "v", "wo"
    ).records()
    known = {verb["typed"]: verb["lemma"] for verb in verbs if verb["status"] != "phrase"}
    lemmas = items["verb"].map(known)
    if lemmas.isna().all():
        items["role"] = CURATED  # there is no built prototype to set beside them

    # Prototypes for the same items are rivals. Those for different items are scored as one system.
    rivals: dict[Slot | None, list[str]] = {}
    rows: dict[Slot | None, pd.Series[bool]] = {}
    for prototype in prototypes:
        slot, named = prototype.slot, items["verb"] == prototype.name
        if named.any() and (not slot or (ratings.items["role"][named] == CURATED).all()):
            slot, chosen = (prototype.name, CURATED), named
            items.loc[named, "role"] = CURATED
        elif slot:
            chosen = (lemmas == slot[0]) & (items["role"] == slot[1])
        else:
            chosen = pd.Series(True, items.index)
        if chosen.any():
            rivals.setdefault(slot, []).append(prototype.name)
            rows[slot] = chosen
    if None in rivals and len(rivals) > 1:
        raise UsageError(
            f"The prototype {rivals[None][0]!r} has no slot, so it would take every item of "
            f"{ratings.name}. Evaluate it apart from those that have one."
        )

    kept = pd.DataFrame(dict(enumerate(rows.values())), items.index).any(axis="columns")
    curated = {}
    for choice in product(*rivals.values()) if rivals else ():
        names = pd.Series("", items.index)
        for name, chosen in zip(choice, rows.values(), strict=True):
            names[chosen] = name
        curated[", ".join(choice)] = names[kept].tolist()
    if kept.all():
        return replace(ratings, items=items, curated=curated)
    # Without the file's checksum, a part of a published set is not taken for the whole.
    return replace(
        replace(ratings, items=items).rows(kept.to_numpy().nonzero()[0]),
        name=f"{ratings.name} ({', '.join(' '.join(slot) for slot in rivals if slot)})",
        checksum="",
        curated=curated,
    )
