"""What the tests of the Python package share."""

import unittest

import numpy as np

import weft

rng = np.random.default_rng(9)
FLOATS = "f4", "f8", "c8", "c16"


def sample(shape, dtype="f8"):
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return rng.random(shape) < 0.5
    if dtype.kind in "iu":
        return rng.integers(-9 * (dtype.kind == "i"), 10, shape).astype(dtype)
    values = rng.uniform(-2, 2, shape)
    return (values + 1j * rng.uniform(-2, 2, shape) if dtype.kind == "c" else values).astype(dtype)


def everywhere(test):
    """Marks a test that runs on OpenCL too, where each new kind of call costs a kernel."""
    test.everywhere = True
    return test


class Case(unittest.TestCase):
    def same(self, got, expected, roundings=0):
        """Shape, dtype and values, which may be off by so many roundings of the largest one."""
        got, expected = np.asarray(got), np.asarray(expected)
        self.assertEqual((got.shape, got.dtype), (expected.shape, expected.dtype))
        if roundings and expected.dtype.kind in "fc":
            largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
            np.testing.assert_allclose(
                got, expected, 0, roundings * np.finfo(got.dtype).eps * largest
            )
        else:
            np.testing.assert_array_equal(got, expected)

    def pair(self, shape, dtype="f8"):
        host = sample(shape, dtype)
        return host, weft.asarray(host)
