"""nd kernels with other tiles, and the example."""

from commands import check, on_cpu, on_opencl, run


@on_cpu
def test_the_watershed_finds_every_cell(tmp_path):
    printed = run("examples/watershed", tmp_path / "watershed.png", WEFT_CHECKING=1)
    assert "found 70 cells of 70" in printed.splitlines()


@on_opencl
def test_other_tiles():
    check("nd stencil f32 3x21x70", WEFT_EMULATE=None)
    check("nd stencil f32 9x255x259", WEFT_EMULATE="sm_90")
