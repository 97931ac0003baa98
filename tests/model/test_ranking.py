"""The vectorised ranking and its blocks against plain sorting."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from thematicfit.model.blocks import BLOCK, blocks
from thematicfit.model.prototypes import Prototypes
from thematicfit.model.ranking import rank_rows

WEIGHTS = st.sampled_from([0, 0, 1e-30, 0.5, 1, 1 + 1e-9, 2, 3e30])


@given(st.lists(st.lists(WEIGHTS, min_size=8, max_size=8), min_size=1), st.integers(1, 9))
def test_rank_rows_equals_sorting_the_rounded_weights(rows, n):
    lengths, features, weights = rank_rows(csr_array(np.array(rows, dtype=float)), n)
    expected = [sorted((-np.float32(w), i) for i, w in enumerate(row) if w)[:n] for row in rows]
    assert list(lengths) == [len(row) for row in expected]
    assert list(zip(-weights, features, strict=True)) == [cell for row in expected for cell in row]


@given(st.lists(st.sampled_from([0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 3 * BLOCK]), max_size=6))
def test_blocks_unfold_to_what_went_in(sizes):
    lengths = np.array(sizes, dtype=np.int64)
    rows = blocks("owner", np.arange(len(sizes)), lengths, values=np.arange(lengths.sum()))
    unfolded = [
        (owner, first_rank + i, value)
        for owner, first_rank, values in rows.iter_rows()
        for i, value in enumerate(values)
    ]
    ranks = [(owner, rank) for owner, size in enumerate(sizes) for rank in range(1, size + 1)]
    assert unfolded == [(*pair, value) for value, pair in enumerate(ranks)]
    assert all(0 < len(values) <= BLOCK for values in rows["values"])


def test_rows_stay_apart_when_feature_ids_leave_few_bits_for_them():
    n_rows, last = 40, 2**30
    vectors = csr_array(
        (np.ones(n_rows), last - np.arange(n_rows), np.arange(n_rows + 1)), shape=(n_rows, last + 1)
    )
    lengths, features, weights = rank_rows(vectors, 1)
    assert list(features) == [last - i for i in range(n_rows)]
    assert set(lengths) == set(weights) == {1}


@pytest.mark.parametrize("seed", range(40))
def test_prototypes_are_the_sorted_sums_of_their_words(seed):
    """Many weights tie, some only once they are rounded, and n is both under and over the width."""
    random = np.random.default_rng(seed)
    weights = random.choice(np.float32([1e-9, 0.5, 1, 2, 3.3]), (6, 60))
    weights *= random.random(weights.shape) < random.choice([0, 0.05, 0.3, 0.9])
    members, n = random.random((5, 6)) < 0.5, int(random.choice([1, 3, 7, 25, 70]))

    lengths, features, found = Prototypes(csr_array(weights)).top(csr_array(1.0 * members), n)

    sums = [np.float32(weights[row].sum(axis=0, dtype=float)) for row in members]
    expected = [sorted((-w, i) for i, w in enumerate(row) if w)[:n] for row in sums]
    assert list(lengths) == [len(row) for row in expected]
    assert list(zip(-found, features, strict=True)) == [cell for row in expected for cell in row]
