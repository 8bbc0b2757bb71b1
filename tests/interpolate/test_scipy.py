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


@pytest.mark.parametrize("method", ["linear", "cubic", "spline"])
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_a_node_gets_its_value_whatever_is_beside_it(dtype, method):
    rng = np.random.default_rng(4)
    grid = rng.uniform(-1, 1, 50).astype(dtype)
    grid[3:-3:4] = np.resize([np.nan, np.inf, 1e30], 11)
    for origin, spacing in [(0, 1 / 49), (-1, 0.1), (7, -1 / 3), *rng.uniform(-9, 9, (20, 2))]:
        rounded_once = (origin + np.arange(50) * spacing).astype(dtype)
        in_the_dtype = np.arange(50, dtype=dtype) * grid.dtype.type(spacing) + grid.dtype.type(
            origin
        )
        for points in (
            rounded_once,
            in_the_dtype,
            np.linspace(origin, origin + 49 * spacing, 50, dtype=dtype),
        ):
            found = weft.interpolate(
                grid, points[:, None], method=method, cval=np.nan, origin=origin, spacing=spacing
            )
            np.testing.assert_array_equal(found, grid)


@pytest.mark.parametrize(
    ("origin", "spacing", "point", "index"),
    [(5000000.2, 0.5, 5000001, 1.6), (-100000, 0.1, 0.03, 1000000.3), (-3e38, 1e38, 2.5e38, 5.5)],
)
def test_single_precision_keeps_the_place_within_a_cell(origin, spacing, point, index):
    grid = np.arange(int(index) + 2, dtype="f4") - int(index)
    found = weft.interpolate(grid, np.float32([point]), origin=origin, spacing=spacing)
    # The point itself is rounded by up to 1.25 eps cells, and the fraction a few times more.
    assert abs(found.item() - index % 1) <= 4 * np.finfo("f4").eps


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_powers_of_two_scale_the_coordinates(dtype):
    rng, limits = np.random.default_rng(5), np.finfo(dtype)
    grid, points = rng.uniform(-1, 1, 11).astype(dtype), rng.integers(-127, 128, (99, 1))
    expected = np.interp(points[:, 0], -120 + 24 * np.arange(11), grid)
    low, high = limits.minexp - limits.nmant, limits.maxexp - 7
    for exponent in low, high, *rng.integers(low, high, 20):
        origin, spacing = np.ldexp([-120.0, 24], exponent)
        at = np.ldexp(points.astype(dtype), exponent)
        found = weft.interpolate(grid, at, mode="nearest", origin=origin, spacing=spacing)
        np.testing.assert_allclose(found, expected, 0, 8 * limits.eps)
    far = np.array([[limits.max], [-limits.max]], dtype)
    assert weft.interpolate(grid, far, mode="nearest", spacing=1e-9).tolist() == [grid[-1], grid[0]]


def test_a_spline_of_values_near_the_largest():
    """The coefficients of a checkerboard are 3^rank times its values."""
    grid = np.float32(1 - 2 * (np.indices((6, 7)).sum(0) % 2)) * np.float32(0.9)
    points = np.float32([[2.1, 3.05], [0.5, 0.25], [4.95, 1.1]])
    expected = scipy.ndimage.map_coordinates(np.float64(grid), points.T, order=3, mode="mirror")
    found = weft.interpolate(np.ldexp(grid, 128), points, method="spline", mode="mirror")
    np.testing.assert_allclose(np.ldexp(np.float64(np.asarray(found)), -128), expected, atol=1e-5)
