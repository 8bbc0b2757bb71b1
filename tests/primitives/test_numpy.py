"""The primitives against NumPy, on random views."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal as same

from commands import on_cpu
from oracles import REALS, call, sorting_keys

pytestmark = [on_cpu, pytest.mark.parametrize("dtype", REALS)]


def test_partition(dtype):
    rng = np.random.default_rng(6)
    a, mask = sorting_keys(rng, dtype, 70, 90), (rng.random(90) < 0.3).view(np.uint8)
    out, flags = np.empty(a.size, dtype), np.broadcast_to(mask != 0, a.shape)
    call("partition", a, mask, out, np.empty((), np.int64))
    same(out, np.concatenate([a[flags], a[~flags]]))


def test_unique_and_reduce_by_key(dtype):
    rng = np.random.default_rng(6)
    ordered = np.sort(sorting_keys(rng, dtype, 70, 90), None)
    out, count = np.empty_like(ordered), np.empty((), np.int64)
    call("unique", ordered, out, count)
    distinct, starts = np.unique(ordered, return_index=True)
    same(out[: int(count)], distinct)
    values, sums = rng.integers(-9, 9, out.size, np.int32), np.empty(out.size, np.int32)
    call("reduce_by_key", ordered, values, out, sums, count)
    same(sums[: int(count)], np.add.reduceat(values, starts))


def test_histogram(dtype):
    a = sorting_keys(np.random.default_rng(6), dtype, 70, 90)
    edges, counts = np.linspace(-50, 80, 27, dtype=np.float32), np.empty(26, np.int64)
    call("histogram", a, edges, counts)
    same(counts, np.histogram(a.astype(float), edges)[0])
