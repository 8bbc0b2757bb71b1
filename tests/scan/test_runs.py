"""The CPU's reductions of long runs, at the edges of their vectors, runs and pieces."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import weft

from commands import on_cpu

pytestmark = on_cpu
DTYPES = "f4", "f8", "i4", "i8", "u1", "u8", "i2", "?"


def places(n):
    return {0, 1, n // 2, n - 2, n - 1, *(k for k in (31, 32, 2047, 2048, 16384) if k < n)}


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("n", [16, 131, 16_411, 300_001])
def test_one_element_that_stands_out(dtype, n):
    for place in places(n):
        host = np.zeros(n, dtype)
        host[[place, -1]] = 1
        for x in host, (host == 0).astype(dtype):
            for name in "argmax", "argmin", "max", "min", "any", "all", "sum":
                assert getattr(weft.asarray(x), name)().item() == getattr(x, name)(), (name, place)
        assert_array_equal(weft.nonzero(weft.asarray(host))[0].numpy(), host.nonzero()[0])


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("n", [131, 300_001])
def test_the_first_nan_wins(dtype, n):
    for place in places(n):
        host = np.full(n, np.inf, dtype)
        host[[place, -1]] = np.nan
        x = weft.asarray(host)
        assert (int(x.argmax()), int(x.argmin())) == (place, place)
        assert np.isnan(float(x.max())) and np.isnan(float(x.min())) and x.all()
    assert int(weft.full(n, -np.inf, dtype).argmax()) == 0


@pytest.mark.parametrize("shape", [(64, 2), (2, 1001, 7), (30_011, 3), (301, 64), (70_001, 43)])
def test_a_few_columns(shape):
    host = np.random.default_rng(2).integers(0, 50, shape).astype("f8")
    for x, a in (
        (host, weft.asarray(host)),
        (host[..., ::-1, ::-1], weft.asarray(host)[..., ::-1, ::-1]),
    ):
        for name in "argmax", "argmin", "max", "sum", "all":
            assert_array_equal(getattr(a, name)(-2).numpy(), getattr(x, name)(-2), name)
        np.testing.assert_allclose(a.var(-2).numpy(), x.var(-2), rtol=len(x) * 1e-15 + 1e-13)


@pytest.mark.parametrize("place", [0, 1, 2])
def test_the_variance_with_an_infinity_is_nan(place):
    host = np.array([[-2.0, 5, 1], [1, 2, 3]])
    host[0, place] = np.inf
    assert_array_equal(weft.asarray(host).var(1).numpy(), [np.nan, 2 / 3])
