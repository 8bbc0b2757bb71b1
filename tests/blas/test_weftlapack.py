"""libweftlapack: where calls go, its spellings, and a host with no LAPACK. test_lapack.py has
LAPACK's own testers."""

import re
import sys

import pytest

from commands import BUILD, needs_loadable, on_cpu, on_devices, run

pytestmark = needs_loadable
LIBRARY = BUILD / ".libs/libweftlapack.so"


def preloaded(program, **variables):
    preload = {"LD_PRELOAD": LIBRARY, "LD_LIBRARY_PATH": BUILD / ".libs"}
    header = "import numpy as np\n"
    return run(sys.executable, "-c", header + program, **{**preload, **variables})


EIGENVALUES = "print(np.linalg.eigvals(np.random.default_rng(1).random((99, 99))).tobytes().hex())"


@on_cpu
@pytest.mark.parametrize("threshold", [None, 1])
def test_without_a_device_the_host_gets_every_call(threshold):
    *trace, result = preloaded(
        EIGENVALUES, WEFT_TRACE=1, WEFT_BLAS_THRESHOLD=threshold
    ).splitlines()
    assert any("dgeev_" in line for line in trace) and all(line.endswith(" host") for line in trace)
    assert result == preloaded(EIGENVALUES, LD_PRELOAD=None).strip()


@on_devices
def test_only_large_and_sound_calls_stay_on_the_device():
    program = """
from scipy.linalg import lapack
for a in 4 * np.eye(71), 4 * np.eye(9), np.diag(np.arange(35., -36, -1)):
    factor, info = lapack.dpotrf(a)
    print("=", info, factor[-1, -1], flush=True)
"""
    printed = preloaded(program, WEFT_TRACE=1, WEFT_BLAS_THRESHOLD=1e4)
    large, small, indefinite, _ = re.split("^= .*", printed, flags=re.M)
    assert "cholesky_panel" in large and " host" not in large
    assert "cholesky_panel" not in small and "dpotrf_ host" in small
    assert re.search("cholesky_panel.*dpotrf_ host", indefinite, re.S)
    assert re.findall("^= (.*)", printed, re.M) == ["0 2.0", "0 2.0", "36 -35.0"]


@on_cpu
def test_weft_and_the_host_do_not_call_each_other_in_a_circle():
    program = """
a = np.random.default_rng(1).random((70, 70))
u, s, vh = np.linalg.svd(a)
print(np.allclose(u * s @ vh, a), np.allclose(np.linalg.solve(a, a), np.eye(70)))
"""
    both = f"{LIBRARY} {BUILD}/.libs/libweftblas.so"
    for libraries in LIBRARY, both:
        printed = preloaded(program, WEFT_BLAS_THRESHOLD=0, WEFT_TRACE=1, LD_PRELOAD=libraries)
        assert printed.endswith("True True\n")
        assert "_ host" not in printed[printed.index("copy cpu") :]  # after the workspace query


@on_cpu
def test_scipy_s_arrays_are_not_overrun():
    """It leaves no room for the supports of a subset's vectors, and one triangle is its own."""
    program = """
import scipy.linalg
a = np.random.default_rng(1).random((600, 600)) + 600 * np.eye(600)
for lower in False, True:
    factor, _ = scipy.linalg.lapack.dpotrf(a, lower, clean=False)
    own = np.tri(600, dtype=bool) if lower else np.tri(600, dtype=bool).T
    assert (factor == a)[~own].all()
    half = np.tril(factor) if lower else np.triu(factor).T
    np.testing.assert_allclose((half @ half.T)[own], a[own])
print(*scipy.linalg.eigh(np.diag(np.arange(200.)), subset_by_index=(1, 150))[0][[0, -1]].round())
"""
    assert preloaded(program, WEFT_BLAS_THRESHOLD=0, MALLOC_CHECK_=3) == "1.0 150.0\n"


ALONE = """
#include <stdio.h>
#include <stdint.h>
typedef INTEGER integer;
void GESV(integer *, integer *, double *, integer *, integer *, double *, integer *, integer *);
void GETRI(integer *, double *, integer *, integer *, double *, integer *, integer *);
int main(void)
{
    double a[] = {1, 4, 2, 4}, b[] = {5, 12}, work[2];
    integer two = 2, one = 1, query = -1, pivots[2], info = 9;
    GESV(&two, &one, a, &two, pivots, b, &two, &info);
    printf("%g %g %d %d %d\\n", b[0], b[1], (int)pivots[0], (int)pivots[1], (int)info);
    GETRI(&two, a, &two, pivots, work, &query, &info);
    printf("%g %g %d\\n", work[0], a[0], (int)info);
    GETRI(&two, a, &two, pivots, work, &two, &info);
    printf("%g %g %g %g %d\\n", a[0], a[1], a[2], a[3], (int)info);
    GESV(&two, &one, a, &one, pivots, b, &two, &info);
    printf("%d\\n", (int)info);
}
"""


@on_cpu
@pytest.mark.parametrize("spelling", ["{}_", "{}_64_", "scipy_{}_", "scipy_{}_64_"])
def test_each_spelling_where_the_host_has_no_lapack(spelling, tmp_path):
    libraries, program = BUILD / ".libs", tmp_path / "program"
    names = [f"-D{name.upper()}={spelling.format('d' + name)}" for name in ("gesv", "getri")]
    names.append(f"-DINTEGER=int{64 if '64' in spelling else 32}_t")
    flags = "-x", "c", "-", "-o", program, f"-L{libraries}", f"-Wl,-rpath-link,{libraries}"
    run("cc", *names, *flags, "-lweftlapack", input=ALONE)
    sonames = re.findall('define CBLAS_SONAME "(.*)"', (BUILD / "config.h").read_text())
    for name in "liblapack.so.3", *sonames:
        run("cc", "-shared", "-x", "c", "/dev/null", "-o", tmp_path / name)
    lines = run(program, LD_LIBRARY_PATH=f"{tmp_path}:{libraries}").splitlines()
    lines.remove("libweftlapack: argument 4 of DGESV is not valid")
    assert lines == ["1 2 2 2 0", "2 4 0", "-1 1 0.5 -0.25 0", "-4"]
