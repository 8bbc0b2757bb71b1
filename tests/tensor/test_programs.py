"""Contractions with other tiles, and the example."""

import numpy as np

import weft

from commands import check, on_cpu, on_opencl, run


@on_cpu
def test_coupled_cluster_is_exact_with_one_pair():
    """This is the lowest eigenvalue of diag(0, 2, 4, 6) - 1/4, less its first diagonal element."""
    assert ": -0.06467852\n" in run("examples/coupled_cluster", 4, 1, 0.5)


@on_opencl
def test_other_tiles():
    check("einsum adb,cd->cba a=21", WEFT_EMULATE=None)
    check("einsum adb,cd->cba a=21", "einsum dac,bcd", WEFT_EMULATE="sm_90")


@on_opencl
def test_a_large_batch_whose_results_are_interleaved():
    a, b = (np.random.default_rng(0).random(shape, "f4") for shape in [(6, 47, 7), (1000, 7, 6)])
    found = weft.einsum("nak,bkn->abn", a, b)
    np.testing.assert_allclose(found.numpy(), np.einsum("nak,bkn->abn", a, b), rtol=1e-5)
