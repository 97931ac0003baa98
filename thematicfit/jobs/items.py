"""A user's table of items, of any length, with scores added and nothing else changed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, repeat
from operator import add, itemgetter
from pathlib import Path

import pandas as pd

from thematicfit.errors import InputError, UsageError
from thematicfit.evaluation.files.columns import NAMES, item_fields, locate
from thematicfit.evaluation.files.items import VERB_WITH_ROLE, ItemTable, read_items
from thematicfit.evaluation.files.sheets import Sheet
from thematicfit.progress import log
from thematicfit.query import judgments
from thematicfit.query.frames import event_frame, judge_frame, score_frame, to_table
from thematicfit.query.long_lists import Row, answer_parts
from thematicfit.query.models import StoredModel
from thematicfit.query.options import FrameScoring
from thematicfit.store.queries import Table
from thematicfit.tables.cells import NO_WORD
from thematicfit.tables.long_table import Columns, LongTable
from thematicfit.tables.options import FileOptions
from thematicfit.tables.writer import unused_name

# The header and the rows. Every row has been read and scored by the time they are returned.
Scored = tuple[list[str], Iterator[Row]]
# One piece of each item, such as its verb, from a part of the table.
_Piece = Callable[[Columns], Iterable[str]]
_Score = Callable[[StoredModel, pd.DataFrame], pd.DataFrame]


def score_items(
    model: StoredModel,
    path: Path,
    reading: FileOptions,
    given: Mapping[str, str | None],
    scoring: FrameScoring,
) -> Scored:
    """A given role has a noun, or None for the file's column."""
    scoring = scoring | {"given": {role: f"given {role}" for role in given}}
    return _scored(model, path, reading, given, partial(score_frame, **scoring))


def judge_items(model: StoredModel, path: Path, reading: FileOptions) -> Scored:
    return _scored(model, path, reading, {}, judge_frame)


def rate_events(model: StoredModel, path: Path, reading: FileOptions) -> Scored:
    """For a table with a column for each role, whose rows are rated as whole events."""
    fields = item_fields(model.roles, needs_verb=True)
    table = LongTable(path, fields, reading)
    sheet = Sheet(table.sample(), fields, reading)
    found = locate(sheet, model.roles, rated=False)
    roles = [field for field in found if field not in NAMES]
    if not roles or "verb" not in found:
        cause = "an event needs a column for its verb and one for each role"
        fix = "Name them, as in --columns verb=NAME,agent=NAME,patient=NAME."
        raise InputError(sheet.source, None, cause, fix)
    positions = {field: found[field] for field in ("verb", *roles)}
    sheet.announce(positions)
    pieces = {field: _column(positions, field) for field in positions}
    added, answers = _answers(model, table, pieces, partial(event_frame, roles=roles))
    _summarise(_statuses(added, answers))
    return _joined(table, positions, added, [answers])


def _scored(
    model: StoredModel,
    path: Path,
    reading: FileOptions,
    given: Mapping[str, str | None],
    score: _Score,
) -> Scored:
    # Roles stay as written, since "with" marks more than instruments.
    roles, role = model.roles, (reading.role or "").strip().lower()
    if role and role not in roles and judgments.is_role(model, role):
        roles = roles | {role: role}
    table = LongTable(path, item_fields(roles, needs_verb=True), reading)
    sample = read_items(table.sample(), roles, reading)
    slot = _slot(sample, role)
    context = {
        f"given {name}": _always(noun) if noun else _given(sample, model.roles.get(name, name))
        for name, noun in given.items()
    }

    names, sides = [], []
    for suffix, field in _fillers(sample).items():
        pieces = {**slot, "filler": _column(sample.positions, field), **context}
        added, answers = _answers(model, table, pieces, score)
        statuses = _statuses(added, answers)
        if {*chain.from_iterable(statuses)} == {"unknown_role"}:
            sample.roles(model.roles)  # refuses the file: that column cannot be of roles
        _summarise(statuses)
        names += [f"{name}{suffix}" for name in added]
        sides.append(answers)
    return _joined(table, sample.positions, names, sides)


