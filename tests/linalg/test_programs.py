"""Linear algebra's other tiles and providers, and its examples."""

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
