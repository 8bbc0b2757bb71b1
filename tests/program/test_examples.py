"""The two programs that grow a pattern agree with NumPy's steps, in one kernel each."""

import functools
import re
import sys

import numpy as np
import pytest

from commands import ROOT, needs_loadable, on_fast_devices, run

pytestmark = on_fast_devices


def laplacian(a):
    return a[2:, 1:-1] + a[:-2, 1:-1] + a[1:-1, 2:] + a[1:-1, :-2] - 4 * a[1:-1, 1:-1]


@functools.cache
def mean_of_v():
    padded_u, padded_v = np.ones((258, 258), "f4"), np.zeros((258, 258), "f4")
    u, v = padded_u[1:-1, 1:-1], padded_v[1:-1, 1:-1]
    for i in range(1, 13):
        v[i * 89 % 248 :, i * i * 55 % 248 :][:8, :8] = 0.5
    for _ in range(8000):
        reaction = u * v * v
        u += 0.16 * laplacian(padded_u) - reaction + 0.029 * (1 - u)
        v += 0.08 * laplacian(padded_v) + reaction - 0.086 * v
    return v.mean()


@needs_loadable
@pytest.mark.parametrize(
    "command",
    [["examples/patterns"], [sys.executable, ROOT / "examples/patterns.py"]],
    ids=["c", "python"],
)
def test_patterns(command, tmp_path):
    printed = run(*command, cwd=tmp_path)
    assert "1 in a step, with 0 bytes of temporaries" in printed
    assert float(re.search("steps: (.*)", printed)[1]) == pytest.approx(mean_of_v(), abs=2e-3)
