"""LAPACK's own testers (Debian's liblapack-test) fail nothing more with a drop-in preloaded.

Under libweftblas this is a sample: the routines for symmetric indefinite matrices, whose rank-one
updates have an alpha near the ends of the range, with others that lean on scal, the rotations and
triangles, and eigenvalues that must have the same bits with and without vectors. Under
libweftlapack it is each routine at a few sizes. Set $WEFT_TEST_LAPACK to run every input file in
full, which takes a quarter of an hour.
"""

import os
import re
from pathlib import Path

import pytest

from commands import BUILD, needs_loadable, on_cpu, run

FOLDERS = [path.parent for path in Path("/usr/lib").glob("*/lapack/xlintstd")]
IN_FULL = bool(os.environ.get("WEFT_TEST_LAPACK"))
PATHS = "SY SR SK SA S2 SP HE HR HK HA H2 HP GE PO PP TR TP QR LS".split()
SIZES = "1 2 5 10"
EIGENPROBLEMS = "nep {}gd {}sb {}bb glm gqr lse"
if IN_FULL:
    EIGENPROBLEMS += " sep se2 svd {}ec {}ed {}gg {}sg {}bal {}bak {}gbal {}gbak gsv csd"

pytestmark = [
    on_cpu,
    needs_loadable,
    pytest.mark.skipif(not FOLDERS, reason="it needs liblapack-test"),
]


def sample_of(text, paths):
    """The input of a tester of linear equations, with few sizes and paths."""
    lines = text.splitlines()
    lines[1:5] = [str(len(SIZES.split())), SIZES] * 2
    kept = [
        line for line in lines if not re.match("[SDCZ][A-Z][A-Z0-9] ", line) or line[1:3] in paths
    ]
    return "\n".join(kept) + "\n"


def failures(tester, text, folder, **variables):
    """For each family of routines, the number of tests that failed or ended in an error."""
    # Some testers keep matrices of many megabytes on the stack.
    printed = run(
        "sh",
        "-c",
        'ulimit -s "$(ulimit -Hs)"; exec "$0"',
        FOLDERS[0] / tester,
        input=text,
        cwd=folder,
        **variables,
    )
    assert "End of tests" in printed and "passed the threshold" in printed
    counts = {}
    for name, count in re.findall(r"(\w+)[\w ]*: *(\d+) out of +\d+ tests failed", printed):
        counts[name] = counts.get(name, 0) + int(count)
    counts["errors"] = len(re.findall(r"\*\*\*|error messages recorded|returned INFO", printed))
    return counts


def assert_nothing_more_fails(library, thresholds, tester, text, folder):
    alone = failures(tester, text, folder)
    preload = {"LD_PRELOAD": BUILD / ".libs" / library, "LD_LIBRARY_PATH": BUILD / ".libs"}
    for threshold in thresholds:
        found = failures(tester, text, folder, WEFT_BLAS_THRESHOLD=threshold, **preload)
        assert {k: n for k, n in found.items() if n > alone.get(k, 0)} == {}, threshold


def program_and_input(name, type, paths):
    text = (FOLDERS[0] / f"{name.format(type)}.in").read_text()
    if name == "{}test":
        return f"xlintst{type}", text if IN_FULL else sample_of(text, paths)
    lines = text.splitlines(keepends=True)
    if name == "svd" and not IN_FULL:
        lines[1:4] = "4\n", "0 1 3 10\n", "1 2 2 10\n"
    return f"xeigtst{type}", "".join(lines)


@pytest.mark.parametrize("type", "sdcz")
@pytest.mark.parametrize("name", ["{}test", *EIGENPROBLEMS.split()])
def test_under_libweftblas(name, type, tmp_path):
    case = program_and_input(name, type, PATHS)
    assert_nothing_more_fails("libweftblas.so", (None, 0), *case, tmp_path)


DRIVERS = {"{}test": "dc", "{}ed": "d", "sep": "c", "{}sg": "d", "svd": "s"}  # the sample's types


@pytest.mark.parametrize(
    ("name", "type"),
    [(name, type) for name, types in DRIVERS.items() for type in ("sdcz" if IN_FULL else types)],
)
def test_under_libweftlapack(name, type, tmp_path):
    case = program_and_input(name, type, ["GE", "PO", "SY", "HE", "TR", "QR", "QP", "LS"])
    assert_nothing_more_fails("libweftlapack.so", (None, 0) if IN_FULL else (0,), *case, tmp_path)
