"""Pivoted QR, LDL', band matrices, condition estimates and the generalized eigh, against SciPy."""

import numpy as np
import pytest
import scipy.linalg as sl
from numpy.testing import assert_allclose, assert_array_equal

import weft
from weft import linalg
from weft._header import EighxOptions, SolveOptions, Structure

from commands import on_cpu, on_fast_devices
from oracles import FLOATS, call, optional, sample

A = np.asarray
every_dtype = pytest.mark.parametrize("dtype", FLOATS)


def adjoint(a):
    return np.swapaxes(a, -1, -2).conj()


def hermitian(shape, dtype="f8"):
    a = sample(shape, dtype)
    return a + adjoint(a)


def definite(shape, dtype="f8"):
    a = sample(shape, dtype)
    return a @ adjoint(a) + shape[-1] * np.eye(shape[-1], dtype=dtype)


def near(found, expected, size=1):
    """To within 30 roundings of the largest element, `size` times over."""
    found = A(found)
    bound = 30 * size * np.finfo(found.dtype).eps * np.abs(expected).max(initial=0)
    assert found.shape == np.shape(expected)
    assert_allclose(found, expected, rtol=0, atol=bound)


def whole(ab, below):
    n, above = ab.shape[1], len(ab) - 1 - below
    i, j = np.indices((n, n))
    return np.where((i - j <= below) & (j - i <= above), ab[(above + i - j) % len(ab), j], 0)


# ---- eigh


@on_fast_devices
@every_dtype
@pytest.mark.parametrize("kind", [1, 2, 3])
@pytest.mark.parametrize("n", [6, 75])
def test_each_type_of_generalized_problem(dtype, kind, n):
    a, b = hermitian((2, n, n), dtype), definite((n, n), dtype)
    w, v = map(A, linalg.eigh(np.triu(a), "U", b=np.triu(b), type=kind, subset_by_index=(1, 4)))
    for i in range(2):
        near(w[i], sl.eigvalsh(a[i], b, type=kind)[1:5], n)
        left = [a[i], a[i] @ b, b @ a[i]][kind - 1] @ v[i]
        near(left, (b @ v[i] if kind == 1 else v[i]) * w[i], n)
        near(adjoint(v[i]) @ (sl.solve(b, v[i]) if kind == 3 else b @ v[i]), np.eye(4), n)


@on_cpu
@pytest.mark.parametrize("n", [5, 80])
def test_an_interval_is_open_on_the_left_and_pads_a_batch_with_nan(n):
    a = np.stack([np.diag(np.arange(n) * step) for step in (1.0, 2.0)])
    w, v = map(A, linalg.eigh(a, subset_by_value=(1, 4)))
    assert_array_equal(w, [[2, 3, 4], [2, 4, np.nan]])
    assert_array_equal(abs(v[0]), np.eye(n)[:, 2:5])
    assert_array_equal(abs(v[1, :, :2]), np.eye(n)[:, 1:3])
    assert np.isnan(v[1, :, 2]).all()
    assert linalg.eigh(a[0], subset_by_value=(-np.inf, -1)).eigenvectors.shape == (n, 0)
    values, count = np.zeros(2), np.zeros((), "i8")
    options = EighxOptions(by_value=1, low=0.5, high=np.inf, count=optional(count))
    call("eighx", a[0], None, values, None, options=options)
    assert (values.tolist(), count) == ([1, 2], n - 1)


@on_cpu
def test_a_b_that_is_not_definite_is_reported_with_its_place():
    a, b = hermitian((4, 3, 3)), definite((4, 3, 3))
    b[1], b[2, 0, 0], a[3, 1, 0] = np.diag([1, -1, 1]), np.inf, np.nan
    with pytest.raises(np.linalg.LinAlgError, match=r"matrix 1 .* not positive definite: pivot 2"):
        linalg.eigh(a, b=b)
    values, info = np.zeros((4, 3)), np.zeros(4, "i4")
    call("eighx", a, optional(b), values, None, options=EighxOptions(info=optional(info)))
    assert info.tolist() == [0, 3 + 2, 1, 1]
    near(values[0], sl.eigvalsh(a[0], b[0]), 3)


