"""eig, schur and hessenberg: LAPACK's residual ratios on hard matrices, and SciPy's results."""

from functools import partial

import numpy as np
import pytest
import scipy.io
import scipy.linalg
from scipy.optimize import linear_sum_assignment

import weft
from weft import linalg
from weft._header import SolveOptions

from commands import DEVICE, data_files, on_fast_devices
from oracles import FLOATS, call, optional

pytestmark = on_fast_devices  # `weft check` has the cases for PoCL
SMALL, STAGED = 9, 131  # orders for one work-item, and for windows and sweeps


def gaussian(n, dtype, seed=0):
    parts = np.random.default_rng([n, seed]).standard_normal((2, n, n))
    return parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]


def rotated(t, dtype):
    q = np.linalg.qr(gaussian(len(t), dtype, 1))[0]
    return q @ t @ q.conj().T


def grades(n, dtype):
    return np.geomspace(1, np.finfo(dtype).eps, n)


KINDS = {
    "random": gaussian,
    "zero": lambda n, d: np.zeros((n, n)),
    "identity": lambda n, d: np.eye(n),
    "ones": lambda n, d: np.ones((n, n)),
    "jordan": lambda n, d: np.eye(n) + np.eye(n, k=-1),
    "nilpotent": lambda n, d: np.eye(n, k=1),
    "defective": lambda n, d: rotated(np.eye(n) + np.eye(n, k=1), d),
    "repeated pairs": lambda n, d: (np.kron(np.eye(n), [[0, 1], [-1, 0]]) + np.eye(2 * n, k=2))[
        :n, :n
    ],
    "cyclic": lambda n, d: np.roll(np.eye(n), 1, 0),
    "skew": lambda n, d: np.eye(n, k=1) - np.eye(n, k=-1),
    "hermitian": lambda n, d: gaussian(n, d) + gaussian(n, d).conj().T,
    "clustered": lambda n, d: np.eye(n) + gaussian(n, d) * 100 * np.finfo(d).eps,
    "graded": lambda n, d: gaussian(n, d) * np.outer(grades(n, d), grades(n, d)),
    "graded upwards": lambda n, d: (
        gaussian(n, d) * np.outer(grades(n, d), grades(n, d))[::-1, ::-1]
    ),
    "geometric": lambda n, d: rotated(np.diag(grades(n, d)) + np.triu(gaussian(n, d), 1) / n, d),
    "badly scaled": lambda n, d: gaussian(n, d) * np.outer(grades(n, d), 1 / grades(n, d)),
    "frank": lambda n, d: np.triu(n - np.maximum.outer(range(n), range(n)), -1),
    "grcar": lambda n, d: np.triu(np.tril(np.ones((n, n)), 3)) - np.eye(n, k=-1),
    "sparse": lambda n, d: gaussian(n, d) * (abs(gaussian(n, "f8", 2)) < 2 / n),
    "huge and nilpotent": lambda n, d: (
        np.triu(gaussian(n, d), 1) * (float(np.finfo(d).max) / 16 / n)
    ),
    "huge pairs": lambda n, d: KINDS["repeated pairs"](n, d) * (float(np.finfo(d).max) / 16),
    "tiny": lambda n, d: gaussian(n, d) * (float(np.finfo(d).tiny) * 64),
    "huge": lambda n, d: gaussian(n, d) * (float(np.finfo(d).max) / 16 / n),
}


def wide(*arrays):
    return [np.asarray(x).astype(np.result_type(x.dtype, "f8")) for x in arrays]


def ratio(residual, scale, dtype):
    size = np.linalg.norm(residual, 1)
    return size and size / (len(residual) * scale * np.finfo(dtype).eps / 2)


def assert_similar(a, t, z):
    dtype, (a, t, z) = t.dtype, wide(a, t, z)
    unit = abs(a).max() or 1
    assert ratio(z @ (t / unit) @ z.conj().T - a / unit, np.linalg.norm(a / unit, 1), dtype) < 30
    assert ratio(z.conj().T @ z - np.eye(len(z)), 1, dtype) < 30
    assert not np.tril(t, -2).any()


