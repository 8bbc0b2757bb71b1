"""Sequences and sums at the ends of the range."""

import numpy as np

import weft


def test_powers_of_two_scale_a_sequence():
    rng = np.random.default_rng(7)
    for exponent in -1074, -1060, 1014, *rng.integers(-1074, 1014, 20):
        start, stop, step = np.ldexp([-1000.0, 1001, 9], exponent).tolist()
        expected = np.ldexp(np.linspace(-1000, 1001, 5000), exponent)
        np.testing.assert_array_equal(weft.linspace(start, stop, 5000), expected)
        expected = np.ldexp(np.arange(-1000.0, 1001, 9), exponent)
        np.testing.assert_array_equal(weft.arange(start, stop, step), expected)


def test_a_span_that_overflows():
    assert weft.linspace(-1e308, 1e308, 3).tolist() == [-1e308, 0, 1e308]


def test_atomic_sums_keep_subnormals():
    terms, places = np.ldexp(np.float32([1, 2, 0, 4, 0, 8]), -149), [0, 1, 1, 0, 0, 1]
    sums = weft.zeros(2, "f4")
    np.add.at(sums, places, terms)
    source = "(f32[2] s) << [j] << (f32[j] x, i64[j] at) { atomic_add(&s(at(j)), x(j)); }"
    weft.kernels.nd(source, {"x": terms, "at": places}, {"s": sums})
    assert sums.tolist() == [10 * 2.0**-149, 20 * 2.0**-149]