@on_cpu
def test_bad_subsets_are_refused():
    for subset in (2, 1), (-1, 1), (0, 3):
        with pytest.raises(ValueError, match="subset_by_index"):
            linalg.eigh(np.eye(3), subset_by_index=subset)
    with pytest.raises(ValueError, match="subset_by_value"):
        linalg.eigvalsh(np.eye(3), subset_by_value=(1, np.nan))
    with pytest.raises(TypeError, match="b="):
        linalg.eigh(np.eye(3), np.eye(3))
    with pytest.raises(ValueError, match="too few for 2 from number 2"):
        call("eighx", np.eye(3), None, np.zeros(2), None, options=EighxOptions(first=2))


# ---- Pivoted QR


@on_fast_devices
@every_dtype
@pytest.mark.parametrize("shape", [(40, 23), (7, 30)])
def test_pivoted_qr_is_scipys(dtype, shape):
    a = sample(shape, dtype)
    q, r, p = sl.qr(a, mode="economic", pivoting=True)
    found = linalg.qr(a, mode="economic", pivoting=True)
    assert_array_equal(A(found.P), p)
    near(found.Q, q, 40)
    near(found.R, r, 40)
    near(linalg.qr(a, "r", pivoting=True)[0], r, 40)


@on_fast_devices
def test_the_rank_of_a_tall_matrix_does_not_depend_on_its_height():
    t = np.linspace(0, 100, 200_000, dtype="f4")
    a = np.stack([t**0, t, 3 * t + 5, t**2 / 100], 1)
    assert int(linalg.qr(a, pivoting=True).rank) == 3
    assert A(
        linalg.qr(np.stack([np.zeros((3, 2)), np.ones((3, 2))]), pivoting=True).rank
    ).tolist() == [0, 1]


@on_cpu
def test_columns_of_any_size_are_ordered():
    a = sample((6, 4)) * [1e-300, 1e300, 1e-150, 1]
    q, r, p = map(A, linalg.qr(a, pivoting=True))
    assert p.tolist() == [1, 3, 2, 0]
    sizes = abs(a[:, p]).max(0)
    near(q @ (r / sizes), a[:, p] / sizes, 6)


# ---- LDL'


@on_fast_devices
@pytest.mark.parametrize("dtype", ["f8", "c16"])
@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize("conjugates", [True, False])
def test_ldl_chooses_scipys_pivots(dtype, lower, conjugates):
    n, a = 150, sample((150, 150), dtype)
    a += adjoint(a) if conjugates else a.T.copy()
    found = linalg.ldl(np.tril(a) if lower else np.triu(a), lower, conjugates)
    for ours, theirs in zip(found, sl.ldl(a, lower, conjugates), strict=True):
        assert_allclose(A(ours), theirs, atol=1e-9)
    b = sample((n, 2), dtype)
    x = A(linalg.ldl_solve(found, b, lower, conjugates))
    near(a @ x, b, n * abs(x).max())


