"""Histograms of many bins, most of whose elements are placed without a look at the edges."""

import numpy as np
import pytest

import weft


@pytest.mark.parametrize("ends", [(-1, 1), (0.1, 0.7), None])
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_even_edges_are_numpy_s(dtype, ends):
    x = np.random.default_rng(0).uniform(-1, 1, 100).astype(dtype)
    for bins in 1, 7, 10007:
        found = np.asarray(weft.histogram_bin_edges(weft.asarray(x), bins, ends))
        expected = np.histogram_bin_edges(x, bins, ends)
        assert found.dtype == expected.dtype and np.array_equal(found, expected)


@pytest.mark.parametrize("unevenness", [0, 0.3, 5])
def test_elements_on_and_beside_the_edges(unevenness):
    rng = np.random.default_rng(1)
    edges = np.sort((np.arange(20001) + rng.uniform(0, unevenness, 20001)) / 7).astype("f4")
    beside = [np.nextafter(edges, np.float32(way)) for way in (-np.inf, np.inf)]
    x = np.concatenate([edges, *beside, rng.uniform(-9, 2900, 1 << 20).astype("f4")])
    counts = weft.histogram(weft.asarray(x), weft.asarray(edges))[0]
    assert np.array_equal(np.asarray(counts), np.histogram(x, edges)[0])
