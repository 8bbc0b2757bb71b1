"""LOBPCG against LAPACK's dense eigenvalues."""

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse as sp
import scipy.sparse.linalg
import systems

import weft
from weft.sparse import eigsh

from commands import DEVICE, on_cpu
from oracles import FLOATS, sample


def assert_pairs(a, mass, found, expected, tolerance=1e-8):
    values, vectors = map(np.asarray, found)
    weighed = vectors if mass is None else mass @ vectors
    noise = 100 * np.finfo(values.dtype).eps * abs(a).sum(1).max()
    assert np.all(abs(values - expected) <= tolerance * abs(expected) + noise)
    assert abs(vectors.conj().T @ weighed - np.eye(len(values))).max() < tolerance
    residuals = np.linalg.norm(a @ vectors - weighed * values, axis=0)
    bounds = 2 * tolerance * abs(values) * np.linalg.norm(weighed, axis=0)
    assert np.all(residuals <= bounds + noise * np.linalg.norm(vectors, axis=0))


@pytest.mark.parametrize("dtype", ["f8"] if DEVICE == "opencl" else FLOATS)
def test_the_smallest_with_multigrid(dtype):
    a = systems.poisson(22, 22).astype(dtype)
    if a.dtype.kind == "c":
        a = (a + 0.1j * (sp.eye(484, k=1) - sp.eye(484, k=-1))).astype(dtype)
    found = eigsh(a, 4, which="SA", preconditioner="amg", maxiter=60)
    assert found[0].dtype == np.finfo(dtype).dtype and found[1].dtype == dtype
    expected = np.linalg.eigvalsh(a.toarray().astype("c16"))[:4]
    assert_pairs(a, None, found, expected, 1e-8 if dtype in ("f8", "c16") else 1e-4)


@on_cpu
def test_the_largest_of_an_operator_ascend_as_scipy_s_do():
    a = systems.graph(8)
    operator = scipy.sparse.linalg.aslinearoperator(a)
    expected = scipy.sparse.linalg.eigsh(a, 3, which="LA")[0]
    assert_pairs(a, None, eigsh(operator, 3, which="LA"), expected)
    matrix = weft.sparse.Matrix(a)
    assert_pairs(a, None, eigsh(lambda x: matrix @ x, 3, which="LA", v0=sample(256)), expected)


@on_cpu
def test_a_generalized_problem():
    a, mass = systems.mesh(700)
    expected = scipy.linalg.eigvalsh(a.toarray(), mass.toarray())[:5]
    found = eigsh(a, 5, mass, preconditioner=weft.sparse.splu(a), maxiter=60)
    assert_pairs(a, mass, found, expected)
    with pytest.raises(ValueError, match="not positive definite"):
        eigsh(a, 2, -mass)


@on_cpu
def test_a_singular_laplacian():
    line = np.arange(599)
    a = systems.laplacian(line, line + 1, np.ones(599), 600)
    expected = 4 * np.sin(np.arange(3) * np.pi / 1200) ** 2
    assert_pairs(a, None, eigsh(a, 3, preconditioner="amg", maxiter=100), expected)


@on_cpu
@pytest.mark.parametrize(("n", "k"), [(1, 1), (5, 5), (7, 3), (12, 2)])
@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_tiny_problems_at_any_scale(n, k, scale):
    a = systems.poisson(n)
    values, vectors = eigsh(a * scale, k)
    assert_pairs(
        a, None, (np.asarray(values) / scale, vectors), np.linalg.eigvalsh(a.toarray())[:k]
    )


@on_cpu
def test_failures_are_named():
    a = systems.poisson(300)
    with pytest.raises(weft.ConvergenceError, match="after 3 iterations"):
        eigsh(a, 2, maxiter=3)
    with pytest.raises(weft.ConvergenceError, match="NaN"):
        eigsh(a * np.nan, 2)
    with pytest.raises(ValueError, match="which"):
        eigsh(a, 2, which="LM")
    with pytest.raises(ValueError, match="k is 301"):
        eigsh(a, 301)


@on_cpu
def test_a_guess_that_is_another_eigenvector_is_passed():
    path = systems.laplacian(np.arange(49), np.arange(1, 50), np.ones(49), 50)
    largest = eigsh(path, 1, which="LA", v0=np.ones(50), return_eigenvectors=False)
    assert np.allclose(largest, 2 + 2 * np.cos(np.pi / 50))
    values, _ = eigsh(sp.diags(np.arange(1.0, 101)), 1, v0=np.eye(100)[1])
    assert np.allclose(values, 1)


@on_cpu
def test_a_matrix_that_is_not_hermitian_is_refused():
    with pytest.raises(ValueError, match="a is not Hermitian"):
        eigsh(systems.convection(8, 10), 2)
