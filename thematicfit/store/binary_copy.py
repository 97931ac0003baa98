"""Arrow columns in the binary format of PostgreSQL's COPY, with no Python step a row.

A row is its number of fields, then each field's length and bytes; a NULL is the length -1.
Each part is built for a whole column, as an array of byte strings, and Arrow joins them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
TRAILER = b"\xff\xff"


class ColumnType(NamedTuple):
    name: str  # as PostgreSQL prints it
    element_oid: int  # 0 unless it is an array


def encode(batch: pa.RecordBatch, types: Sequence[ColumnType]) -> memoryview:
    """The rows. Each column must already have the Arrow type that matches the table's."""
    parts = [_bytes(len(types).to_bytes(2))]
    for values, kind in zip(batch.columns, types, strict=True):
        parts += _fields(values, kind)
    return _layout(_join(parts))[1].data


def _fields(values: pa.Array, kind: ColumnType) -> list[pa.Array]:
    """The parts that, joined, give each value's length and bytes."""
    if kind.element_oid:
        parts = _arrays(values, kind)
    elif kind.name in ("bit", "bit varying"):
        parts = _bits(values.fill_null(""))
    elif pa.types.is_primitive(values.type):
        numbers = pl.Series(values).fill_null(strategy="zero").to_numpy()
        parts = [_records(len(values), numbers.itemsize, numbers)]
    else:
        strings = values.cast(pa.large_binary()).fill_null(_bytes(b""))
        parts = [_records(len(values), _lengths(strings)), strings]
    if values.null_count:
        return [pc.if_else(values.is_null(), _bytes(b"\xff" * 4), _join(parts))]
    return parts


def _arrays(lists: pa.Array, kind: ColumnType) -> list[pa.Array]:
    sizes = pl.Series(pc.list_value_length(lists)).fill_null(0).to_numpy()
    elements = lists.flatten()
    starts, data = _layout(_join(_fields(elements, ColumnType(kind.name.removesuffix("[]"), 0))))
    bodies = _strings(starts[np.append(0, sizes.cumsum())], data)
    # Dimensions, whether there are NULLs, the elements' type, their number and the first index.
    header = (1, int(elements.null_count > 0), kind.element_oid, sizes.astype("i4"), 1)
    return [_records(len(lists), 4 * len(header) + _lengths(bodies), *header), bodies]


def _bits(digits: pa.Array) -> list[pa.Array]:
    """From text such as '0110': the number of bits, then the bits, filled up to whole bytes."""
    digits = digits.cast(pa.large_binary())
    sizes = _lengths(digits)
    starts, data = _layout(_join([digits, pc.binary_repeat(_bytes(b"0"), -sizes % 8)]))
    bits = data - ord("0")
    if (bits > 1).any():
        raise ValueError("A bit column takes text made of 0 and 1.")
    bodies = _strings(starts // 8, np.packbits(bits))
    return [_records(len(digits), 4 + _lengths(bodies), sizes), bodies]


def _records(count: int, *columns: ArrayLike) -> pa.Array:
    """Numbers side by side, in network byte order. A Python integer takes four bytes."""
    arrays = [np.asarray(c, "i4" if isinstance(c, int) else None) for c in columns]
    records = np.empty(count, [(str(i), a.dtype.newbyteorder(">")) for i, a in enumerate(arrays)])
    for i, array in enumerate(arrays):
        records[str(i)] = array
    width = records.itemsize
    return _strings(np.arange(0, (count + 1) * width, width), records.view("u1"))


def _strings(starts: NDArray[Any], data: NDArray[np.uint8]) -> pa.Array:
    buffers = [None, pa.py_buffer(starts.astype("i8", copy=False)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.large_binary(), len(starts) - 1, buffers)


def _layout(strings: pa.Array) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """The reverse of `_strings`, for an array that is not a slice of another."""
    _, offsets, data = strings.buffers()
    starts = np.frombuffer(offsets, "i8", len(strings) + 1)
    return starts, np.frombuffer(data or b"", "u1", starts[-1])


def _lengths(strings: pa.Array) -> NDArray[np.int32]:
    return pl.Series(pc.binary_length(strings)).cast(pl.Int32).to_numpy()


def _join(parts: list[pa.Array]) -> pa.Array:
    return pc.binary_join_element_wise(*parts, _bytes(b"")) if len(parts) > 1 else parts[0]


def _bytes(value: bytes) -> pa.Scalar:
    """As pa.scalar, which imports pandas, like all that turns a Python value into Arrow's."""
    return _strings(np.array([0, len(value)]), np.frombuffer(value, "u1"))[0]
