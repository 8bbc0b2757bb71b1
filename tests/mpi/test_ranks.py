"""libweftmpi, on 1 to 4 ranks of one machine."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from commands import DATA, DEVICE, configured, needs_data, on_cpu, run, takes_long

pytestmark = pytest.mark.skipif(
    not configured("MPIEXEC") or not Path("tests/mpi/cases").exists(),
    reason="libweftmpi was not built, or there is no mpirun",
)
SETTINGS = {
    # Open MPI's, for more ranks than cores, perhaps as root, with no network.
    "OMPI_ALLOW_RUN_AS_ROOT": 1,
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": 1,
    "OMPI_MCA_rmaps_base_oversubscribe": 1,
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_mpi_yield_when_idle": 1,
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMP_NUM_THREADS": 1,
    "POCL_MAX_PTHREAD_COUNT": 1,
    "MPIEXEC_TIMEOUT": 600,  # turns a deadlock into a failure
    # MPI leaks, from plug-ins that are gone by the time of the report.
    "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0",
}
# Each kernel has to be compiled, so a device takes one case of each kind.
SAMPLE = "copies, uneven", "copies, beside", "stencil 2-D", "fft f32 2-D in", "fft c64 slabs"
SAMPLE += "reduce op 0 f32, axes 0x7", "scan op 0 f32, variant 0", "gemm f32", "sparse f64 301"
SAMPLE += "stencil, method 1", "errors, of"


def on_ranks(ranks, program, *arguments, **settings):
    command = configured("MPIEXEC"), "-n", ranks, Path(program).resolve(), *arguments
    return run(*command, **{**SETTINGS, **settings})


def assert_shots_agree(folder, ranks, *arguments):
    run("examples/seismic/seismic", *arguments, cwd=folder)
    alone = np.load(folder / "shot.npy")
    (folder / "shot.npy").unlink()
    on_ranks(ranks, "examples/seismic/seismic_mpi", *arguments, cwd=folder)
    difference = np.linalg.norm(np.load(folder / "shot.npy") - alone) / np.linalg.norm(alone)
    # Kernels may sum in another order near a block's edge: a rounding error for each step.
    assert difference <= len(alone) * np.finfo(np.float32).eps


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_cases(ranks, tmp_path):
    sample = (*SAMPLE, "errors, dis") if ranks > 1 else SAMPLE  # one rank cannot disagree
    on_ranks(ranks, "tests/mpi/cases", tmp_path, *(() if DEVICE == "cpu" else sample))


@on_cpu
def test_example():
    on_ranks(3, "examples/mpi_poisson")


@on_cpu
def test_each_rank_is_in_the_profile(tmp_path):
    for ranks in 3, 2:  # the second run replaces the first
        printed = on_ranks(ranks, "examples/mpi_poisson", WEFT_PROFILE=tmp_path / "trace.json")
        events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
        assert {event["pid"] for event in events} == set(range(ranks))
        assert all(f", rank {rank}\n" in printed for rank in range(ranks))


@on_cpu
def test_a_shot_in_three_dimensions(tmp_path):
    np.save(tmp_path / "cube.npy", np.random.default_rng(1).uniform(1500, 1800, (20, 9, 12)))
    assert_shots_agree(tmp_path, 3, "--duration", 0.4, "cube.npy")


@needs_data
@takes_long
def test_marmousi(tmp_path):
    duration = 4 if DEVICE == "cpu" else 0.5
    assert_shots_agree(tmp_path, 4, "--duration", duration, DATA / "marmousi.npy")
