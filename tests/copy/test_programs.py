"""Copies with the tiles of other devices."""

from commands import check, on_opencl


@on_opencl
def test_pocl_s_own_tiles():
    check("copy permutation 132, f32", WEFT_EMULATE=None)
