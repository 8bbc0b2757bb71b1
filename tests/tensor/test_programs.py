"""Contractions with other tiles, and the example."""

from commands import check, on_cpu, on_opencl, run


@on_cpu
def test_coupled_cluster_is_exact_with_one_pair():
    """This is the lowest eigenvalue of diag(0, 2, 4, 6) - 1/4, less its first diagonal element."""
    assert ": -0.06467852\n" in run("examples/coupled_cluster", 4, 1, 0.5)


@on_opencl
def test_other_tiles():
    check("einsum adb,cd->cba a=21", WEFT_EMULATE=None)
    check("einsum adb,cd->cba a=21", "einsum dac,bcd", WEFT_EMULATE="sm_90")
