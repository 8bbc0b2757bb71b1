"""Sorts with other tiles and providers, and the example."""

from commands import check, on_cpu, on_opencl, run


@on_cpu
def test_example():
    run("examples/buckets")


@on_cpu
def test_merge_sort():
    check("-p", "sort:merge", "sort f", "sort i", "sort u")


@on_opencl
def test_other_providers():
    check("-p", "sort:multi-pass", "sort i32 with", "sort u32 with")
    check("-p", "sort:merge", "sort u32, 1 of", "sort i32 with")


@on_opencl
def test_other_tiles():
    check("sort i32 with", "merge ", "kth f32", WEFT_EMULATE=None)
    # PoCL does not serve lanes in order, so this takes the eager ranks' way back too.
    check("sort i32 with", WEFT_EMULATE="sm_90")
