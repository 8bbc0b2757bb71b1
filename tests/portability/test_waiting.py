"""Panels whose groups wait for each other, on a device that cannot run all the groups at once."""

import re
import sys

import numpy as np
import scipy.linalg

from commands import DEVICE, needs_loadable, on_devices, run

pytestmark = [on_devices, needs_loadable]

PROGRAM = """
import sys, signal, numpy as np, weft
signal.alarm(300)  # ends a hang
a = np.load(sys.argv[1])
lu, pivots = weft.linalg.lu_factor(a)
q, r = weft.linalg.qr(a)
np.savez(sys.argv[2], *map(np.asarray, (lu, pivots, q, r)))
"""


def factors(a, folder, groups_per_unit, patience):
    np.save(folder / "a.npy", a)
    tuning = f"resident_groups={groups_per_unit},{patience}"
    files = folder / "a.npy", folder / "out.npz"
    trace = run(sys.executable, "-c", PROGRAM, *files, WEFT_TUNE=tuning, WEFT_TRACE=1)
    assert set(re.findall(r"(\w+) \w+ cooperative", trace)) == {"lu_panel", "qr_panel"}
    return list(np.load(folder / "out.npz").values())


def assert_right(a, lu, pivots, q, r):
    bound = a.shape[-2] * a.shape[-1] * np.finfo(a.dtype).eps
    for i, matrix in enumerate(a):
        expected, exchanges = scipy.linalg.lapack.dgetrf(matrix)[:2]
        assert np.array_equal(pivots[i], exchanges)
        assert np.abs(lu[i] - expected).max() <= bound * np.abs(expected).max()
    assert np.abs(q @ r - a).max() <= bound * np.abs(a).max()
    assert np.abs(q.swapaxes(1, 2) @ q - np.eye(a.shape[-1])).max() <= bound


def test_more_groups_than_the_device_holds_end_with_the_right_factors(tmp_path):
    """A group has 256 rows. Weft is told that 1024 groups fit, as a partition might mislead it."""
    rows = 8000 if DEVICE == "opencl" else 128000
    a = np.random.default_rng(1).standard_normal((2, rows, 13))
    assert_right(a, *factors(a, tmp_path, 1024, ""))


def test_one_group_alone_makes_the_bits_that_all_make_together(tmp_path):
    rows = 500 if DEVICE == "opencl" else 5000
    a = np.random.default_rng(2).standard_normal((1, rows, 13))
    together, alone = factors(a, tmp_path, 2, 1 << 28), factors(a, tmp_path, 2, 0)
    assert_right(a, *together)
    assert all(map(np.array_equal, together, alone))


def test_a_panel_that_moves_in_packs(tmp_path):
    a = np.random.default_rng(3).standard_normal((1, 500, 32))
    assert_right(a, *factors(a, tmp_path, 2, 1 << 28))
