"""The limits of AMD's runtime, which WEFT_EMULATE imposes on PoCL."""

import re

import pytest

from commands import check, fails, on_opencl, run

pytestmark = [on_opencl, pytest.mark.usefixtures("pocl")]


def test_groups_and_local_memory_are_limited(tmp_path):
    amd = {"WEFT_EMULATE": "gfx90a"}
    copies = "tests/whole/run_jobs", tmp_path / "job", "copies"
    assert "64 lanes; a group has 256 work-items and 64 KiB" in run("weft", "devices", **amd)
    printed = fails("tests/core/small_job", WEFT_TUNE="copy_strided=257", **amd)
    assert re.search("257 work-items.*too many", printed)
    printed = fails(*copies, WEFT_TUNE="copy_transpose=256,128", **amd)
    assert re.search(r"needs 6\d{4} bytes of local memory.* has 65536", printed)
    run(*copies, WEFT_TUNE="copy_strided=257;copy_transpose=256,128", WEFT_EMULATE=None)


def test_users_kernels_have_the_largest_blocks_and_grids():
    assert "3 passed" in check(
        "launch blocks of", "C, groups of", "launch 2^32", WEFT_EMULATE="gfx90a"
    )


def test_launches_that_are_cut_into_pieces_give_the_same_values():
    """Each of these passes the 2048 work-items that a launch then has."""
    own = "rotations f32, 70001", "search f32, 3 of", "scan sum i32, 300007", "sort u32, 1 of 200"
    users = "launch tiled product", "launch indices in three", "launch blocks of", "C, groups of"
    check(*own, *users, WEFT_EMULATE="gfx90a:pieces")


@pytest.mark.parametrize("case", ["copy cast f32 to f64", "launch square", "launch OpenCL C"])
def test_another_wave_size_than_the_reported_one_does_not_build(case):
    printed = fails("weft", "check", case, WEFT_EMULATE="gfx1030", GPU_ENABLE_WAVE32_MODE=0)
    assert "wave size" in printed and "\n0 passed" in printed
