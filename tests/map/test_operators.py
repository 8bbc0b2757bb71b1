"""Operators on complex numbers in a text, against the same expression in NumPy."""

import numpy as np
import pytest

import weft

from commands import everywhere, on_fast_devices

pytestmark = on_fast_devices
A, B = np.array([1 + 2j, -3j, 0.5]), np.complex64([2 - 1j, -3j, 4])
X = np.array([0.5, 2, -1])


def mapped(code, dtype="c16", **options):
    y = np.ones(3, dtype)
    weft.kernels.map(code, {"a": A, "b": B, "x": X}, {"y": y}, **options)
    return y


@pytest.mark.parametrize(
    "expression",
    ["a * b - a / b + 2", "-a * x + x * -(b + 1) / 2 - 1 / a", "(a == b) + 2 * (b != 4)"],
)
def test_an_expression(expression):
    expected = eval(expression, {"a": A, "b": B, "x": X})
    np.testing.assert_allclose(mapped(f"y = {expression};"), expected, 1e-6)


@everywhere
def test_declarations_updates_and_functions():
    code = """typedef weft_c64 C;
        C z = a, v[2] = {b, b}, *p = v;
        for (int k = 0; k < 2; k++) { v[k] *= k + 2; z += *(p + k); }
        { float z = 3; y *= z * z; }
        y -= x > 0 ? square(z) : 1;
        y /= weft_cconj(b) + b.re * 2;"""
    got = mapped(code, "c8", preamble="weft_c64 square(weft_c64 x) { return x * x; }")
    expected = (9 - np.where(X > 0, (A + 5 * B) ** 2, 1)) / (B.conj() + 2 * B.real)
    np.testing.assert_allclose(got, expected, 1e-6)


def test_a_real_factor_keeps_an_infinity():
    assert mapped("y.re = INFINITY; y.im = 1; y = 2 * y * 2; y *= 2;")[0] == complex(np.inf, 8)


def test_a_fold():
    total = np.zeros((), "c16")
    options = {"combine": "left.p *= right.p;", "identity": "p = 1;"}
    weft.kernels.map_reduce("p = a + 1;", {"a": A}, {"p": total}, **options)
    np.testing.assert_allclose(total, (A + 1).prod(), 1e-15)