def _column(positions: Mapping[str, int], field: str) -> _Piece:
    def cells(columns: Columns) -> Iterable[str]:
        words = map(str.strip, columns[positions[field]])
        is_of_role = field not in NAMES  # which a row may leave empty
        return ("" if word in NO_WORD else word for word in words) if is_of_role else words

    return cells


def _always(text: str) -> _Piece:
    return lambda columns: repeat(text, len(columns[0]))


def _slot(sample: ItemTable, role: str) -> dict[str, _Piece]:
    """The verb and the role, from where the sample has them. `role` is that of --role."""
    positions, verb = sample.positions, _column(sample.positions, "verb")
    if "role" in positions:
        return {"verb": verb, "role": _column(positions, "role")}
    if sample.items["verb"].equals(sample.sheet.column(positions["verb"])):
        return {"verb": verb, "role": _always(role or sample.items["role"].iloc[0])}
    both = re.compile(VERB_WITH_ROLE).match
    return {
        "verb": lambda columns: (m[1] if (m := both(cell)) else cell for cell in verb(columns)),
        "role": lambda columns: (m[2] if (m := both(cell)) else "" for cell in verb(columns)),
    }


def _fillers(sample: ItemTable) -> dict[str, str]:
    """The fields to score, each by the suffix of the columns that it adds."""
    if pair := [side for side in ("congruent", "incongruent") if side in sample.positions]:
        return {f"_{side}": side for side in pair}
    judged = (field for field in sample.positions if field not in (*NAMES, *sample.context))
    return {"": next(judged, "filler")}


def _given(sample: ItemTable, role: str) -> _Piece:
    if role not in sample.positions:
        raise UsageError(
            f"{sample.sheet.source} has no column for the {role}. Give one that name, "
            f"or write --given {role}=NOUN."
        )
    if role in _fillers(sample).values():
        raise UsageError(f"The {role} is what is being scored. Choose another column with --role.")
    return _column(sample.positions, role)


def _answers(
    model: StoredModel, table: LongTable, pieces: Mapping[str, _Piece], score: _Score
) -> tuple[list[str], Iterable[list[Row]]]:
    """The columns that `score` adds, and their cells for each part of the table."""
    model = model.pinned()  # one that is replaced between two batches must not mix in

    def ask(items: list[list[str]]) -> Table:
        scored = score(model, pd.DataFrame(items, columns=list(pieces)))
        return to_table(scored.drop(columns=list(pieces)))

    parts = (zip(*(piece(part) for piece in pieces.values()), strict=True) for part in table)
    return answer_parts(parts, ask)


def _statuses(columns: list[str], answers: Iterable[list[Row]]) -> Counter[tuple[str, ...]]:
    """How many rows have each combination of the measures' statuses."""
    places = [at for at, name in enumerate(columns) if name.endswith("status")]
    statuses: Counter[tuple[str, ...]] = Counter()
    for rows in answers:
        statuses.update(zip(*(map(itemgetter(at), rows) for at in places), strict=True))
    return statuses


def _summarise(statuses: Counter[tuple[str, ...]]) -> None:
    """Of the first measure."""
    firsts = Counter(map(itemgetter(0), statuses.elements()))
    counts = ", ".join(f"{count:,} {status}" for status, count in firsts.most_common())
    log.info("%s items: %s.", f"{firsts.total():,}", counts)


def _joined(
    table: LongTable,
    positions: Mapping[str, int],
    added: Sequence[str],
    sides: Sequence[Iterable[list[Row]]],
) -> Scored:
    kept = table.layout.kept_columns(table.filled, positions)
    header = list(kept.values())
    for name in added:
        header.append(unused_name(name, header))

    def part_rows(columns: Columns, *answers: list[Row]) -> Iterable[Row]:
        rows: Iterable[Row] = zip(*(columns[at] for at in kept), strict=True)
        for cells in answers:
            rows = map(add, rows, cells)
        return rows

    return header, chain.from_iterable(map(part_rows, table, *sides))
