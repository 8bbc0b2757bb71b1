"""The Krylov methods on systems that are singular, break down, diverge, or are badly scaled."""

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from weft.sparse import solve

from commands import DATA, DEVICE, needs_data, on_cpu

METHODS = "gmres", "cg", "bicgstab"


def residual(a, b, x):
    return np.linalg.norm(b - a @ np.asarray(x)) / np.linalg.norm(b)


@pytest.mark.parametrize("order", [3, 6])
def test_bicgstab_restarts_after_a_breakdown(order):
    a = scipy.sparse.eye(order) - 2 * scipy.sparse.eye(order, k=-1)
    x = solve(a, np.eye(order)[0], method="bicgstab", rtol=1e-12).x
    np.testing.assert_allclose(x, 2.0 ** np.arange(order), 2.0**order * 1e-12)


def test_bicgstab_gets_past_a_breakdown_in_its_first_step():
    swap = scipy.sparse.csr_matrix([[0.0, 1], [1, 0]])
    np.testing.assert_allclose(solve(swap, [1.0, 0], method="bicgstab").x, [0, 1], 0, 1e-8)


@pytest.mark.parametrize("preconditioner", [None, "jacobi"])
@pytest.mark.parametrize("order", [3, 7, 20])
def test_gmres_gives_the_least_residual_of_a_singular_system(order, preconditioner):
    edges = np.diff(np.eye(order), axis=0)
    a, b = scipy.sparse.csr_matrix(edges.T @ edges), np.eye(order)[0]
    found = solve(a, b, preconditioner=preconditioner, check=False)
    assert not found.converged and abs(found.x.numpy()).max() < order**2
    assert found.residual == pytest.approx(order**-0.5) == residual(a, b, found.x)


def test_gmres_still_solves_a_graded_system():
    diagonal = np.array([1, 1e-10, 1e-20])
    np.testing.assert_allclose(
        solve(scipy.sparse.diags(diagonal), np.ones(3)).x, 1 / diagonal, 1e-7
    )


@on_cpu
@needs_data
@pytest.mark.parametrize("preconditioner", [None, "jacobi"])
def test_a_run_that_diverges_stops_early_with_a_good_x(preconditioner):
    """Its residual falls below 0.01 and later rises by many orders, when rounding decides."""
    a = scipy.io.mmread(DATA / "sparse/cryg2500.mtx").tocsr()
    b, limit = a @ np.ones(a.shape[0]), 200_000
    found = solve(
        a, b, method="bicgstab", preconditioner=preconditioner, maxiter=limit, check=False
    )
    assert found.iterations < limit / 4
    assert found.residual == pytest.approx(residual(a, b, found.x)) and found.residual < 0.01


@on_cpu
@pytest.mark.parametrize("method", METHODS)
def test_x_is_never_worse_than_the_start(method):
    rng = np.random.default_rng(5)
    for _ in range(200):
        n = rng.integers(2, 12)
        a, b, start = rng.integers(-1, 2, (n, n)) * 1.0, rng.normal(size=n), rng.normal(size=n)
        start *= rng.integers(2)
        limit = rng.choice([1, 3, 500])
        found = solve(a, b, method=method, x0=start, maxiter=limit, check=False)
        x = found.x.numpy()
        rounding = (
            2 * n * np.finfo(float).eps * (1 + np.linalg.norm(abs(a) @ abs(x)) / np.linalg.norm(b))
        )
        assert abs(found.residual - residual(a, b, x)) <= rounding
        assert found.residual <= residual(a, b, start) + rounding


def scaled(values, exponent):
    parts = np.ldexp(values.real, exponent), np.ldexp(values.imag, exponent)
    return parts[0] + 1j * parts[1] if values.dtype.kind == "c" else parts[0]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("dtype", ["f4", "f8", "c8", "c16"] if DEVICE == "cpu" else ["f4"])
def test_powers_of_two_scale_the_solution(dtype, method):
    """The entries are small integers, which stay exact as subnormal numbers."""
    rng, n, limits = np.random.default_rng(2), 40, np.finfo(dtype)
    beside = rng.integers(-1, 2, n - 1) * (1j if np.dtype(dtype).kind == "c" else 1)
    a = scipy.sparse.diags([beside, rng.integers(4, 8, n), beside.conj()], [-1, 0, 1], dtype=dtype)
    a, b = a.tocsr(), rng.integers(1, 8, n).astype(dtype)
    expected = np.linalg.solve(a.toarray().astype(complex), b)
    low, high = limits.minexp - limits.nmant, limits.maxexp - 3
    pairs = [
        (low, low),
        (high, high),
        (0, high - 1),
        (high, 20),
        (low, low + high - 5),
        (high // 2, 0),
    ]
    pairs += [p for p in rng.integers(low, high, (30, 2)).tolist() if abs(p[0] - p[1]) < high - 10]
    for number, (of_a, of_b) in enumerate(pairs):
        matrix = a.copy()
        matrix.data = scaled(a.data, of_a).astype(dtype)
        forms = [None, "jacobi", *(["block_jacobi"] if DEVICE == "cpu" else [])]
        for preconditioner in *forms, lambda r: r * 2.0 ** (high // 2 * (-1) ** number):  # noqa: B023
            start = scaled(b, of_b - of_a - 3).astype(dtype) if number % 2 else None
            found = solve(
                matrix,
                scaled(b, of_b).astype(dtype),
                method=method,
                preconditioner=preconditioner,
                x0=start,
                rtol=100 * limits.eps,
            )
            error = np.linalg.norm(scaled(found.x.numpy(), of_a - of_b) - expected)
            # The matrix is diagonally dominant, with a condition number under 5.
            assert error <= 500 * limits.eps * np.linalg.norm(expected), (of_a, of_b)
            assert found.iterations < 60


@pytest.mark.parametrize("exponent", [-100, 100])
def test_a_solution_beyond_the_range_is_a_failure(exponent):
    a = scipy.sparse.diags(np.full(3, 2.0**-exponent, "f4"))
    found = solve(a, np.full(3, 2.0**exponent, "f4"), check=False)
    assert (found.converged, found.residual, found.x.tolist()) == (False, 1, [0, 0, 0])
