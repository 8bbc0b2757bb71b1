"""Known values at the ends of the range. `weft check range` scales whole operands; here one operand
holds elements from both ends, or an infinity."""

import numpy as np
import pytest
import scipy.sparse

import weft
from weft import linalg
from weft._header import BlasOptions
from weft._operand import ONE, ZERO, Host, listed

from commands import DEVICE, on_cpu
from oracles import FLOATS, call, preferring, rng

# On PoCL each dtype costs a set of kernels.
each_dtype = pytest.mark.parametrize("dtype", ["f8", "c8"] if DEVICE == "opencl" else FLOATS)
PROVIDERS = ["reference", "cblas"] if DEVICE == "cpu" else ["tiled", "small", "clblast"]


def close(got, expected, roundings=8):
    """Each element by itself, however small."""
    got = np.asarray(got)
    expected = np.asarray(expected).astype(got.dtype)
    info = np.finfo(got.dtype)
    for part in np.real, np.imag:
        error = np.abs(part(got) - part(expected))
        size = np.maximum(np.abs(expected.real), np.abs(expected.imag))
        assert (error <= roundings * info.eps * size + info.smallest_subnormal).all(), (
            got,
            expected,
        )


def ends(dtype):
    """A subnormal power of two with room for a few bits under it, and the largest one."""
    info = np.finfo(dtype)
    return 256 * float(info.smallest_subnormal), 2.0 ** (info.maxexp - 1)


def embedded(block, n, dtype):
    """In the corner of an identity, so that the kernels for larger matrices run."""
    a = np.eye(n, dtype=dtype)
    a[: len(block), : len(block)] = block
    return a


# ---- Alpha


@pytest.mark.parametrize("provider", PROVIDERS)
def test_alpha_scales_first_whichever_provider_is_preferred(provider):
    x, a = np.array([1e200, 1e-100]), np.zeros((2, 2))
    with preferring(f"gemm:{provider}"):
        call("ger", np.array(1e-200), x, x, a)
    close(a, [[1e200, 1e-100], [1e-100, 0]])


@pytest.mark.parametrize("alpha", [1e-200, 0.25])
def test_a_rank_one_update_fits_though_the_square_does_not(alpha):
    x, c = np.array([1e200 if alpha < 0.25 else 2e154]), np.zeros((1, 1))
    call("syrk", np.array(alpha), x, ZERO, c)
    close(c, [[alpha * x[0] * x[0]]])


def test_alpha_scales_first_without_room_for_a_copy():
    context, n = weft.current_context(), 40
    a, c = weft.asarray(np.full((n, n), 1e200)), weft.asarray(np.zeros((n, n)))
    limit, context.scratch_limit = context.scratch_limit, 1000
    try:
        call("gemm", np.array(1e-200), a._view, a._view, ZERO, c._view)
    finally:
        context.scratch_limit = limit
    close(c, np.full((n, n), n * 1e200), n)


@pytest.mark.parametrize(
    ("alpha", "size", "expected"), [(1e-300, 1e160, 4e180), (1e300, 1e-170, 4e-210)]
)
def test_alpha_scales_the_early_steps_of_an_einsum(alpha, size, expected):
    factor, out = Host(np.full((2, 2), size)), np.zeros((2, 2))
    call("einsum", b"ij,jk,kl->il", np.array(alpha), 3, listed([factor] * 3), ZERO, out)
    close(out, np.full((2, 2), expected))


@pytest.mark.parametrize("size", [1e200, 1e-200])
def test_alpha_scales_first_in_a_sparse_product(size):
    a, y = weft.sparse.Matrix(scipy.sparse.csr_matrix([[size, size], [0, size]])), np.zeros(2)
    call("sparse_multiply", np.array(1 / size), a._handle, np.array([size, size]), ZERO, y)
    close(y, [2 * size, size])


def test_a_real_factor_keeps_the_parts_of_an_infinity_apart():
    def vector():
        return np.array([complex(np.inf, 1)])

    x, y, rotated = vector(), np.array([1 + 1j]), vector()
    call("scal", np.array(2.0), x)
    call("axpy", np.array(2.0), vector(), y)
    call("rot", np.array(0.5), np.array(0.25), rotated, np.array([4j]))
    assert [*x, *y, *rotated] == [complex(np.inf, 2), complex(np.inf, 3), complex(np.inf, 1.5)]