def assert_schur(a, t, z):
    assert_similar(a, t, z)
    t = np.asarray(t)
    for k in np.flatnonzero(np.diag(t, -1)):
        assert t.dtype.kind == "f" and (k == 0 or t[k, k - 1] == 0)
        assert t[k, k] == t[k + 1, k + 1] and np.sign(t[k, k + 1]) == -np.sign(t[k + 1, k])


def assert_eigenpairs(a, values, vectors):
    dtype, (a, values, vectors) = values.dtype, wide(a, values, vectors)
    unit = abs(a).max() or 1
    residual = a / unit @ vectors - vectors * (values / unit)
    assert ratio(residual, np.linalg.norm(a / unit, 1) * np.linalg.norm(vectors, 1), dtype) < 30
    assert abs(np.linalg.norm(vectors, axis=0) - 1).max() < (len(a) + 4) * np.finfo(dtype).eps
    largest_real = np.where(vectors.imag == 0, vectors.real, 0).max(0)
    assert (largest_real >= abs(vectors).max(0) * (1 - 8 * np.finfo(dtype).eps)).all()


def assert_decomposes(a):
    values, left, right = linalg.eig(a, left=True)
    assert_eigenpairs(a, values, right)
    assert_eigenpairs(a.conj().T, values.conj(), left)
    values = np.asarray(values)
    assert np.array_equal(linalg.eigvals(a), values)
    for k in np.flatnonzero(values.imag > 0) if a.dtype.kind == "f" else ():
        assert values[k + 1] == values[k].conj()
    assert_schur(a, *linalg.schur(a))


def distance(values, expected):
    """The largest relative error, when the two are matched up."""
    errors = abs(np.asarray(values)[:, None] - expected) / abs(expected)
    return errors[linear_sum_assignment(errors)].max()


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("kind", KINDS)
def test_hard_matrices(kind, dtype):
    large = [40, STAGED] if DEVICE != "cpu" else [STAGED] * (dtype in ("f8", "c8"))
    for n in 1, 2, 3, 4, SMALL, *large:
        a = KINDS[kind](n, dtype).astype(dtype)
        assert_decomposes(a)
        assert_similar(a, *linalg.hessenberg(a, calc_q=True))


@pytest.mark.parametrize("path", data_files("sparse/*.mtx"))
def test_public_matrices(path):
    rows, columns = scipy.io.mminfo(path)[:2]
    if rows == columns <= (500 if DEVICE == "cpu" else 2500):
        assert_decomposes(scipy.io.mmread(path).toarray() * 1.0)
    elif rows != columns:
        with pytest.raises(ValueError, match="must be square"):
            linalg.eigvals(weft.zeros((rows, columns), "f4"))
    else:
        pytest.skip("it is too large for this device")


@pytest.mark.parametrize("n", [SMALL, STAGED])
def test_balancing_keeps_the_eigenvalues_of_a_badly_scaled_matrix(n):
    a, scales = gaussian(n, "f8"), 2.0 ** np.linspace(-150, 150, n).round()
    assert distance(linalg.eigvals(a * np.outer(scales, 1 / scales)), np.linalg.eigvals(a)) < 1e-11


@pytest.mark.parametrize("n", [SMALL, STAGED])
def test_a_permuted_triangle_has_exact_eigenvalues(n):
    a, order = np.tril(gaussian(n, "f8")), np.random.default_rng(0).permutation(n)
    values = np.asarray(linalg.eigvals(a[np.ix_(order, order)]))
    assert np.array_equal(np.sort(values), np.sort(np.diag(a)))


@pytest.mark.parametrize("dtype", ["f8", "c16"])
def test_hessenberg_is_scipys(dtype):
    a = gaussian(SMALL, dtype)
    for ours, theirs in zip(
        linalg.hessenberg(a, True), scipy.linalg.hessenberg(a, True), strict=True
    ):
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-12)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("n", [SMALL, 2 * STAGED])
def test_schur_sorts(n, dtype):
    a = gaussian(n, dtype).astype(dtype)
    t, z, count = linalg.schur(a, sort="lhp")
    assert_schur(a, t, z)
    assert count == scipy.linalg.schur(a, sort="lhp")[2]
    assert np.array_equal(np.diag(t).real < 0, np.arange(n) < count)


