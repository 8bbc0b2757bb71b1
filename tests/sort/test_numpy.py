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
