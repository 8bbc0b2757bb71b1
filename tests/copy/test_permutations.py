"""Every permutation of arrays with short axes, against NumPy."""

from itertools import permutations

import numpy as np
import pytest

import weft

from commands import on_cpu


@on_cpu
@pytest.mark.parametrize("dtype", ["u1", "i2", "f4", "f8", "c16"])
@pytest.mark.parametrize("shape", [(3, 2, 1201, 3), (5, 67, 7, 9, 2), (9001, 3)])
def test_short_axes(dtype, shape):
    whole = np.random.default_rng(1).integers(0, 250, (*shape[:-1], shape[-1] + 1)).astype(dtype)
    ours = weft.asarray(whole)
    for view in np.s_[...], np.s_[::-1, ..., 1:]:
        for axes in permutations(range(len(shape))):
            found = weft.ascontiguousarray(ours[view].transpose(axes))
            assert np.array_equal(np.asarray(found), whole[view].transpose(axes)), axes
