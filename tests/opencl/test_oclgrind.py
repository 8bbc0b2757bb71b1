"""The built-in kernels under Oclgrind, which reports races, divergent barriers and stray accesses
but still exits with 0. It cannot run the rows in which groups wait for each other."""

from pathlib import Path

import pytest

from commands import IS_SANITIZED, ROOT, on_opencl, outcome, run

PATTERNS = (
    "lib/liboclgrind-rt-icd.so",
    "lib/*/liboclgrind-rt-icd.so",
    "lib/*/*/liboclgrind-rt-icd.so",
)
FOUND = [
    path for top in ("/usr", "/usr/local") for name in PATTERNS for path in Path(top).glob(name)
]
pytestmark = [
    on_opencl,
    pytest.mark.skipif(not FOUND or IS_SANITIZED, reason="it needs Oclgrind, and no sanitizers"),
]


@pytest.fixture
def oclgrind(tmp_path):
    (tmp_path / "oclgrind.icd").write_text(f"{FOUND[0]}\n")
    settings = {"OCLGRIND_DATA_RACES": 1, "OCLGRIND_MAX_ERRORS": 5}
    settings["OCLGRIND_LOCAL_MEM_SIZE"] = 65536  # as an emulated card's tiles expect
    return {"OCL_ICD_VENDORS": tmp_path, "OCLGRIND_LOG": tmp_path / "log", **settings}


def test_it_finds_a_planted_race(oclgrind, tmp_path):
    racy = "__global__ void square(float *x, float *y, int n) { *y = threadIdx.x; }\n"
    (tmp_path / "square.cu").write_text(racy)
    outcome("examples/launch", tmp_path, **oclgrind)
    assert "data race" in (tmp_path / "log").read_text()


def test_it_finds_nothing_in_any_kernel_file(oclgrind, tmp_path):
    dumped = tmp_path / "kernels"
    oclgrind["WEFT_TUNE"] = "tridiagonal_panels=34,0"  # which are meant for large matrices
    oclgrind["WEFT_TUNE"] += ";scan_tiles=,,,,0"  # a tile never looks for what others have posted
    oclgrind["WEFT_TUNE"] += ";gemm_bytes=32,32,32,16"  # larger tiles take many minutes here
    # On an AMD card these need twice the order to pass Jacobi's method, which takes minutes here.
    large = "large eigenproblem", "large eigenproblem, by steps"
    for jobs, card in (("--but", *large), {}), (large, {"WEFT_EMULATE": "generic"}):
        settings = {"WEFT_DUMP_DIR": dumped, **oclgrind, **card}
        run("tests/whole/run_jobs", tmp_path / "job", *jobs, **settings)
        assert not (tmp_path / "log").read_text().strip()
    texts = "".join(path.read_text() for path in dumped.iterdir())
    kernels = [path for path in ROOT.glob("cl/*/*.cl") if "\nKERNEL(" in path.read_text()]
    kernels.remove(ROOT / "cl/linalg/trsm_chain.cl")  # whose groups always wait
    assert kernels and [p for p in kernels if f'"{p.relative_to(ROOT)}"' not in texts] == []
