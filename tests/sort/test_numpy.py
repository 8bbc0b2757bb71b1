"""Sorting against NumPy, on random views."""

from ctypes import c_int64

import numpy as np
import pytest
from numpy.testing import assert_array_equal as same

from weft._header import SearchOptions, SortOptions

from commands import on_cpu
from oracles import REALS, call, optional, sorting_keys

pytestmark = [on_cpu, pytest.mark.parametrize("dtype", REALS)]


@pytest.mark.parametrize(("shape", "axis"), [((5, 40, 3), 1), ((20011, 2), 0)])
def test_sort_and_kth(dtype, shape, axis):
    a = sorting_keys(np.random.default_rng(6), dtype, *shape)
    out, order, kth = np.empty_like(a), np.empty(shape, np.int64), np.empty_like(a.take(0, axis))
    call("sort", a, axis, out, options=SortOptions(indices=optional(order)))
    same(out, np.sort(a, axis))
    same(order, np.argsort(a, axis, kind="stable"))
    call("kth", a, axis, c_int64(17), kth)
    same(kth, np.partition(a, 17, axis).take(17, axis))


@pytest.mark.parametrize("length", [97, 255, 4099, 300007])
@pytest.mark.parametrize("spread", ["one value", "few bits", "many scales", "crowded", "all bits"])
def test_keys_of_any_spread(dtype, length, spread):
    """The radix sort chooses its digits by the bits that differ, in each bucket anew."""
    rng, size = np.random.default_rng(7), np.dtype(dtype).itemsize
    bits = rng.integers(0, 256**size, length, f"u{size}")
    if spread == "many scales":
        bits >>= rng.integers(0, 8 * size, length, bits.dtype)
    elif spread == "crowded":
        bits[rng.random(length) < 0.9] &= 63
    elif spread != "all bits":
        bits = bits % (1 if spread == "one value" else 40) + 100
    a = bits.view(dtype)
    wanted, order = np.argsort(a, kind="stable"), np.empty(length, np.int64)
    for options in SortOptions(), SortOptions(indices=optional(order)):
        out = np.empty_like(a)
        call("sort", a, 0, out, options=options)
        same(out.view(bits.dtype), bits[wanted])
    same(order, wanted)


def test_merge_and_search(dtype):
    rng = np.random.default_rng(6)
    first, second = (np.sort(sorting_keys(rng, dtype, length)) for length in (3000, 777))
    merged, order = np.empty(3777, dtype), np.empty(3777, np.int64)
    call("merge", first, second, 0, merged, options=SortOptions(indices=optional(order)))
    same(order, np.argsort(np.concatenate([first, second]), kind="stable"))
    sought, places = sorting_keys(rng, dtype, 9, 11), np.empty((9, 11), np.int64)
    for side in "left", "right":
        call("search", first, sought, places, options=SearchOptions(right=side == "right"))
        same(places, np.searchsorted(first, sought, side))
