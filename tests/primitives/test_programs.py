"""The primitives with other tiles."""

from commands import check, on_opencl


@on_opencl
def test_pocl_s_own_tiles():
    check("compact f32", "histogram f32", WEFT_EMULATE=None)
