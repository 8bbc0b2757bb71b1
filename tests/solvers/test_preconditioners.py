"""Multigrid, incomplete and exact factors, MINRES and flexible GMRES, against SciPy and PyAMG."""

import numpy as np
import pytest
import scipy.sparse as sp
import systems
from systems import poisson, relative_residual

import weft
from weft.sparse import Matrix, Preconditioner, solve

from commands import DEVICE, on_cpu, on_fast_devices
from oracles import FLOATS, sample

DTYPES = ["f8"] if DEVICE == "opencl" else FLOATS
SIDE = 12 if DEVICE == "opencl" else 32


def iterations(a, b=None, tolerance=1e-8, **options):
    """Of a solve whose residual SciPy confirms."""
    b = sample(a.shape[0], a.dtype) if b is None else b
    found = solve(a, b, rtol=tolerance, **{"method": "cg", "preconditioner": "amg"} | options)
    assert relative_residual(a, b, found.x) <= 1.5 * tolerance
    return found.iterations


def twisted(a, dtype):
    """Hermitian, with the same eigenvalues; and the phases that stand for the constant."""
    phases = np.exp(1j * sample(a.shape[0])) if np.dtype(dtype).kind == "c" else np.ones(a.shape[0])
    return (sp.diags(phases) @ a @ sp.diags(phases.conj())).astype(dtype).tocsr(), phases


