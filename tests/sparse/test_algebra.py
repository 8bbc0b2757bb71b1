"""Assembly and sparse algebra against SciPy. Small integers make every sum exact."""

import numpy as np
import pytest
import scipy.sparse as sp
from systems import graph, poisson

import weft
from weft.sparse import Matrix

from commands import DEVICE
from oracles import FLOATS

DTYPES = ["f8"] if DEVICE == "opencl" else FLOATS
rng = np.random.default_rng(6)


def integers(count, dtype="f8"):
    values = rng.integers(1, 5, count) + 1j * rng.integers(-3, 4, count)
    return (values if np.dtype(dtype).kind == "c" else values.real).astype(dtype)


def uneven(rows, columns, longest, dtype="f8"):
    """Its rows are of every length up to about the longest, and some are empty."""
    lengths = (longest ** rng.random(rows) ** 3).astype(int) * (rng.random(rows) > 0.1)
    places = np.repeat(np.arange(rows), lengths), rng.integers(0, columns, lengths.sum())
    return sp.csr_matrix((integers(lengths.sum(), dtype), places), (rows, columns))


def assert_same(found, expected):
    rows = found.to_scipy()
    assert rows.has_canonical_format and (rows.shape, rows.dtype) == (
        expected.shape,
        expected.dtype,
    )
    assert (sp.csr_matrix(rows) != expected).nnz == 0
    x = integers(found.shape[1], found.dtype)
    assert np.allclose(np.asarray(found @ x), expected @ x, rtol=1e-5)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("banded", [False, True])
def test_triplets_on_the_device_take_new_values(dtype, banded):
    pattern = (poisson(20, 30) if banded else uneven(600, 600, 900)).tocoo()
    taken = rng.integers(0, pattern.nnz, 6 * pattern.nnz)
    places = pattern.row[taken], pattern.col[taken].astype("i8")
    values = integers(len(taken), dtype)
    a = Matrix((weft.asarray(values), tuple(map(weft.asarray, places))), pattern.shape)
    for _ in range(2):
        expected = sp.csr_matrix((values, places), pattern.shape)
        assert_same(a, expected)
        x = integers(600, dtype)
        assert np.array_equal(np.asarray(x @ a), expected.T @ x)
        a.update(values := integers(len(taken), dtype))
    with pytest.raises(ValueError, match="values"):
        a.update(values[1:])


def test_untidy_rows_take_new_values_in_their_own_order():
    a = Matrix(([1.0, 2, 3, 4], [2, 0, 2, 1], [0, 3, 4]), (2, 3))
    a.update([10.0, 20, 30, 40])
    assert a.to_scipy().toarray().tolist() == [[20, 0, 40], [0, 40, 0]]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(("inner", "columns", "longest"), [(300, 200, 9), (900, 20000, 600)])
def test_product(dtype, inner, columns, longest):
    a, b = uneven(250, inner, longest, dtype), uneven(inner, columns, longest, dtype)
    assert_same(Matrix(a) @ Matrix(b), a @ b)


def test_a_product_gives_the_same_bits_and_promotes():
    a = graph(10)
    first, second = ((Matrix(a) @ Matrix(a.astype("f4"))).to_scipy() for _ in range(2))
    assert first.dtype == "f8" and np.array_equal(first.data, second.data)
    assert abs(first - a @ a.astype("f4")).max() < 1e-10


@pytest.mark.parametrize("shape", [(0, 3, 2), (2, 0, 3), (3, 2, 0), (2, 2, 2)])
def test_matrices_without_entries(shape):
    a, b = sp.csr_matrix(shape[:2]), sp.csr_matrix(shape[1:])
    assert_same(Matrix(a) @ Matrix(b), a @ b)
    assert_same((Matrix(a) + Matrix(a)).T, a.T)


@pytest.mark.parametrize("dtype", DTYPES)
def test_sums_scaling_transposes_and_diagonals(dtype):
    a, b = uneven(70, 90, 80, dtype), uneven(70, 90, 80, dtype)
    first, rows, columns = Matrix(a), integers(70, dtype), integers(90, dtype)
    assert_same(first + Matrix(b), a + b)
    assert_same(2 * first - b, 2 * a - b)
    assert_same(-first.conj() / 2, (-a.conj() / 2).astype(dtype))
    assert_same(first.scale(rows, columns), sp.diags(rows) @ a @ sp.diags(columns))
    assert_same(first.T, a.T)
    assert_same(first.transpose(conjugate=True), a.T.conj())
    assert np.array_equal(np.asarray(first.diagonal()), a.diagonal())


def test_shapes_that_do_not_fit_are_refused():
    a = Matrix(sp.eye(2, 3))
    with pytest.raises(ValueError, match="a is 2x3 and b is 2x3"):
        _ = a @ a
    with pytest.raises(ValueError, match="one shape"):
        _ = a + a.T
