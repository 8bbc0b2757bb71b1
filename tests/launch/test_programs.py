"""Users' kernels with PoCL's own limits, and the example."""

from commands import ROOT, check, on_devices, on_opencl, run


@on_devices
def test_example():
    printed = run("examples/launch", ROOT / "examples/cuda")
    assert "squares: 1 4 9 16\nproduct: -5 6 -9 10\nlast cell: 10000000059" in printed


@on_opencl
def test_pocl_s_own_limits():
    check("launch", WEFT_EMULATE=None)
