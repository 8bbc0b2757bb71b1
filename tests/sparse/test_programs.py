"""Sparse products with other tiles."""

from commands import check, on_opencl


@on_opencl
def test_other_tiles():
    check("product f32, banded 1023", "product f32, uneven 1023", WEFT_EMULATE=None)
    check("sparse product f32, uneven 1023", WEFT_EMULATE="gfx90a")
