"""bool, int8, int16 and uint16 in each kind of operation of the library."""

import numpy as np
import pytest

import weft

from commands import everywhere, on_fast_devices

pytestmark = on_fast_devices
NARROW = ["bool", "int8", "int16", "uint16"]


def pair(dtype, size=3001):
    """Over the dtype's whole range."""
    values = np.random.default_rng(1).integers(-(2**15), 2**15, size)
    host = values > 0 if dtype == "bool" else values.astype(dtype)
    return host, weft.asarray(host)


def assert_same(got, expected):
    assert got.dtype == expected.dtype
    np.testing.assert_array_equal(got.numpy(), expected)


@pytest.mark.parametrize("dtype", NARROW)
def test_operations(dtype):
    host, a = pair(dtype)
    for call in (
        lambda x: x + x[::-1],
        lambda x: x.astype("f4").astype(dtype),
        lambda x: x.sum(dtype=dtype),
        lambda x: x.cumsum(dtype=dtype),
        lambda x: x.min(),
        lambda x: x.argmax(),
        lambda x: x[x > x[::-1]],
        lambda x: x[:2500].reshape(50, 50) @ x[:50],
        lambda x: np.sort(x),
        lambda x: np.unique(x),
        lambda x: np.searchsorted(np.sort(x), x),
        lambda x: np.histogram(x.astype("i1") if dtype == "bool" else x, np.int8([-5, 0, 99]))[0],
    ):
        assert_same(call(a), call(host))
    total, expected = weft.zeros(7, dtype), np.zeros(7, dtype)
    np.add.at(total, weft.arange(a.size, dtype="i2") % 7, a)
    np.add.at(expected, np.arange(a.size) % 7, host)
    assert_same(total, expected)


@pytest.mark.parametrize("dtype", NARROW)
def test_an_exclusive_extreme_starts_at_the_dtypes_own(dtype):
    a = pair(dtype, 2)[1]
    limits = (False, True) if dtype == "bool" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    for op, limit in zip(("max", "min"), limits, strict=True):
        assert weft.scan(a, op=op, exclusive=True).tolist() == [limit, a[0].item()]


@everywhere
def test_a_bool_takes_any_number_as_true():
    flags, a = weft.empty(4, bool), weft.asarray(np.int16([0, 256, -1, 1]))
    weft.kernels.map("y = x;", {"x": a}, {"y": flags})
    assert flags.view("u1").tolist() == [0, 1, 1, 1]
    assert weft.ones(512, bool).sum(dtype=bool).view("u1").item() == 1
    assert (a.astype("i1") * a.astype("i1") - 2).tolist() == [-2, -2, -1, -1]


def test_a_loaded_mask_is_a_mask(tmp_path):
    np.save(tmp_path / "mask.npy", [False, True, True])
    assert weft.arange(3.0)[weft.load(tmp_path / "mask.npy")].tolist() == [1, 2]
    assert weft.asarray([-1]).astype(np.uint16).item() == 65535
