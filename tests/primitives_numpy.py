"""Sorting, the primitives and moves by index against NumPy and SciPy, on random views.

tests/primitives_numpy.py DTYPE...    (default: every real dtype)
"""

import ctypes as c
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import scipy.stats
from binding import DTYPES, Array, Weft
from numpy.typing import NDArray

Data = NDArray[Any]
Results = Iterator[tuple[str, Data, Data]]
rng = np.random.default_rng(6)


class Options(c.Structure):
    """The layout that the sorts' and the segments' options share; long enough for the others'."""

    _fields_ = (
        ("first", c.c_int32),
        ("second", c.c_int32),
        ("array", c.POINTER(Array)),
        ("reserved", c.c_uint64 * 16),
    )


def call(weft: Weft, name: str, *arguments: object, options: Options | None = None) -> None:
    views = (weft.view(a) if isinstance(a, np.ndarray) else a for a in arguments)
    weft.call(name, *views, c.byref(options) if options else None)


def keys(dtype: str, *shape: int) -> Data:
    """Repeats, both signs, and for floats the special values, in a view with its axes shuffled."""
    order = rng.permutation(len(shape))
    a = rng.integers(-100, 100, [shape[axis] for axis in order]).astype(dtype)
    if a.dtype.kind == "f":
        a.flat[rng.integers(0, a.size, a.size // 8)] = [np.nan, -0.0, np.inf, -np.inf, 0.25]
    return a.transpose(np.argsort(order))


def sorts(weft: Weft, dtype: str) -> Results:
    for shape, axis in ((5, 40, 3), 1), ((20011, 2), 0):
        a = keys(dtype, *shape)
        out, order = np.empty_like(a), np.empty(shape, np.int64)
        indexed = Options(array=c.pointer(weft.view(order)))
        call(weft, "sort", a, axis, out, options=indexed)
        yield "sort", out, np.sort(a, axis)
        yield "argsort", order, np.argsort(a, axis, kind="stable")
        kth = np.empty_like(a.take(0, axis))
        call(weft, "kth", a, axis, c.c_int64(17), kth)
        yield "kth", kth, np.partition(a, 17, axis).take(17, axis)
    first, second = np.sort(keys(dtype, 3000)), np.sort(keys(dtype, 777))
    merged, order = np.empty(3777, dtype), np.empty(3777, np.int64)
    call(
        weft, "merge", first, second, 0, merged, options=Options(array=c.pointer(weft.view(order)))
    )
    yield "merge", order, np.argsort(np.concatenate([first, second]), kind="stable")
    sought, places = keys(dtype, 9, 11), np.empty((9, 11), np.int64)
    for upper in 0, 1:
        call(weft, "search", first, sought, places, options=Options(second=upper))
        yield "search", places, np.searchsorted(first, sought, "right" if upper else "left")


def primitives(weft: Weft, dtype: str) -> Results:
    a, count = keys(dtype, 70, 90), np.empty((), np.int64)
    mask, out = (rng.random(90) < 0.3).view(np.uint8), np.empty(a.size, dtype)
    flags = np.broadcast_to(mask != 0, a.shape)
    call(weft, "partition", a, mask, out, count)
    yield "partition", out, np.concatenate([a[flags], a[~flags]])
    ordered = np.sort(a, None)
    call(weft, "unique", ordered, out, count)
    distinct, starts = np.unique(ordered, return_index=True)
    yield "unique", out[: int(count)], distinct
    values, sums = rng.integers(-9, 9, a.size, np.int32), np.empty(a.size, np.int32)
    call(weft, "reduce_by_key", ordered, values, out, sums, count)
    yield "reduce by key", sums[: int(count)], np.add.reduceat(values, starts)
    edges, counts = np.linspace(-50, 80, 27, dtype=np.float32), np.empty(26, np.int64)
    call(weft, "histogram", a, edges, counts)
    yield "histogram", counts, np.histogram(a.astype(float), edges)[0]


def moves(weft: Weft, dtype: str) -> Results:
    a = keys(dtype, 30, 7)
    rows, out = rng.integers(-30, 30, 50, np.int32), np.empty((50, 7), dtype)
    call(weft, "gather", a, rows, 0, out)
    yield "take", out, a.take(rows, 0)
    along = rng.integers(-30, 30, (50, 7), np.int32)
    call(weft, "gather", a, along, 0, out)
    yield "take along axis", out, np.take_along_axis(a, along, 0)
    call(weft, "gather", a[:, 0], along, 0, out)
    yield "take from a vector", out, a[:, 0][along]
    terms, expected = rng.integers(0, 9, (50, 7)).astype(dtype), a.copy()
    np.add.at(expected[:, 0], along, terms)
    call(weft, "scatter_add", terms, along, 0, a[:, 0])
    yield "add at", a, expected
    expected[rows] = terms
    call(weft, "scatter", terms, rows, 0, a)
    yield "put", a, expected
    spaced = np.empty(101, dtype)
    call(weft, "linspace", np.array(0.1), np.array(99.7), spaced)
    yield "linspace", spaced, np.linspace(0.1, 99.7, 101, dtype=dtype)


def distributions(weft: Weft, dtype: str) -> Results:
    """Over many seeds, the p-values of the fit and of neighbours' correlation must be uniform."""
    if dtype not in ("float32", "float64"):
        return
    for normal, name in enumerate(["uniform", "norm"]):
        x, fits, correlations = np.empty(20_000, dtype), [], []
        for seed in range(50):
            call(weft, "random", c.c_uint64(seed), x, options=Options(first=normal))
            fits.append(scipy.stats.kstest(x, name).pvalue)
            correlations.append(scipy.stats.pearsonr(x[::2] ** 2, x[1::2] ** 2)[1])
        pooled = np.array([scipy.stats.kstest(p, "uniform").pvalue for p in (fits, correlations)])
        yield name, pooled > 1e-3, np.array([True, True])


def main() -> int:
    families: list[Callable[[Weft, str], Results]] = [sorts, primitives, moves, distributions]
    passed = failed = 0
    with Weft() as weft:
        for dtype in sys.argv[1:] or [name for name in DTYPES if "complex" not in name]:
            for family in families:
                for name, got, expected in family(weft, dtype):
                    right = np.array_equal(got, expected, equal_nan=True)
                    passed, failed = passed + right, failed + (not right)
                    if not right:
                        print(f"FAIL  {name} {dtype}")
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
