"""Least squares and the pseudo-inverse tell a small singular value from a rounding error."""

import numpy as np
import pytest

import weft
from weft import linalg
from weft._header import SolveOptions

from commands import DEVICE, on_fast_devices
from oracles import FLOATS, call, optional, rng

TALL = 3000 if DEVICE == "opencl" else 300_000
each_real = pytest.mark.parametrize("dtype", ["f4", "f8"])


def near(got, expected, condition):
    """Within the usual bound for a problem of this condition number."""
    got = np.asarray(got)
    limit = 8 * condition * np.finfo(got.dtype).eps * np.linalg.norm(expected)
    assert np.linalg.norm(got - expected) <= limit, (got, expected)


def each_way(a, b):
    return linalg.lstsq(a, b)[0], linalg.pinv(a) @ b, linalg.qr_solve(a, b)


def test_a_line_through_many_points():
    x = np.linspace(0, 100, 100_000, dtype="f4")
    a = np.column_stack([x, np.ones_like(x)])
    for found in each_way(a, 2 * x + 50):
        near(found, [2, 50], 117)


@each_real
def test_a_weak_direction_stays_however_tall_the_matrix(dtype):
    weak = 1000 * np.finfo(dtype).eps
    u = np.linalg.qr(rng.standard_normal((TALL, 2)))[0]
    a = (u * [1, weak] @ [[0.6, 0.8], [-0.8, 0.6]]).astype(dtype)
    assert linalg.lstsq(a, a[:, 0])[2] == 2
    for found in each_way(a, a[:, 0]):
        near(found, [1, 0], 1 / weak)


def deficient(kind, m, n):
    """Constant columns are the worst for a long sum, since its errors all lean one way."""
    if kind == "constant":
        return np.ones((m, 1)) * rng.uniform(0.5, 1, n), 1
    if kind == "indicators":  # an intercept, and a column for each group
        groups = np.arange(m) * (n - 1) // m
        return np.column_stack([np.ones(m), np.eye(n - 1)[groups]]), n - 1
    a = rng.standard_normal((m, n))  # the last column is the small difference of two others
    a[:, 1] = a[:, 0] + a[:, 1] / 64
    a[:, -1] = a[:, 1] - a[:, 0]
    return a, n - 1


@each_real
@pytest.mark.parametrize("kind", ["constant", "indicators", "cancelling"])
@pytest.mark.parametrize(("m", "n"), [(4, 3), (TALL, 3), (TALL // 10, 40), (160, 40)])
def test_a_deficient_matrix_gives_the_least_norm_or_an_error(kind, m, n, dtype):
    exact, rank = deficient(kind, m, n)
    u, s, vh = np.linalg.svd(exact, full_matrices=False)
    expected = rng.standard_normal(rank) @ vh[:rank]
    a, b = exact.astype(dtype), (exact @ expected).astype(dtype)
    x, _, found, _ = linalg.lstsq(a, b)
    assert found == rank
    condition = s[0] / s[rank - 1]
    near(x, expected, max(n, np.sqrt(m)) * condition)  # the product of U' and b is a plain sum
    near(linalg.pinv(a.T), u[:, :rank] / s[:rank] @ vh[:rank], max(n, np.sqrt(m)) * condition)
    for matrix in a, a.T:
        with pytest.raises(weft.SingularError, match="does not have full rank"):
            linalg.qr_solve(matrix, matrix[:, 0])


def test_one_to_twelve():
    a, b, x = np.arange(1.0, 13).reshape(4, 3), np.array([1.0, 2, 3, 5]), np.empty(3)
    with pytest.raises(weft.SingularError, match="3 of 3 depends on those before it.*rcond"):
        call("lstsq", a, b, x)
    factors, tau, info = np.empty_like(a), np.empty(3), np.empty((), "i4")
    call("qr", a, factors, tau)
    call("qr_solve", factors, tau, b, x, options=SolveOptions(info=optional(info)))
    assert info == 3
    near(linalg.lstsq(a, b)[0], np.array([16, 13, 10]) / 90, 20)


@on_fast_devices
@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("end", ["subnormal", "small", "large"])
def test_the_ends_of_the_range(end, dtype):
    info = np.finfo(dtype)
    size = {
        "subnormal": 2 * info.smallest_subnormal,
        "small": info.tiny / 8,
        "large": info.max / 1024,
    }
    a = np.array([[1000, 1000], [1000, 1001]], dtype) * info.dtype.type(
        2.0 ** np.floor(np.log2(size[end]))
    )
    for found in linalg.lstsq(a, a[:, 0])[0], linalg.qr_solve(a, a[:, 0]):
        near(found, [1, 0], 4002)


def test_a_tiny_ill_conditioned_system():
    a = np.float32(1e-36) * np.array([[1, 1], [1, 1.001]], "f4")
    near(linalg.lstsq(a, a[:, 0])[0], [1, 0], 4002)


def test_the_units_of_a_column_do_not_make_it_dependent():
    """A date in seconds beside an intercept. A column of mere rounding errors is still left out."""
    seconds = 1.7e9 + np.arange(100.0)
    a = np.column_stack([seconds, np.ones(100)])
    x, _, rank, _ = linalg.lstsq(a, seconds - 1.7e9)
    assert rank == 2
    near(x * [1, 1 / 1.7e9], [1, -1], 1.2e8)
    near(linalg.pinv(a.T).T @ a * [[1, 1.7e9], [1 / 1.7e9, 1]], np.eye(2), 1.2e8)
    near(linalg.pinv(np.diag([1, 1e-20])), np.diag([1, 0]), 1)
