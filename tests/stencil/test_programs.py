"""Stencils with other tiles and providers, and the examples."""

import re

from commands import check, on_cpu, on_opencl, run


def test_heat_is_conserved(tmp_path):
    assert re.search(
        r"^total heat: (\d+) at first, \1 after", run("examples/heat", cwd=tmp_path), re.M
    )


def test_the_slope_of_a_sine_is_its_cosine():
    assert len(re.findall(r"^slope (.*), cosine \1$", run("examples/stencil"), re.M)) == 4


@on_cpu
def test_the_reference():
    check("stencil", WEFT_PROVIDER="stencil:reference")


@on_opencl
def test_the_direct_kernel():
    check("stencil wave step", WEFT_PROVIDER="stencil:direct")


@on_opencl
def test_other_tiles():
    kinds = "7-point, wrap", "wave step, constant", "dense, wrap", "5-point, 13 steps, wrap"
    check(*(f"stencil {kind} f32" for kind in kinds), WEFT_EMULATE=None)
    check("point, odd", WEFT_EMULATE="sm_90")
