"""Frames that are made on another thread."""

import polars as pl
import pytest

from thematicfit.model.threads import ahead


def test_frames_come_in_order_and_then_their_makers_error():
    def frames():
        yield from (pl.DataFrame({"n": range(n)}) for n in (2, 0, 1))
        raise OSError("full")

    coming = ahead(frames())
    assert [next(coming).height for _ in range(3)] == [2, 0, 1]
    with pytest.raises(OSError, match="full"):
        next(coming)


def test_a_reader_that_stops_leaves_all_but_one_frame_unmade():
    frames = (pl.DataFrame({"n": [n]}) for n in range(9))
    coming = ahead(frames)
    next(coming)
    coming.close()
    assert next(frames).item() == 2
