"""Matrix Market files and sparse products against SciPy."""

import numpy as np
import pytest
import scipy.io
import scipy.sparse

import weft

from commands import data_files


def assert_same(a, b):
    assert (a.shape, a.nnz, (a != b).nnz) == (b.shape, b.nnz, 0)


def read(path):
    return scipy.sparse.csr_matrix(scipy.io.mmread(path))


@pytest.mark.parametrize("dtype", ["f4", "f8", "c16"])
def test_save(dtype, tmp_path):
    matrix = scipy.sparse.random(700, 500, 0.1, "csr", random_state=2).astype(dtype)
    matrix.data *= 1e-30 * (1 + 3j if dtype == "c16" else 1)
    weft.sparse.save(tmp_path / "saved.mtx", weft.sparse.Matrix(matrix))
    assert_same(read(tmp_path / "saved.mtx").astype(dtype), matrix)


@pytest.mark.parametrize("path", data_files("formats/mtx/*.mtx", "sparse/*.mtx"))
def test_load_and_multiply(path):
    a, matrix = weft.sparse.load(path), read(path)
    assert_same(a.to_scipy(), matrix)
    if not np.iscomplexobj(matrix) and np.isfinite(matrix.data).all():
        x = np.random.default_rng(1).uniform(-1, 1, matrix.shape[1])
        y = a.dot(x, out=np.empty(matrix.shape[0]))
        bound = np.diff(matrix.indptr) * np.finfo(float).eps * (abs(matrix) @ abs(x))
        assert np.all(abs(y - matrix @ x) <= bound)
