"""Interpolation against scipy.ndimage.map_coordinates."""

import numpy as np
import pytest
import scipy.ndimage

import weft

from commands import on_cpu

MODES = {"constant": "grid-constant", "wrap": "grid-wrap"}


@on_cpu
@pytest.mark.parametrize("rank", [1, 2, 3])
@pytest.mark.parametrize("mode", ["constant", "wrap", "nearest", "reflect", "mirror"])
@pytest.mark.parametrize(("method", "order"), [("linear", 1), ("spline", 3)])
def test_values(rank, mode, method, order):
    rng = np.random.default_rng(3)
    # SciPy's filter is exact at reflected ends only on axes about this long.
    grid, points = rng.uniform(-1, 1, (29, 31, 30)[:rank]), rng.uniform(-3, 34, (200, rank))
    out = weft.interpolate(grid, points, method=method, mode=mode, out=np.empty(200))
    expected = scipy.ndimage.map_coordinates(
        grid, points.T, order=order, mode=MODES.get(mode, mode)
    )
    # It pads by 12 elements, which leaves 0.268^(2 * 12 - 7) this far outside.
    bound = 2e-10 if order == 3 and mode in ("constant", "nearest") else 1e-13
    assert abs(out - expected).max() <= bound
