"""Moves by index, sequences and random numbers against NumPy and SciPy."""

from ctypes import c_uint64

import numpy as np
import pytest
from numpy.testing import assert_array_equal as same
from scipy import stats

from weft._header import RandomOptions

from commands import on_cpu
from oracles import REALS, call, sorting_keys

pytestmark = on_cpu


@pytest.mark.parametrize("dtype", REALS)
def test_gather_and_scatter(dtype):
    rng = np.random.default_rng(6)
    a, out = sorting_keys(rng, dtype, 30, 7), np.empty((50, 7), dtype)
    rows, along = rng.integers(-30, 30, 50, np.int32), rng.integers(-30, 30, (50, 7), np.int32)
    call("gather", a, rows, 0, out)
    same(out, a.take(rows, 0))
    call("gather", a, along, 0, out)
    same(out, np.take_along_axis(a, along, 0))
    call("gather", a[:, 0], along, 0, out)
    same(out, a[:, 0][along])
    terms, expected = rng.integers(0, 9, (50, 7)).astype(dtype), a.copy()
    np.add.at(expected[:, 0], along, terms)
    call("scatter_add", terms, along, 0, a[:, 0])
    same(a, expected)
    expected[rows] = terms
    call("scatter", terms, rows, 0, a)
    same(a, expected)


@pytest.mark.parametrize("dtype", REALS)
def test_linspace(dtype):
    spaced = np.empty(101, dtype)
    call("linspace", np.array(0.1), np.array(99.7), spaced)
    same(spaced, np.linspace(0.1, 99.7, 101, dtype=dtype))


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize(("distribution", "name"), enumerate(["uniform", "norm"]))
def test_distribution(dtype, distribution, name):
    """Over many seeds, the p-values of the fit and of neighbours' correlation must be uniform."""
    x, fits, correlations = np.empty(20_000, dtype), [], []
    for seed in range(50):
        call("random", c_uint64(seed), x, options=RandomOptions(distribution))
        fits.append(stats.kstest(x, name).pvalue)
        correlations.append(stats.pearsonr(x[::2] ** 2, x[1::2] ** 2)[1])
    assert stats.kstest(fits, "uniform").pvalue > 1e-3
    assert stats.kstest(correlations, "uniform").pvalue > 1e-3
