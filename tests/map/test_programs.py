"""Maps with other tiles and without a compiler, and the example."""

from commands import check, on_cpu, on_opencl, run


@on_cpu
def test_example():
    assert run("examples/map").splitlines() == [
        "y from -6 to 8",
        "(0, 1) trend 1",
        "(-1, 2) trend 2.5",
        "(2, 3) trend 4.25",
        "(-4, -6) trend -3.875",
        "(3, 7) trend 5.0625",
        "(1, 8) trend 10.5312",
    ]


@on_cpu
def test_without_a_compiler_check_runs_simple_texts_and_skips_the_others(tmp_path):
    printed = run("weft", "check", "--all", "map", WEFT_CC=tmp_path / "none", WEFT_CACHE_DIR="")
    assert "\nskip  map-sort" in printed and "\nskip  map axpy" not in printed


@on_opencl
def test_other_tiles():
    check("map-reduce dot f32", WEFT_EMULATE=None)
    check("axes 0x5 of 30x4x44", "axis 1 of 3x5001", WEFT_EMULATE="sm_90")
