"""A machine without a driver, or with one that does not work."""

import os
import shutil

import pytest

from commands import fails, on_opencl, run

pytestmark = on_opencl


def test_without_a_driver_the_cpu_serves_unless_opencl_is_named(tmp_path):
    assert "no OpenCL driver" in fails("tests/core/small_job", OCL_ICD_VENDORS=tmp_path)
    printed = run("tests/core/small_job", OCL_ICD_VENDORS=tmp_path, WEFT_DEVICE=None)
    assert printed.startswith("built 0")


def test_the_device_that_the_whole_suite_emulates_exists(pocl):
    """A misspelt name would impose nothing."""
    assert os.environ.get("WEFT_EMULATE", "") in run("weft", "devices")


@pytest.mark.parametrize("chosen", ["", "broken.icd", "libbroken.so"])
def test_a_driver_that_is_listed_but_does_not_load_is_named(chosen, tmp_path):
    library = tmp_path / "libbroken.so"
    library.write_text("This is no library, though it is longer than the header of one. " * 2)
    (tmp_path / "broken.icd").write_text(f"{library}\n")
    printed = fails("tests/core/small_job", OCL_ICD_VENDORS=tmp_path / chosen)
    assert f"{library} is listed but does not load" in printed and "invalid ELF" in printed


def test_a_driver_that_offers_nothing_is_named(tmp_path):
    (tmp_path / "idle.icd").write_text("libm.so.6")
    printed = fails("tests/core/small_job", OCL_ICD_VENDORS=tmp_path)
    assert "libm.so.6 is listed but offers no platform" in printed


def test_a_broken_driver_is_named_beside_one_that_works(pocl, tmp_path):
    folder = os.environ.get("OCL_ICD_VENDORS", "/etc/OpenCL/vendors")
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / "card.icd").write_text("libabsent.so\n")
    printed = fails("tests/core/small_job", OCL_ICD_VENDORS=tmp_path, WEFT_DEVICE="gpu:9")
    assert "opencl:0" in printed and "libabsent.so is listed but does not load" in printed