def test_any_callable_sorts():
    class Region:
        def has_value(self, value):
            return value.real < 0

        def has_parts(self, re, im):
            return re < 0

    region = Region()
    for sort in region.has_value, region.has_parts, partial(Region.has_parts, region), np.isreal:
        assert linalg.schur(np.diag([1.0, -1]), sort=sort)[2] == 1 + (sort is np.isreal)


def test_one_of_a_pair_chooses_both():
    a = scipy.linalg.block_diag(3, [[1, 2], [-2, 1]], 5) + np.eye(4, k=2)
    for sort in lambda value: value.imag < 0, lambda re, im: im > 0:
        t, z, count = linalg.schur(a, sort=sort)
        assert_schur(a, t, z)
        assert count == 2 and np.allclose(np.diag(t)[:2], 1)
    t, z = linalg.schur(a, "complex")
    assert t.dtype == "c16"
    assert_schur(a, t, z)
    with pytest.raises(ValueError, match=r"not a Schur form: its element \(2, 1\)"):
        call("schur_reorder", np.ones(4, "i4"), np.ones((4, 4)), None)


@pytest.mark.parametrize("n", [SMALL, 40, STAGED])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_bad_matrix_is_reported_and_the_others_solved(n, bad):
    a = np.stack([gaussian(n, "f8", seed) for seed in range(3)])
    a[1, n // 2, 1] = bad
    for function in linalg.eig, linalg.schur, linalg.hessenberg:
        with pytest.raises(linalg.LinAlgError, match=r"matrix 1 \(from 0\).* NaN or an infinity"):
            function(a)
    values, right, info = np.empty((3, n), "c16"), np.empty(a.shape, "c16"), np.empty(3, "i4")
    call("eig", a, values, None, optional(right), options=SolveOptions(info=optional(info)))
    assert info.tolist() == [0, 1, 0] and np.isnan(values[1]).all() and np.isnan(right[1]).all()
    assert_eigenpairs(a[0], values[0], right[0])
    assert_eigenpairs(a[2], values[2], right[2])


def test_shapes_and_views():
    for shape in (0, 0), (0, 3, 3), (2, 0, 0):
        values, vectors = linalg.eig(np.zeros(shape, "f4"))
        assert (values.shape, vectors.shape, vectors.dtype) == (shape[:-1], shape, "c8")
        assert linalg.schur(np.zeros(shape), sort="lhp")[0].shape == shape
    a = np.random.default_rng(0).integers(-9, 9, (5, 3, 2, 10))
    values, vectors = linalg.eig(weft.asarray(a).transpose(1, 2, 0, 3)[::2, :, :, ::-2])
    for i, j in np.ndindex(2, 2):
        assert_eigenpairs(a[:, 2 * i, j, ::-2] * 1.0, values[i, j], vectors[i, j])
    both = linalg.eigvals(np.diag([2.0, 3]), homogeneous_eigvals=True)
    assert both.tolist() == [[2, 3], [1, 1]]
    with pytest.raises(TypeError, match="with a b"):
        linalg.eig(np.eye(2), np.eye(2))


def test_numpy_dispatches():
    a = gaussian(SMALL, "f8")
    for matrix in a, a + a.T:
        values, vectors = np.linalg.eig(weft.asarray(matrix))
        assert isinstance(vectors, weft.Array)
        assert_eigenpairs(matrix, values, vectors)
        assert values.dtype == np.linalg.eig(matrix)[0].dtype
        assert np.linalg.eigvals(weft.asarray(matrix)).dtype == np.linalg.eigvals(matrix).dtype


def test_under_jit():
    decompose = weft.jit(lambda a: tuple(linalg.eig(a + 1)))
    for seed in range(2):
        a = gaussian(20, "f8", seed)
        assert_eigenpairs(a + 1, *decompose(weft.asarray(a)))
    large = gaussian(STAGED, "f8")
    assert_similar(large, *weft.jit(lambda a: linalg.hessenberg(a, True))(weft.asarray(large)))
    with pytest.raises(weft.Error, match="waits for the device"):
        decompose(weft.asarray(gaussian(STAGED, "f8")))
