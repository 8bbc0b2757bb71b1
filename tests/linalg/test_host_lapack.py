"""The host's LAPACK as the CPU's provider: it keeps the promises that Weft's own code keeps."""

import sys
from ctypes.util import find_library

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import weft
from weft import linalg
from weft._header import Key, SolveOptions
from weft._library import c_long, lib

from commands import BUILD, IS_SANITIZED, on_cpu, run
from oracles import FLOATS, call, optional, sample

pytestmark = on_cpu
N = 70  # large enough for the provider
A = np.asarray


def providers():
    return lib.weft_last_providers(weft.current_context()._handle).decode()


@pytest.fixture(params=["lapack", "own"])
def either(request):
    """A fixed number of threads keeps the host's libraries out."""
    context = weft.current_context()
    context._call(lib.weft_set, Key.THREADS, c_long(2 * (request.param == "own")))
    call("slogdet", np.eye(N), np.zeros(()), np.zeros(()))
    if request.param == "lapack" and "lapack" not in providers():
        pytest.skip("Weft was built without OpenBLAS")
    assert (request.param == "own") == ("lapack" not in providers())
    yield
    context._call(lib.weft_set, Key.THREADS, c_long(0))


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("end", ["low", "high"])
def test_a_column_at_an_end_of_the_range(either, dtype, end):
    """Its pivot has no normal reciprocal."""
    info = np.finfo(dtype)
    a = (np.eye(N) + np.eye(N, k=-1) / 2).astype(dtype)
    size = info.tiny / 64 if end == "low" else info.max / 4
    a[:, 0] *= size
    x = np.zeros((N, 5), dtype)
    x[0] = 1
    assert_allclose(A(linalg.solve(a, a @ x)), x, atol=4 * info.eps)
    assert_allclose(A(linalg.solve_triangular(a, a @ x, lower=True)), x, atol=4 * info.eps)
    a[1, 0] = 2 * size
    assert A(linalg.lu_factor(a)[0])[1, 0] == 0.5


@pytest.mark.parametrize("scale", [2.0**-1060, 2.0**1010])
def test_a_matrix_scaled_through(either, scale):
    a = sample((N, N), "i4") + 60.0 * np.eye(N)
    definite, x = a + a.T + 80 * np.eye(N), sample(N, "i4")
    assert_allclose(A(linalg.solve(a * scale, a @ x * scale)), x, atol=1e-11)
    found = linalg.solve(definite * scale, definite @ x * scale, positive_definite=True)
    assert_allclose(A(found), x, atol=1e-11)
    assert_allclose(A(linalg.qr_solve(a * scale, a @ x * scale)), x, atol=1e-11)
    assert_allclose(A(linalg.lstsq(a * scale, a @ x * scale)[0]), x, atol=1e-11)
    assert_allclose(
        abs(A(linalg.eigh(definite * scale)[1])), abs(np.linalg.eigh(definite)[1]), atol=1e-9
    )


def test_a_tall_fit_keeps_its_digits(either):
    a = np.hstack([np.ones((60_000, 1)), 1 + sample((60_000, 39)) / 100]).astype("f4")
    x = np.arange(40.0)
    for found in linalg.qr_solve(a, (a @ x).astype("f4")), linalg.lstsq(a, (a @ x).astype("f4"))[0]:
        assert_allclose(A(found), x, atol=0.02)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_faults_are_reported_and_nothing_is_printed(either, bad, capfd):
    a = np.eye(N)
    a[50, 3] = bad
    for decompose in linalg.eigh, linalg.svd, linalg.svdvals:
        with pytest.raises(np.linalg.LinAlgError, match="NaN or an infinity"):
            decompose(a)
    with pytest.raises(np.linalg.LinAlgError, match="pivot 51 of 70 is not positive"):
        linalg.cholesky(a)
    a, info = np.eye(N), np.zeros((), "i4")
    a[40, 40] = 0
    call("inverse", a, a.copy(), options=SolveOptions(info=optional(info)))
    assert_array_equal(info, 41)
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer must be preloaded first")
def test_it_stands_aside_for_a_preloaded_drop_in():
    """LAPACK's own calls would come back to Weft."""
    program = "import numpy, weft; print(weft.linalg.svdvals(2 * numpy.eye(70)).numpy().sum())"
    settings = {"LD_PRELOAD": BUILD / ".libs/libweftblas.so", "WEFT_TRACE": 1}
    printed = run(sys.executable, "-c", program, **settings)
    assert "140.0" in printed and "jacobi cpu" in printed and "cpu lapack" not in printed


def test_openblas_gets_its_threads_back_and_no_thread_stays_bound():
    program = """
import ctypes, os, weft
blas, before = ctypes.CDLL("libopenblas.so.0"), os.sched_getaffinity(0)
blas.openblas_set_num_threads(3)
print(weft.linalg.slogdet(weft.eye(600)).sign.item(), blas.openblas_get_num_threads())
print(all(os.sched_getaffinity(int(task)) == before for task in os.listdir("/proc/self/task")))
"""
    if not find_library("openblas"):
        pytest.skip("OpenBLAS is not installed")
    assert run(sys.executable, "-c", program).split() == ["1.0", "3", "True"]


@pytest.mark.parametrize("dtype", ["f4", "c16"])
def test_threads_share_a_large_matrix_and_a_batch(dtype):
    for shape in (530, 530), (9, 90, 90):
        a = sample(shape, dtype)
        bound = 30 * shape[-1] * np.finfo(dtype).eps
        q, r = map(A, linalg.qr(a))
        assert_allclose(q @ r, a, atol=bound)
        inverse = A(linalg.inv(a))
        assert_allclose(a @ inverse, np.eye(shape[-1]) + 0 * a, atol=bound * abs(inverse).max())
        gram = a.conj().swapaxes(-1, -2) @ a / shape[-1] + np.eye(shape[-1], dtype=dtype)
        lower, (w, v) = A(linalg.cholesky(gram)), map(A, linalg.eigh(gram))
        assert_allclose(lower @ lower.conj().swapaxes(-1, -2), gram, atol=bound)
        assert_allclose(gram @ v, v * w[..., None, :], atol=bound)