@on_fast_devices
def test_ldl_of_a_saddle_point_problem_with_rows_for_several_groups():
    n = 600
    a = hermitian((n, n))
    a[: n // 2, : n // 2] = 0
    ld, order, b, x = a.copy(), np.zeros(n, "i4"), sample(n), np.zeros(n)
    call("ldl", ld, Structure.SYMMETRIC, ld, order)
    call("ldl_solve", ld, order, Structure.SYMMETRIC, b, x)
    near(a @ x, b, n * abs(x).max())


@on_cpu
def test_a_singular_matrix_has_ldl_factors_but_no_solution():
    a = np.array([[[0, 1, 0], [1, 0, 0], [0, 0, 2]], [[1, 1, 0], [1, 1, 0], [0, 0, 2]]], float)
    lu, d, _ = map(A, factors := linalg.ldl(a))
    assert_array_equal(lu @ d @ adjoint(lu), a)
    with pytest.raises(np.linalg.LinAlgError, match=r"matrix 1 .* singular: pivot 2 of 3"):
        linalg.ldl_solve(factors, np.ones(3))
    assert_allclose(A(linalg.ldl_rcond(factors, 2.0)), [0.5, 0])


@on_cpu
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_elements_that_are_not_finite_leave_a_permutation(bad):
    a = hermitian((70, 70))
    a[40, 3] = a[9, 9] = bad
    with pytest.raises(ValueError, match="infs or NaNs"):
        linalg.ldl(a)
    assert sorted(A(linalg.ldl(a, check_finite=False).perm)) == list(range(70))
    assert sorted(A(linalg.qr(a, pivoting=True).P)) == list(range(70))


# ---- Bands


@on_fast_devices
@every_dtype
@pytest.mark.parametrize(
    ("below", "above", "n"), [(2, 1, 9), (0, 0, 4), (3, 0, 6), (0, 2, 6), (5, 6, 4), (40, 7, 130)]
)
def test_banded_lu_is_lapacks(dtype, below, above, n):
    ab, b = sample((below + above + 1, n), dtype), sample((n, 3), dtype)
    a = whole(ab, below)
    x = A(linalg.solve_banded((below, above), ab, b))
    near(a @ x, b, n * abs(x).max())
    padded = np.vstack([np.zeros((below, n), dtype), ab])
    lu, pivots, _ = sl.get_lapack_funcs("gbtrf", [ab])(padded, below, above)
    factors = linalg.lu_factor_banded((below, above), ab)
    assert_array_equal(A(factors[1]), pivots)
    near(whole(A(factors[0]), below), whole(lu, below), n * n)
    near(linalg.lu_solve_banded((below, above), factors, b), x)


@on_fast_devices
@every_dtype
@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize(("width", "n"), [(0, 3), (2, 9), (5, 4), (40, 130)])
def test_banded_cholesky_is_scipys(dtype, lower, width, n):
    ab, b = sample((width + 1, n), dtype), sample(n, dtype)
    ab[0 if lower else -1] = 6 * width + 1
    below = width * lower
    factor = linalg.cholesky_banded(ab, lower=lower)
    expected = sl.cholesky_banded(ab, lower=lower)
    near(whole(A(factor), below), whole(expected, below))
    x = sl.cho_solve_banded((expected, lower), b)
    near(linalg.cho_solve_banded((factor, lower), b), x)
    near(linalg.solveh_banded(ab, b, lower=lower), x)


@on_cpu
def test_a_long_band_crosses_panels():
    n = 40_000
    ab, b = sample((2, 4, n)), sample(n)
    ab[:, 1] += 5
    near(linalg.solve_banded((2, 1), ab, b), [sl.solve_banded((2, 1), one, b) for one in ab], 10)
    ab[0, 0] = 23
    near(linalg.solveh_banded(ab[0], b, lower=True), sl.solveh_banded(ab[0], b, lower=True), 1000)


@on_cpu
def test_bad_bands_are_named():
    ab = np.ones((2, 3, 4)) * [[1], [4], [1]]
    ab[1, :, 2] = 0
    with pytest.raises(np.linalg.LinAlgError, match=r"matrix 1 .* singular: pivot 3 of 4"):
        linalg.solve_banded((1, 1), ab, np.ones(4))
    with pytest.raises(np.linalg.LinAlgError, match=r"matrix 1 .* not positive definite: pivot 3"):
        linalg.solveh_banded(ab[:, :2], np.ones(4))
    with pytest.raises(ValueError, match="need 4"):
        linalg.solve_banded((2, 1), ab, np.ones(4))
    options = SolveOptions(positive_definite=1)
    with pytest.raises(ValueError, match="below must be 2 for a lower triangle, or 0"):
        call("solve_banded", ab[0], weft._library.c_long(1), *np.ones((2, 4)), options=options)


# ---- All of them


def estimates(a):
    """Of a positive definite tridiagonal matrix, from each factorization."""
    norm = np.linalg.norm(a, 1)
    ab = np.stack([np.r_[0, a.diagonal(1)], a.diagonal(), np.r_[a.diagonal(-1), 0]]).astype(a.dtype)
    return [
        linalg.lu_rcond(linalg.lu_factor(a), norm),
        linalg.cho_rcond((linalg.cholesky(a, upper=True), False), norm),
        linalg.ldl_rcond(linalg.ldl(a, lower=False), norm, lower=False),
        linalg.lu_rcond_banded((1, 1), linalg.lu_factor_banded((1, 1), ab), norm),
        linalg.cho_rcond_banded((linalg.cholesky_banded(ab[:2]), False), norm),
    ]


@on_cpu
@pytest.mark.parametrize("scale", [1, 2.0**-1020, 2.0**1020])
def test_the_estimates_are_exact_for_a_matrix_with_a_positive_inverse(scale):
    a = 2 * np.eye(31) - np.eye(31, k=1) - np.eye(31, k=-1)
    assert_allclose([float(e) for e in estimates(a * scale)], 1 / np.linalg.cond(a, 1), rtol=1e-9)
    for lower, triangle in (True, np.tril(a)), (False, np.triu(a)):
        found = float(linalg.triangular_rcond(a * scale, lower))
        assert_allclose(found, 1 / np.linalg.cond(triangle, 1))


@on_cpu
@pytest.mark.parametrize("scale", [2.0**-1060, 2.0**1019])
def test_scaling_a_problem_through_changes_no_solution(scale):
    ab, x = np.array([[0, 1, 2, 1], [4, 5, 6, 4], [1, 2, 1, 0.0]]), np.array([1, -2, 3, 1.0])
    a = whole(ab, 1)
    b = a @ x * scale
    near(linalg.solve_banded((1, 1), ab * scale, b), x)
    near(linalg.solveh_banded(ab[:2] * scale, b), x)
    near(linalg.eigvalsh(np.diag(x) * scale, b=a * scale), sl.eigvalsh(np.diag(x), a), 4)
    near(linalg.ldl(a * scale).lu, sl.ldl(a)[0])
    near(linalg.qr(a * scale, pivoting=True).Q, sl.qr(a, pivoting=True)[0])


@on_cpu
@pytest.mark.parametrize("batch", [(), (0,), (2,)])
@pytest.mark.parametrize("n", [0, 1])
def test_the_smallest_matrices(batch, n):
    a, ab, b = np.full((*batch, n, n), 4.0), np.full((*batch, 3, n), 4.0), np.full((n, 2), 8.0)
    x = np.full((*batch, n, 2), 2.0)
    assert_array_equal(A(linalg.ldl_solve(linalg.ldl(a), b)), x)
    assert_array_equal(A(linalg.solve_banded((1, 1), ab, b)), x)
    assert_array_equal(A(linalg.solveh_banded(ab, b)), x)
    assert_array_equal(A(linalg.eigh(a, b=a).eigenvalues), np.ones((*batch, n)))
    assert linalg.eigvalsh(a, subset_by_value=(0, 5)).shape == (*batch, n * (0 not in batch))
    assert_array_equal(A(linalg.qr(a, pivoting=True).rank), np.full(batch, n))
    assert_array_equal(A(linalg.lu_rcond(linalg.lu_factor(a), 4)), np.ones(batch))


@on_fast_devices
def test_under_jit():
    def work(a, b, ab):
        return (
            linalg.eigh(a, b=b, subset_by_index=(0, 2)).eigenvalues,
            linalg.ldl_solve(linalg.ldl(a), b),
            linalg.qr(a, pivoting=True).R,
            linalg.solve_banded((2, 1), ab, b),
            linalg.solveh_banded(ab[:2], b),
            linalg.lu_rcond(linalg.lu_factor(a), linalg.norm(a, 1)),
        )

    recorded = weft.jit(work)
    for _ in range(2):
        ab = sample((4, 70)) + [[0], [9], [0], [0]]
        arguments = [weft.asarray(x) for x in (hermitian((70, 70)), definite((70, 70)), ab)]
        for found, expected in zip(recorded(*arguments), work(*arguments), strict=True):
            near(found, A(expected), 70)
