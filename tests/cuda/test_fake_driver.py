"""The CUDA backend where there is no card: on a driver whose kernels do nothing."""

import re

import pytest

from commands import IS_SANITIZED, needs, on_cpu, outcome, run

pytestmark = [on_cpu, needs("OPENCL")]


@pytest.mark.parametrize("program", ["tests/cuda/test_cuda", "tests/whole/test_endurance"])
def test_check_program(program, fake_cuda):
    if IS_SANITIZED and "endurance" in program:
        pytest.skip("on this driver it only counts memory, which the sanitizers' allocators hide")
    assert not re.search("^0 passed", run(program, **fake_cuda), re.M)


@pytest.mark.parametrize("call", range(1, 31))
def test_a_failure_of_the_driver_is_reported(call, fake_cuda, tmp_path):
    job = "tests/whole/run_jobs", tmp_path / "job", "copies"
    status, printed = outcome(*job, FAKE_CUDA_FAILS=call, **fake_cuda)
    assert status in (0, 1) and re.search("FAKE_ERROR|1 passed", printed)
    assert "fake CUDA" not in printed  # which would tell of a leak