KINDS = {
    "poisson": lambda: poisson(SIDE, SIDE, SIDE),
    "negative": lambda: -poisson(4 * SIDE, 4 * SIDE),
    "jumps": lambda: systems.jumps(SIDE, SIDE // 4),
    "line": lambda: systems.anisotropy(SIDE),
    "plane": lambda: systems.anisotropy(SIDE, (1, 1000, 1000)),
    "mesh": lambda: systems.mesh(SIDE**3 // 2)[0],
}


@pytest.mark.parametrize("kind", KINDS)
def test_multigrid_needs_few_iterations(kind):
    assert iterations(KINDS[kind]()) <= 20


@pytest.mark.parametrize("kind", ["poisson"] if DEVICE == "opencl" else KINDS)
@pytest.mark.parametrize("scaling", ["at random", "by halves"])
def test_multigrid_undoes_a_scaling_of_the_unknowns(kind, scaling):
    a = KINDS[kind]()
    n = a.shape[0]
    powers = np.random.default_rng(1).random(n) if scaling == "at random" else np.arange(n) < n / 2
    d = sp.diags(1e4**powers)
    assert iterations((d @ a @ d).tocsr(), d @ sample(n)) <= 30


@on_cpu
@pytest.mark.parametrize("kind", ["poisson", "jumps", "line", "mesh"])
def test_multigrid_keeps_up_with_pyamg(kind):
    pyamg = pytest.importorskip("pyamg")
    a, history = KINDS[kind](), []
    b = sample(a.shape[0])
    pyamg.smoothed_aggregation_solver(a).solve(b, tol=1e-8, accel="cg", residuals=history)
    assert iterations(a, b) <= 1.5 * len(history)


def test_multigrid_takes_rigid_motions():
    a, motions = systems.elasticity(SIDE // 2)
    with_motions = iterations(a, preconditioner=Preconditioner(a, block_rows=3, near_null=motions))
    assert with_motions <= 20 and with_motions < iterations(a, block_rows=3)


def test_multigrid_takes_a_singular_graph_with_hubs():
    a = systems.graph(12)
    assert iterations(a, a @ sample(a.shape[0])) <= 20
    with pytest.raises(weft.ConvergenceError, match=r"singular|not definite"):
        solve(a, np.ones(a.shape[0]), method="cg", preconditioner="amg")


@pytest.mark.parametrize("dtype", DTYPES)
def test_multigrid_is_hermitian_in_every_dtype(dtype):
    a, phases = twisted(poisson(40, 40), dtype)
    m = Preconditioner(a, near_null=phases)
    u = sample((a.shape[0], 2), dtype)
    products = u.conj().T @ np.asarray(m @ u)
    assert m.levels > 1 and abs(products - products.conj().T).max() < 1e-4 * abs(products).max()
    assert iterations(a, tolerance=1e-4, preconditioner=m) <= 12


def test_a_preconditioner_outlives_its_matrix_s_values_and_takes_new_ones():
    a, b = poisson(40, 40), sample(1600)
    matrix = Matrix(a)
    m = Preconditioner(matrix)
    before = np.asarray(m @ b)
    matrix.update(4 * a.sorted_indices().data)
    assert np.array_equal(np.asarray(m @ b), before)
    assert np.allclose(np.asarray(matrix @ b), 4 * (a @ b))
    m.update(matrix)
    del matrix
    assert np.allclose(4 * np.asarray(m @ b), before, rtol=1e-12)
    assert np.allclose(np.asarray(m @ (1j * b)), 0.25j * before, rtol=1e-12)
    with pytest.raises(ValueError, match="made for 1600"):
        m.update(poisson(5, 5))


@on_fast_devices
def test_the_hierarchy_takes_at_most_twice_the_matrix():
    a = poisson(48, 48, 48)
    matrix, context = Matrix(a), weft.current_context()
    before = context.bytes_in_use
    m = Preconditioner(matrix)
    assert m.levels > 2
    assert context.bytes_in_use - before <= 2 * (12 * a.nnz + 4 * a.shape[0])


@on_cpu
@pytest.mark.parametrize("kind", ["amg", "ilu", "ic", "lu"])
@pytest.mark.parametrize("exponent", [-1000, 1000])
def test_the_scale_of_the_matrix_does_not_matter(kind, exponent):
    a, b = poisson(30, 30), sample(900)
    found = solve(a * 2.0**exponent, b * 2.0**exponent, method="cg", preconditioner=kind)
    assert relative_residual(a, b, found.x) < 1.1e-8
    assert abs(found.iterations - iterations(a, b, preconditioner=kind)) <= 1


def test_a_matrix_that_cannot_be_coarsened_is_only_smoothed():
    a = (poisson(30, 30) + 100 * sp.identity(900)).tocsr()
    assert Preconditioner(a).levels == 1 and iterations(a) <= 10


@pytest.mark.parametrize("kind", ["amg", "ic", "lower"])
def test_a_zero_on_the_diagonal_is_named(kind):
    a = poisson(9).tolil()
    a[4, 4] = 0
    with pytest.raises(np.linalg.LinAlgError, match=r"row 4 .* zero on the diagonal"):
        Preconditioner(a, kind)


def dense_ilu(a):
    lu, pattern = a.toarray(), a.toarray() != 0
    for k in range(len(lu)):
        lu[k + 1 :, k] /= lu[k, k]
        lu[k + 1 :, k + 1 :] -= np.outer(lu[k + 1 :, k], lu[k, k + 1 :]) * pattern[k + 1 :, k + 1 :]
    return (np.tril(lu, -1) + np.eye(len(lu))) @ np.triu(lu)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("kind", ["ilu", "ic", "lower", "upper", "lu"])
def test_factors_against_dense_ones(kind, dtype):
    a = twisted(systems.mesh(120)[0], dtype)[0]
    a = (a + sp.diags(a.diagonal()) - (0 if kind == "ic" else sp.triu(a, 1) / 2)).astype(dtype)
    inverted = {"lower": sp.tril, "upper": sp.triu, "lu": sp.csr_matrix}
    dense = inverted[kind](a).toarray() if kind in inverted else dense_ilu(a)
    b = sample((a.shape[0], 2), dtype)
    x = np.asarray(Preconditioner(a, kind) @ b)
    assert abs(dense @ x - b).max() <= 100 * np.finfo(dtype).eps * (abs(dense) @ abs(x)).max()


def test_wide_and_narrow_levels_of_a_triangle():
    rng = np.random.default_rng(2)
    a = sp.random(20000, 20000, 1e-4, random_state=rng) + 4 * sp.identity(20000)
    b = sample(20000)
    for lower, part in (True, sp.tril), (False, sp.triu):
        assert relative_residual(part(a), b, weft.sparse.spsolve_triangular(a, b, lower)) < 1e-14


def test_bad_pivots_are_shifted_away():
    """Kershaw's matrix is definite, and its incomplete Cholesky has a negative pivot."""
    kershaw = sp.csr_matrix([[3.0, -2, 0, 2], [-2, 3, -2, 0], [0, -2, 3, -2], [2, 0, -2, 3]])
    assert np.linalg.eigvalsh(np.asarray(Preconditioner(kershaw, "ic") @ np.eye(4))).min() > 0
    swap = sp.csr_matrix([[0.0, 1], [1, 0]])
    assert iterations(swap, method="gmres", preconditioner="ilu") <= 2
    with pytest.raises(np.linalg.LinAlgError, match="row 1"):
        Preconditioner(sp.csr_matrix([[1.0, 1], [0, 0]]), "ilu")


@pytest.mark.parametrize("dtype", DTYPES)
def test_spsolve(dtype):
    a = (systems.convection(12, 5) - 4 * sp.identity(144)).astype(dtype)[::-1]
    b = sample((144, 3), dtype)
    expected = np.linalg.solve(a.toarray().astype("c16"), b)
    bound = 10 * np.finfo(dtype).eps * np.linalg.cond(a.toarray()) * abs(expected).max()
    assert abs(np.asarray(weft.sparse.spsolve(a, b)) - expected).max() <= bound


@on_cpu
@pytest.mark.parametrize("a", [systems.graph(6), sp.csr_matrix((3, 3)), sp.eye(3, k=1)])
def test_spsolve_names_a_singular_matrix(a):
    with pytest.raises(np.linalg.LinAlgError, match="singular"):
        weft.sparse.spsolve(a, np.ones(a.shape[0]))


@on_cpu
def test_spsolve_names_a_matrix_that_only_rounding_keeps_from_singular():
    line = np.arange(49)
    a = systems.laplacian(line, line + 1, 1 + sample(49) ** 2, 50)
    with pytest.raises(np.linalg.LinAlgError, match="singular"):
        weft.sparse.spsolve(a, np.ones(50))


@pytest.mark.parametrize("dtype", DTYPES)
def test_minres_takes_an_indefinite_matrix(dtype):
    definite, phases = twisted(poisson(24, 24), dtype)
    a = (definite - 0.2 * sp.identity(576)).astype(dtype)
    tolerance = np.finfo(dtype).eps ** 0.5
    m = Preconditioner(definite, near_null=phases)
    plain = iterations(a, tolerance=tolerance, method="minres", preconditioner=None)
    assert iterations(a, tolerance=tolerance, method="minres", preconditioner=m) < plain / 2
    with pytest.raises(weft.ConvergenceError, match="not definite"):
        solve(a, sample(576, dtype), method="cg", preconditioner=m)


@on_cpu
def test_gmres_gives_up_soon_where_multigrid_does_not_suit():
    a = poisson(70, 70) - sp.identity(4900)
    with pytest.raises(weft.ConvergenceError, match="indefinite") as caught:
        solve(a, sample(4900), preconditioner="amg")
    assert int(str(caught.value).split()[-2]) <= 1000


def test_minres_has_the_residuals_of_full_gmres():
    a, b, histories = (poisson(60) - sp.identity(60) / 2).tocsr(), sample(60), ([], [])
    for method, history in zip(("minres", "gmres"), histories, strict=True):
        follow = lambda _, residual, history=history: history.append(residual)  # noqa: E731
        solve(a, b, method=method, restart=60, maxiter=20, callback=follow, check=False)
    assert len(histories[0]) == 20 and np.allclose(*histories, rtol=1e-8)


def test_flexible_gmres_takes_a_preconditioner_that_varies():
    a = systems.convection(20, 2)
    matrix = Matrix(a)

    def inner(r):
        return solve(matrix, r, rtol=0.1, maxiter=30, check=False).x

    assert iterations(a, method="fgmres", preconditioner=inner) <= 10
