"""libweftblas under Netlib's testers (Debian's libblas-test), under threads, and preloaded."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from commands import BUILD, DEVICE, needs_loadable, on_cpu, run

TESTERS = [path.parent for path in Path("/usr/lib").glob("*/blas/xblat1d")]
needs_testers = pytest.mark.skipif(not TESTERS, reason="it needs libblas-test")
each_type = pytest.mark.parametrize("type", "sdcz")


def passes(tester, input, least, folder, **variables):
    """At least so many routines pass, and none fails. Returns the lines of Weft's trace."""
    # It stands in for libblas.so.3 itself, so no symbol can come from another BLAS.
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
    run("tests/blas/threads", WEFT_BLAS_THRESHOLD=10000)


@on_cpu
@needs_loadable
@needs_testers
@each_type
@pytest.mark.parametrize("tester", ["xblat1{}", "x{}cblat1"])
def test_level_1(type, tester, tmp_path):
    passes(tester.format(type), None, 10, tmp_path)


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
        return
    # PoCL's driver without threads takes a third of the time for a million tiny calls.
    trace = passes(*arguments, POCL_DEVICES="basic", WEFT_BLAS_THRESHOLD=0, WEFT_TRACE=1)
    assert any(" cpu " not in line for line in trace)
    assert [line for line in trace if " cpu " in line and not line.startswith("weft: copy ")] == []


@on_cpu
@needs_loadable
def test_preloaded_in_front_of_the_blas_that_weft_itself_opens():
    program = "import numpy as np; a = np.ones((300, 300)); print((a @ (2 * a) == 600).all())"
    preload = {"LD_PRELOAD": BUILD / ".libs/libweftblas.so", "LD_LIBRARY_PATH": BUILD / ".libs"}
    printed = run(sys.executable, "-c", program, WEFT_TRACE=1, **preload)
    assert re.search("gemm cpu.*True", printed, re.S)
