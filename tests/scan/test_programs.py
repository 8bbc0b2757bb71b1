"""Scans and reductions with other threads, tiles and providers, and the example."""

from commands import check, on_cpu, on_opencl, run


@on_cpu
def test_example():
    assert run("examples/scan").startswith("0 3 4 11 11 15 16 22 ")


@on_cpu
def test_five_threads():
    check("scan", OMP_NUM_THREADS=5)


@on_opencl
def test_multi_pass():
    check("-p", "scan:multi-pass", "scan sum i32", "scan product c64")


@on_opencl
def test_tiles_that_give_up_waiting():
    cases = "scan sum i32, 20001", "scan sum f32, 9000"
    check(*cases, WEFT_EMULATE="generic", WEFT_TUNE="scan_tiles=,,,,0")


@on_opencl
def test_other_tiles():
    check("scan sum i32", "scan product c64", "reduce argmin", WEFT_EMULATE=None)
    check("scan sum f32, 300007", "sum f32 to f32, axes 0x1 of 1", WEFT_EMULATE="sm_90")
    check("scan sum i32, 300007", "reduce argmin", WEFT_EMULATE="gfx90a")