def test_iamax_tells_apart_magnitudes_that_overflow():
    place = np.empty((), "i8")
    call("iamax", np.array([2e38 + 2e38j, 3e38 + 3e38j, 3e38 + 1e38j], "c8"), place)
    assert place == 1


# ---- Solves


@each_dtype
@pytest.mark.parametrize("n", [2, 37])
def test_a_diagonal_from_both_ends(n, dtype):
    phase = 1 + 1j if dtype[0] == "c" else 1
    a = embedded(np.diag(ends(dtype)), n, dtype)
    turned = a * np.array(phase, dtype)
    b = turned.diagonal().copy()
    close(linalg.solve(turned, b), np.ones(n))
    close(linalg.solve_triangular(turned, b), np.ones(n))
    close(linalg.lu_solve(linalg.lu_factor(turned), b), np.ones(n))
    close(linalg.qr_solve(a, b), np.full(n, phase))
    close(linalg.solve(a, b, positive_definite=True), np.full(n, phase))
    close(linalg.solve_tridiagonal(0, b, 0, b), np.ones(n))


@each_dtype
@pytest.mark.parametrize("n", [2, 37])
def test_elimination_that_would_overflow(n, dtype):
    large = 1.5 * ends(dtype)[1]
    a, b = embedded([[large, large], [large, -large]], n, dtype), np.zeros(n, dtype)
    b[:2] = large, -large
    close(linalg.solve(a, b), np.eye(n)[1])
    close(linalg.slogdet(a).logabsdet, np.log(2) + 2 * np.log(large))
    close(linalg.inv(a)[:2, :2], np.array([[0.5, 0.5], [0.5, -0.5]]) / large)
    close(linalg.solve_tridiagonal(a[1, :1], a.diagonal()[:2], a[0, 1:2], b[:2]), [0, 1])


@each_dtype
@pytest.mark.parametrize("n", [2, 37])
def test_rows_whose_multiplier_would_vanish(n, dtype):
    small, large = ends(dtype)
    a = embedded([[large / 4, large / 4], [small, 2 * small]], n, dtype)
    close(linalg.solve(a, a @ np.ones(n, dtype)), np.ones(n))


@pytest.mark.parametrize("n", [1, 37])
def test_a_complex_quotient_near_the_top(n):
    a, b = np.diag(np.full(n, 0.75 + 0.75j, "c8")), np.full(n, 3e38, "c8")
    close(linalg.solve(a, b), np.full(n, 2e38 - 2e38j))
    close(linalg.solve_triangular(a * np.float32(3e38), b / 4), np.full(n, (1 - 1j) / 6))
    band, x = np.array([np.full(n, 2e38 + 2e38j), np.zeros(n)], "c8"), np.empty(n, "c8")
    call("trsm", ONE, band, band[0] / 4, x, options=BlasOptions(banded=1))
    close(x, np.full(n, 0.25))


@each_dtype
@pytest.mark.parametrize("n", [3, 71])
def test_an_infinite_diagonal_element_is_its_own_root(n, dtype):
    """As in LAPACK's potrf."""
    a, expected = np.eye(n, dtype=dtype), np.eye(n)
    a[1:, 0], a[0, 0], expected[0, 0] = 1, np.inf, np.inf
    np.testing.assert_array_equal(linalg.cholesky(a), expected)


# ---- Pivots


@pytest.mark.parametrize(("dtype", "pivot"), [("i8", 2**32), ("i8", 1 - 2**32), ("u8", 2**63 + 1)])
def test_a_pivot_is_not_taken_modulo_2_32(dtype, pivot):
    with pytest.raises(ValueError, match="no row that pivot 2 of 2 names"):
        linalg.lu_solve((np.eye(2), np.array([0, pivot], dtype)), np.ones(2))


@on_cpu
def test_pivots_must_fit_their_dtype():
    a = rng.random((257, 1))
    with pytest.raises(ValueError, match="pivots is u8, which cannot hold numbers up to 256"):
        call("lu", a, a, np.empty(1, "u1"))
