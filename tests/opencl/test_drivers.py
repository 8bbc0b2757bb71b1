"""A machine without a driver, and WEFT_EMULATE, which imposes another device's limits on PoCL."""

import os
import re

import pytest

from commands import fails, on_opencl, run

pytestmark = on_opencl


@pytest.fixture
def pocl():
    if "pocl" not in re.search("vendor.*", run("weft", "devices", WEFT_EMULATE=None))[0]:
        pytest.skip("the first device is not PoCL")


def test_without_a_driver_the_cpu_serves_unless_opencl_is_named(tmp_path):
    assert "no OpenCL driver" in fails("tests/core/small_job", OCL_ICD_VENDORS=tmp_path)
    printed = run("tests/core/small_job", OCL_ICD_VENDORS=tmp_path, WEFT_DEVICE=None)
    assert printed.startswith("built 0")


def test_the_device_that_the_whole_suite_emulates_exists(pocl):
    """A misspelt name would impose nothing."""
    assert os.environ.get("WEFT_EMULATE", "") in run("weft", "devices")


def test_an_amd_card_s_limits_are_enforced(pocl, tmp_path):
    amd = {"WEFT_EMULATE": "gfx90a"}
    copies = "tests/whole/run_jobs", tmp_path / "job", "copies"
    assert "64 lanes; a group has 256 work-items and 64 KiB" in run("weft", "devices", **amd)
    printed = fails("tests/core/small_job", WEFT_TUNE="copy_strided=257", **amd)
    assert re.search("257 work-items.*too many", printed)
    printed = fails(*copies, WEFT_TUNE="copy_transpose=256,128", **amd)
    assert re.search(r"needs 6\d{4} bytes of local memory.* has 65536", printed)
    run(*copies, WEFT_TUNE="copy_strided=257;copy_transpose=256,128", WEFT_EMULATE=None)
