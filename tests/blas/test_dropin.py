"""libweftblas under Netlib's testers (Debian's libblas-test), under threads, and preloaded."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from commands import BUILD, DEVICE, needs_loadable, on_cpu, on_devices, run

TESTERS = [path.parent for path in Path("/usr/lib").glob("*/blas/xblat1d")]
needs_testers = pytest.mark.skipif(not TESTERS, reason="it needs libblas-test")
each_type = pytest.mark.parametrize("type", "sdcz")


def passes(tester, input, least, folder, **variables):
    """At least so many routines pass, and none fails. Returns the lines of Weft's trace."""
    # It stands in for libblas.so.3 itself, so every call comes to it first.
    shutil.copy(BUILD / ".libs/libweftblas.so", folder / "libblas.so.3")
    variables["LD_LIBRARY_PATH"] = f"{folder}:{BUILD}/.libs"
    text = (TESTERS[0] / input).read_text() if input else ""
    lines = run(TESTERS[0] / tester, input=text, cwd=folder, **variables).splitlines()
    report = [line for line in lines if not line.startswith("weft: ")]
    report += [line for path in folder.glob("*.out") for line in path.read_text().splitlines()]
    assert [line for line in report if re.search(r"FAIL|FATAL|SUSPECT|\*\*\*", line)] == []
    assert sum("PASS" in line for line in report) >= least
    return [line for line in lines if line.startswith("weft: ")]


def test_threads_and_a_forked_child():
    for threshold in 10000, 0:
        run("tests/blas/threads", WEFT_BLAS_THRESHOLD=threshold)


@on_cpu
@needs_loadable
@needs_testers
@each_type
@pytest.mark.parametrize("tester", ["xblat1{}", "x{}cblat1"])
@pytest.mark.parametrize("threshold", [None, 0])
def test_level_1(type, tester, threshold, tmp_path):
    passes(tester.format(type), None, 10, tmp_path, WEFT_BLAS_THRESHOLD=threshold)


@needs_loadable
@needs_testers
@each_type
@pytest.mark.parametrize(
    ("tester", "input", "least"),
    [
        ("xblat2{}", "{}blat2.in", 32),
        ("xblat3{}", "{}blat3.in", 12),
        ("x{}cblat2", "{}in2", 48),
        ("x{}cblat3", "{}in3", 18),
    ],
)
def test_levels_2_and_3(type, tester, input, least, tmp_path):
    arguments = tester.format(type), input.format(type), least, tmp_path
    if DEVICE == "cpu":
        passes(*arguments)
        passes(*arguments, WEFT_BLAS_THRESHOLD=0)
        return
    # PoCL's driver without threads takes a third of the time for a million tiny calls.
    trace = passes(*arguments, POCL_DEVICES="basic", WEFT_BLAS_THRESHOLD=0, WEFT_TRACE=1)
    assert any(" cpu " not in line for line in trace)
    assert [line for line in trace if " cpu " in line and not line.startswith("weft: copy ")] == []


# ---- Preloaded into Python, whose modules load their BLAS late and privately


def preloaded(program, **variables):
    preload = {"LD_PRELOAD": BUILD / ".libs/libweftblas.so", "LD_LIBRARY_PATH": BUILD / ".libs"}
    header = "import numpy as np; from scipy.linalg import blas, lapack\n"
    return run(sys.executable, "-c", header + program, **{**preload, **variables})


PRODUCT = "a = np.ones((300, 300)); print((a @ (2 * a) == 600).all(), a[0] @ a[0])"


@on_cpu
@needs_loadable
def test_small_calls_go_to_the_host():
    printed = preloaded(PRODUCT, WEFT_TRACE=1)
    assert re.search("cblas_dgemm host.*cblas_ddot host.*True 300.0", printed, re.S)
    assert " cpu " not in printed


@on_cpu
@needs_loadable
def test_forwarding_changes_no_bit():
    program = "print(np.linalg.eigvals(np.random.default_rng(1).random((99, 99))).tobytes().hex())"
    assert preloaded(program) == preloaded(program, LD_PRELOAD=None)


@on_cpu
@needs_loadable
def test_a_threshold_of_0_sends_every_call_to_weft():
    printed = preloaded(PRODUCT, WEFT_TRACE=1, WEFT_BLAS_THRESHOLD=0)
    assert re.search("gemm cpu.*gemm cpu dots.*True 300.0", printed, re.S)
    assert " host" not in printed


