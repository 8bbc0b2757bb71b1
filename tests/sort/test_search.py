"""Searches for so many values that a device's groups each take several turns."""

import numpy as np

import weft

from commands import DEVICE, everywhere


@everywhere
def test_many_values_in_one_row():
    rng = np.random.default_rng(3)
    row = np.sort(rng.integers(0, 5000, 3001))
    values = rng.integers(-9, 5009, 10**6 + 3 if DEVICE in ("cpu", "opencl") else 2 * 10**7 + 3)
    found = weft.searchsorted(weft.asarray(row), weft.asarray(values))
    assert np.array_equal(np.asarray(found), np.searchsorted(row, values))
