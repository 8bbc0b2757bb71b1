"""The Fortran module."""

import re
from pathlib import Path

import pytest

from commands import ROOT, configured, on_cpu, on_devices, run

pytestmark = pytest.mark.skipif(
    not Path("tests/fortran/cases").exists(), reason="the Fortran module was not built"
)
C_ONLY = "weft_(complex|einsum_path|host_pointer|host_const|host_strided|int|may_share_memory"
C_ONLY += "|npy_.*|profile|real|slice|write_file|file_writer)"
PARTS = re.findall(r'call run\("(\w+)"', (ROOT / "tests/fortran/main.f90").read_text())


@on_cpu
@pytest.mark.parametrize("part", PARTS)
def test_part(part, tmp_path):
    run("tests/fortran/cases", tmp_path, part)


@on_devices
@pytest.mark.parametrize("part", ["memory", "indices", "launches"])
def test_part_that_differs_on_a_device(part, tmp_path):
    """The module only passes views on, so one backend shows the other parts to be right."""
    run("tests/fortran/cases", tmp_path, part)


@on_cpu
def test_a_saved_array_has_fortran_s_axes_reversed(tmp_path):
    run("tests/fortran/cases", tmp_path)
    assert b"'shape': (2, 5, 6" in (tmp_path / "array.npy").read_bytes()


@on_cpu
def test_it_has_each_function_and_constant_of_the_header(tmp_path):
    header = run("cc", "-E", f"-I{ROOT}/include", ROOT / "include/weft.h")
    functions = set(re.findall(r"\bweft_\w+(?=\([^*])", header))
    constants = dict(map(str.split, (ROOT / "abi/constants.txt").read_text().splitlines()))
    names = [name for name in [*sorted(functions), *constants] if not re.fullmatch(C_ONLY, name)]
    lines = ["program names", *(f"use weft, only: {name}" for name in names)]
    lines += [f'if ({name} /= {value}) error stop "{name}"' for name, value in constants.items()]
    (tmp_path / "names.f90").write_text("\n".join([*lines, "end program\n"]))
    run(*configured("FC").split(), "-I.", "-o", tmp_path / "names", tmp_path / "names.f90")
    run(tmp_path / "names")


def test_example():
    assert "total 1000, hottest in row 10" in run("examples/diffusion")