@on_cpu
@needs_loadable
def test_a_large_call_goes_to_the_host_where_there_is_no_device():
    assert "cblas_dgemm host" in preloaded(PRODUCT, WEFT_TRACE=1, WEFT_BLAS_THRESHOLD=1)


@on_devices
@needs_loadable
def test_only_calls_over_the_threshold_go_to_the_device():
    program = "a = np.ones((9, 9)); print((a @ a)[0, 0], (a[:8] @ a)[0, 0])"
    printed = preloaded(program, WEFT_TRACE=1, WEFT_BLAS_THRESHOLD=9**3)
    assert re.search("gemm (opencl|cuda) .*cblas_dgemm host.*9.0 9.0", printed, re.S)


@on_cpu
@needs_loadable
def test_a_bad_threshold_is_named():
    assert 'WEFT_BLAS_THRESHOLD is "many"' in preloaded(PRODUCT, WEFT_BLAS_THRESHOLD="many")


@on_cpu
@needs_loadable
def test_the_profile(tmp_path):
    trace = tmp_path / "trace.json"
    assert re.search(r"gemm +dots", preloaded(PRODUCT, WEFT_BLAS_THRESHOLD=0, WEFT_PROFILE=1))
    preloaded(PRODUCT, WEFT_BLAS_THRESHOLD=0, WEFT_PROFILE=trace)
    assert "gemm" in json.dumps(json.loads(trace.read_text()))


ENDS = """
from numpy.testing import assert_allclose, assert_array_equal
x, one = np.array([1e200]), np.zeros((1, 1))
for found in blas.dsyr(1e-200, x), blas.dspr(1, 1e-200, x, one[0]), blas.dger(1e-200, x, x):
    assert_allclose(found, 1e200, 1e-15)
a = np.float32(1e20) * np.array([[2, 1], [1, 2]], "f4")
assert_allclose(lapack.ssysv(a, np.float32(1e20) * np.array([4, 5], "f4"))[2], [1, 2], 1e-6)
for step in 1, 2:
    z = blas.zdscal(2, np.array([complex(np.inf, 1), 0]), n=1, incx=step)
    assert (z[0].real, z[0].imag) == (np.inf, 2)
assert_array_equal(blas.dscal(0, np.array([np.nan, np.inf, 1])), [np.nan, np.nan, 0])
assert np.isnan(blas.cscal(0, np.array([np.nan], "c8")))
"""


@needs_loadable
@pytest.mark.parametrize("threshold", [None, 0])
def test_the_ends_of_the_range(threshold):
    preloaded(ENDS, WEFT_BLAS_THRESHOLD=threshold)


# ---- Linked, with and without another BLAS

HANDLED = """
#include <stdio.h>
void cblas_dgemv(int, int, int, int, double, double *, int, double *, int, double, double *, int);
void cblas_xerbla(int position, const char *name, const char *format, ...)
{
    printf("%s %d\\n", name, position);
}
int main(void)
{
    double a = 2, x = 3, y = 0;
    cblas_dgemv(102, 111, 1, 1, 1, &a, 1, &x, 1, 0, &y, 1);
    cblas_dgemv(102, 111, 1, -1, 1, &a, 1, &x, 1, 0, &y, 1);
    printf("%g\\n", y);
}
"""


@on_cpu
@needs_loadable
@pytest.mark.parametrize("host", ["the system's", "none"])
def test_linked_with_a_handler_of_its_own(host, tmp_path):
    libraries, program = BUILD / ".libs", tmp_path / "program"
    flags = "-x", "c", "-", "-o", program, f"-L{libraries}", f"-Wl,-rpath-link,{libraries}"
    run("cc", *flags, "-lweftblas", input=HANDLED)
    for name in ("libblas.so.3", configured_cblas()) if host == "none" else ():
        run("cc", "-shared", "-x", "c", "/dev/null", "-o", tmp_path / name)
    printed = run(program, LD_LIBRARY_PATH=f"{tmp_path}:{libraries}", WEFT_TRACE=1)
    assert ("gemm cpu" if host == "none" else "cblas_dgemv host") in printed
    assert printed.endswith("cblas_dgemv 4\n6\n")


def configured_cblas():
    found = re.search('define CBLAS_SONAME "(.*)"', (BUILD / "config.h").read_text())
    return found[1] if found else "libblas.so.3"
