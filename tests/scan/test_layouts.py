"""Reductions of every axis against NumPy, on shapes that take the CPU's different walks."""

from itertools import permutations

import numpy as np
import pytest

import weft

from commands import on_cpu

SHAPES = (300, 1031), (70, 4099), (3, 700, 3), (9, 100, 17), (2, 40, 5, 3), (40000, 7)


@on_cpu
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("dtype", ["u1", "f4", "f8", "c8"])
def test_every_axis_of_every_layout(shape, dtype):
    """The sums of small integers are exact, and their extremes come many times."""
    whole = np.random.default_rng(2).integers(0, 99, shape).astype(dtype)
    names = ["sum"] + ["max", "min", "argmax", "argmin", "any"] * (dtype != "c8")
    ours = weft.asarray(whole)
    for view in np.s_[...], np.s_[..., 1::2]:
        for order in permutations(range(len(shape))):
            a, b = ours[view].transpose(order), whole[view].transpose(order)
            wide = b.astype("c16" if dtype == "c8" else "f8")
            for name in names:
                found = getattr(a, name)(0)
                assert np.array_equal(np.asarray(found), getattr(b, name)(0)), (name, order)
            for name in "mean", "var":
                found = getattr(a, name)(0)
                rtol = 8 * np.finfo(found.dtype).eps if found.dtype != "f8" else len(b) * 2e-16
                np.testing.assert_allclose(np.asarray(found), getattr(wide, name)(0), rtol)
