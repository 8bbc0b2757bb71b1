"""Linear algebra's other tiles and providers, and its examples."""

import shutil

import pytest

from commands import check, needs, on_cpu, on_opencl, run


@on_cpu
def test_examples():
    assert run("examples/gemm").split() == ["35", "44", "44", "56"]
    run("examples/linalg")


@on_cpu
def test_the_reference_product():
    check("-p", "gemm:reference", "gemm")


@on_opencl
@needs("CLBLAST")
def test_clblast():
    check("-p", "gemm:clblast", "gemm aligned f32", "no depth")


@on_opencl
def test_pocl_s_own_tiles():
    products = "gemm one off a tile", "gemm long sum", "gemm batch f64", "packs f32"
    names = "lu", "qr", "cholesky", "svd", "eigh"
    check(*products, *(f"linalg {n} f32, 1 of 71x71, random" for n in names), WEFT_EMULATE=None)


@on_opencl
@pytest.mark.parametrize("name", ["lu", "qr"])
def test_panels_whose_groups_wait_for_each_other(name):
    case = f"linalg {name} f64, 1 of 300x37"
    check("-p", f"{name}_panel:cooperative", case, WEFT_TUNE="resident_groups=1")


@on_opencl
def test_matrix_instructions_through_their_portable_bodies():
    check("-p", "gemm:tensor-core", "3 x TF32, one off")
    check("gemm aligned f64", WEFT_EMULATE="sm_90")


@on_opencl
@pytest.mark.parametrize(
    ("instruction", "dtype", "operand", "kind", "depth"),
    [
        ("f32_16x16x4f32", 1, 1, 2, 4),
        ("f64_16x16x4f64", 2, 2, 1, 4),
        ("f32_16x16x16f16", 1, 10, 5, 16),
    ],
)
def test_amd_s_matrix_instructions(instruction, dtype, operand, kind, depth, tmp_path):
    """The f32 kernel, given other dtypes and another kind of MMA, compiles to each."""
    check("gemm b transposed", WEFT_EMULATE="gfx90a", WEFT_DUMP_DIR=tmp_path)
    if not shutil.which("clang-15"):
        pytest.skip("it needs clang-15")
    text = "".join(path.read_text() for path in tmp_path.glob("gemm_tiles*.cl"))
    defines = {"DTYPE 1": dtype, "OPERAND_DTYPE 1": operand, "MMA_KIND 2": kind}
    defines |= {"MMA_DEPTH 4": depth, "DEPTH 16": 2 * depth, "A_RUN 4": 1, "B_RUN 4": 1}
    for old, value in defines.items():
        text = text.replace(f"#define {old}\n", f"#define {old.split()[0]} {value}\n")
    flags = "-x cl -cl-std=CL1.2 -w -O2 --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -S -o - -"
    assert f"v_mfma_{instruction}" in run("clang-15", *flags.split(), input=text)
