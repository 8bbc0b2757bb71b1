"""The sample of `weft check` on other implementations of OpenCL. `tools/test --all` runs this.

micromamba installs each once, in $WEFT_IMPLEMENTATIONS or else in the build directory."""

import os
import platform
import shutil
from pathlib import Path

import pytest

from commands import BUILD, on_cpu, run

pytestmark = on_cpu

FOLDER = Path(os.environ.get("WEFT_IMPLEMENTATIONS", BUILD / "implementations"))


@pytest.mark.parametrize(
    ("name", "package", "driver"),
    [
        ("pocl-cpu-6.0", "pocl-cpu=6.0", "6.0"),
        ("pocl-cpu-7.1", "pocl-cpu=7.1", "7.1"),
        ("intel-opencl-rt", "intel-opencl-rt=2026.2", "2026."),
    ],
)
def test_the_sample_passes(name, package, driver):
    vendors = FOLDER / name / "etc/OpenCL/vendors"
    if not any(vendors.glob("*.icd")):
        if not shutil.which("micromamba"):
            pytest.skip("the other implementations of OpenCL need micromamba, which is absent")
        if platform.machine() != "x86_64":
            pytest.skip("the other implementations of OpenCL are for x86-64")
        run("micromamba", "create", "-q", "-y", "-p", FOLDER / name, "-c", "conda-forge", package)
    settings = {"OCL_ICD_VENDORS": vendors, "POCL_CACHE_DIR": BUILD / f"test-cache-{name}"}
    settings |= {"WEFT_EMULATE": None, "WEFT_DUMP_DIR": None, "WEFT_TUNING_FILE": ""}
    assert f"driver   {driver}" in run("weft", "devices", **settings)
    assert "skipped" not in run("weft", "check", "-q", "-d", "opencl", **settings)
