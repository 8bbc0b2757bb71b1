"""The kernels, compiled for cards that are not there. `tools/test --all` runs this.

The texts are those that Weft writes for each card, for `weft bench` and the sample of `weft check`.
"""

import functools
import os
import re
import shutil
from ctypes.util import find_library
from pathlib import Path

import pytest

from cards import KERNEL_FILES, defined, dump, files_in
from commands import ROOT, fails, on_cpu, run

pytestmark = on_cpu

COMPILE = ROOT / "tools/compile-kernels"
CLANG = os.environ.get("CLANG", "clang-19")
MAIN_FILES = (
    "gemm_tiles packed_product stockham tiles count digits merge march dense pipeline".split()
)
READERS = "krylov cg f32, sparse 1025", "sparse algebra f32, uneven", "f32, scattered 1023x1100"
READERS_FILES = {
    "cl/solvers/sweep.cl",
    *(f"cl/sparse/{name}.cl" for name in ("runs", "spgemm", "spgemm_long")),
}
PRODUCTS = "gemm aligned", "gemm TF32, one off", "3 x TF32, one off", "gemm i8 into i32, b"

needs_nvrtc = pytest.mark.skipif(
    not find_library("nvrtc") and not Path("/usr/local/cuda/lib64/libnvrtc.so").exists(),
    reason="NVRTC is not installed",
)
needs_clang = pytest.mark.skipif(not shutil.which(CLANG), reason=f"{CLANG} is not installed")


def file_of(path):
    return path.name.rpartition("-")[0]


@functools.cache
def emulated_texts(name, folder):
    """Where kernels do nothing, work that reads their results stops, so PoCL stands in."""
    pocl = {"WEFT_DEVICE": "opencl", "WEFT_EMULATE": f"{name}:quick"}
    paths = dump(pocl, folder / name, "check", *READERS)
    return [path for path in paths if files_in([path]) & READERS_FILES]


def texts_for(card, folder, whole):
    """Every variant of the files in `whole` and of users' kernels, and one of each other file."""
    name = card["FAKE_ARCHITECTURE"]
    # PoCL is slow to compile, so one card stands for all of its vendor and wave size.
    like = "sm_75" if name.startswith("sm_") else "gfx90a" if name.startswith("gfx9") else "gfx1030"
    for path in emulated_texts(like, folder.parent):
        shutil.copy(path, folder)
    on_wgmma = ["gemm packed TF32"] * (name == "sm_90")
    for arguments in ["bench"], ["check"], ["check", *PRODUCTS, *on_wgmma]:
        paths = dump(card, folder, *arguments)
    variant_of = {
        it if file_of(it) in [*whole, "program"] else frozenset(files_in([it])): it for it in paths
    }
    assert KERNEL_FILES - files_in(variant_of.values()) == set()
    return variant_of.values()


def compiled(name, paths):
    """For each kernel, its text's path and what it uses."""
    by_name = {path.name: path for path in paths}
    return [
        (by_name[file], {key: int(value) for key, value in re.findall(r"(\w+)=(\d+)", used)})
        for file, used in re.findall(r"^(\S+) \w+: (.*)", run(COMPILE, name, *paths), re.M)
    ]


@needs_nvrtc
@pytest.mark.parametrize("name", ["sm_75", "sm_80", "sm_89", "sm_90", "sm_100", "sm_120"])
def test_nvidia(name, card, tmp_path):
    paths = texts_for(card(name), tmp_path, whole=["gemm_tiles", "packed_product"])
    assert {path for path, _ in compiled(name, paths)} == set(paths)


@needs_clang
@pytest.mark.parametrize("name", ["gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201"])
def test_amd(name, card, tmp_path):
    if name == "gfx950" and name not in run(CLANG, "--target=amdgcn", "--print-supported-cpus"):
        pytest.skip(f"{CLANG} does not know gfx950")
    paths = texts_for(card(name), tmp_path, whole=MAIN_FILES)
    kernels = compiled(name, paths)
    assert {path for path, _ in kernels} == set(paths)
    assert set(MAIN_FILES) <= set(map(file_of, paths))
    for path, used in kernels:
        assert used["lanes"] == defined("LANES", path), path
        assert used["local"] <= 65536, path
        assert used["items"] <= 256 or defined("WEFT_BLOCK_X", path), path
        assert used["scratch"] == 0 or file_of(path) not in MAIN_FILES, path
        if file_of(path) == "gemm_tiles":
            assert (used["matrix_instructions"] > 0) == (defined("MMA_KIND", path) > 0), path
        if file_of(path) == "packed_product":
            assert (used["matrix_instructions"] > 0) == (name != "gfx1030"), path
    assert sum(used["items"] == 1024 for _, used in kernels) == 2  # a user's, in each language


@needs_clang
@pytest.mark.parametrize(
    ("written_for", "compiled_for"), [("gfx1030", "gfx90a"), ("gfx90a", "gfx1030")]
)
def test_another_wave_size_does_not_build(written_for, compiled_for, card, tmp_path):
    paths = dump(
        card(written_for), tmp_path, "check", "cast f32 to f64", "launch blocks", "C, groups"
    )
    printed = fails(COMPILE, compiled_for, *paths)
    assert printed.count("FAIL") == len(paths) >= 3 and "wave size" in printed
