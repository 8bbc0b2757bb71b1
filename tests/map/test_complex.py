"""The complex functions of users' texts: each part, across the range, and at infinities."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

import weft

CODE = """p = weft_cmul(a, b); q = weft_cdiv(a, b);
e = weft_cexp(a); l = weft_clog(a); s = weft_csqrt(a); m = weft_cabs(a);"""
pytestmark = pytest.mark.parametrize("dtype", ["c8", "c16"])


def joined(re, im, dtype):
    z = np.empty(len(re), dtype)
    z.real, z.imag = re, im
    return z


def compute(a, b):
    outputs = {name: np.empty_like(a) for name in "pqels"} | {"m": np.empty(len(a), a.real.dtype)}
    weft.kernels.map(CODE, {"a": a, "b": b}, outputs)
    return outputs


def assert_accurate(found, exact, roundings):
    """Against long doubles, which have the range to spare."""
    limits = np.finfo(found.dtype)
    with np.errstate(all="ignore"):
        bound = roundings * (limits.eps * abs(exact) + np.longdouble(limits.smallest_subnormal))
        overflows = abs(exact) + bound > limits.max
        right = np.where(
            np.isinf(found), overflows & (found * exact > 0), abs(found - exact) <= bound
        )
    assert right.all(), (np.flatnonzero(~right)[:5], found[~right][:5], exact[~right][:5])


def long_doubles(fractions):
    def rounded(x):
        shift = 62 - x.numerator.bit_length() + x.denominator.bit_length()
        return np.ldexp(np.longdouble(round(x * Fraction(2) ** shift)), -shift)

    return np.array([rounded(x) for x in fractions])


def samples(dtype):
    rng, limits, n = np.random.default_rng(8), np.finfo(dtype), 400
    low, high = limits.minexp - limits.nmant + 2, limits.maxexp

    def numbers(exponents):
        parts = np.ldexp(rng.uniform(0.5, 0.99, (2, n)) * rng.choice([-1, 1], (2, n)), exponents)
        return joined(*parts, dtype)

    def anywhere():
        ends = rng.choice([low, low + 9, high // 2, high // 2 + 1, high], n)
        return [
            numbers(rng.integers(low, high + 1, (2, n))),
            numbers(rng.integers(low, high, n)),
            numbers(ends),
        ]

    plain, circle = numbers(0), np.exp(1j * np.ldexp(rng.uniform(-4, 4, n), rng.integers(-9, 1, n)))
    huge = joined(
        np.log(limits.max) * rng.uniform(0.99, 2.2, n), numbers(rng.integers(low, 3, n)).real, dtype
    )
    huge[:50] = joined(np.log(limits.max) + rng.uniform(0, 0.3, 50), rng.uniform(0, 2, 50), dtype)
    nearly = plain * (1 + 4 * limits.eps * rng.uniform(-1, 1, n))  # so that one part cancels
    a = np.concatenate([*anywhere(), plain, plain, circle, huge]).astype(dtype)
    return a, np.concatenate([*anywhere(), nearly, 1j * nearly.conj(), plain, plain]).astype(dtype)


def test_each_part_is_accurate(dtype):
    a, b = samples(dtype)
    found = compute(a, b)
    ar, ai, br, bi = (
        np.array([Fraction(float(x)) for x in part]) for part in (a.real, a.imag, b.real, b.imag)
    )
    size = br * br + bi * bi
    assert_accurate(found["p"].real, long_doubles(ar * br - ai * bi), 2)
    assert_accurate(found["p"].imag, long_doubles(ar * bi + ai * br), 2)
    assert_accurate(found["q"].real, long_doubles((ar * br + ai * bi) / size), 5)
    assert_accurate(found["q"].imag, long_doubles((ai * br - ar * bi) / size), 5)
    wide = a.astype(np.clongdouble)
    with np.errstate(all="ignore"):
        # OpenCL allows 3 or 4 roundings for each real function, and 6 for atan2.
        for name, exact, roundings in (
            ("e", np.exp(wide), 18),
            ("l", np.log(wide), 8),
            ("s", np.sqrt(wide), 8),
        ):
            assert_accurate(found[name].real, exact.real, roundings)
            assert_accurate(found[name].imag, exact.imag, roundings)
    assert_accurate(found["m"], abs(wide), 4)


def test_special_values_follow_annex_g(dtype):
    parts = [0.0, -0.0, 1.0, -2.0, np.inf, -np.inf, np.nan]
    ar, ai, br, bi = np.array([*itertools.product(parts, repeat=4)]).T
    a, b = joined(ar, ai, dtype), joined(br, bi, dtype)
    found = compute(a, b)
    with np.errstate(all="ignore"):
        for name, function in ("e", np.exp), ("l", np.log), ("s", np.sqrt):
            for got, wanted in (
                (found[name].real, function(a).real),
                (found[name].imag, function(a).imag),
            ):
                # Annex G leaves some signs open where an argument is a NaN or both are infinite.
                signed = ~np.isnan(wanted) & ~np.isnan(a) & np.isfinite(ai)
                np.testing.assert_allclose(abs(got), abs(wanted), 18 * np.finfo(dtype).eps)
                assert np.array_equal(np.signbit(got[signed]), np.signbit(wanted[signed]))
    finite_a, finite_b = np.isfinite(a), np.isfinite(b)
    assert np.isinf(found["m"][np.isinf(a)]).all()
    assert np.isinf(found["p"][np.isinf(a) & (np.isinf(b) | (finite_b & (b != 0)))]).all()
    assert np.isinf(found["q"][np.isinf(a) & finite_b]).all()
    assert np.isinf(found["q"][finite_a & (a != 0) & (b == 0)]).all()
    assert (found["q"][finite_a & np.isinf(b)] == 0).all()
    plain = finite_a & finite_b
    assert found["p"][plain].tobytes() == (a[plain] * b[plain]).tobytes()


@pytest.mark.parametrize("step", [1, -2])
def test_a_rare_element_among_ordinary_ones_in_place(dtype, step):
    """The CPU tries each block without the rare paths first."""
    large = float(np.finfo(dtype).max) / 2 * (1 + 1j)
    a, expected = np.full(2000, 3 + 4j, dtype)[::step], np.full(2000, 0.25, dtype)[::step]
    a[700] = large
    b = weft.asarray(a * a.real.dtype.type(0.25))
    b /= a
    np.testing.assert_allclose(b.numpy(), expected, 4 * np.finfo(dtype).eps)
    a[700], expected[:] = complex(np.inf, np.inf), -4 + 3j
    expected[700] = complex(-np.inf, np.inf)
    weft.kernels.map("a = weft_cmul(a, b);", {"b": np.array(1j, dtype)}, {"a": a})
    np.testing.assert_array_equal(a, expected)
