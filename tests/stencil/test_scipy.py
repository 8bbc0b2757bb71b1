"""weft_stencil against scipy.ndimage.correlate, on seeded random cases."""

import numpy as np
import pytest
from numpy.typing import NDArray
from scipy import ndimage

from weft._header import StencilOptions

from commands import DEVICE, on_devices
from oracles import call, optional, preferring, random_view

DTYPES = [np.float32, np.float64, np.complex64, np.complex128]
MODES = ["constant", "wrap", "nearest", "reflect", "mirror"]


def correlate(
    field: NDArray[np.inexact],
    weights: NDArray[np.inexact],
    modes: list[str],
    origins: list[int],
    outside: float,
) -> NDArray[np.complex128]:
    """SciPy takes one mode a call, so each axis is first extended by its own."""
    pads = {"constant": "constant", "wrap": "wrap", "nearest": "edge", "reflect": "symmetric"}
    batch = field.ndim - weights.ndim
    wide = field.astype(np.complex128)
    inner = [slice(None)] * field.ndim
    short = any(n < span for n, span in zip(field.shape[batch:], weights.shape, strict=True))
    if len(set(modes)) > 1 or short:
        for axis, (mode, span) in enumerate(zip(modes, weights.shape, strict=True), batch):
            index = np.arange(field.shape[axis])
            if mode == "constant":
                index = np.pad(index, span, constant_values=-1)
            else:
                index = np.pad(index, span, pads.get(mode, "reflect"))
            wide = np.insert(wide, wide.shape[axis], outside, axis).take(index, axis)
            inner[axis] = slice(span, -span)
    # SciPy conjugates complex weights, and Weft does not.
    stacked = weights.astype(np.complex128).conj().reshape((1,) * batch + weights.shape)
    result = ndimage.correlate(
        wide, stacked, mode=modes[0], cval=outside, origin=[0] * batch + origins
    )
    return np.asarray(result[tuple(inner)])


@pytest.mark.parametrize("seed", range(600 if DEVICE == "cpu" else 4))
def test_random_case(seed):
    rng = np.random.default_rng(seed)
    axes, dtype = int(rng.integers(1, 4)), DTYPES[seed % 4]
    spans = rng.integers(1, [0, 40, 9, 6][axes], axes).tolist()
    shape = rng.integers(1, 4, rng.integers(0, 3)).tolist()
    shape += rng.integers(1, [0, 1500, 90, 24][axes], axes).tolist()
    modes = [MODES[i] for i in rng.integers(0, len(MODES), axes)]
    if rng.random() < 0.5:
        modes = modes[:1] * axes
    origins = [int(rng.integers(-(span // 2), (span + 1) // 2)) for span in spans]
    weights = random_view(rng, spans, dtype)
    weights[rng.random(spans) > rng.choice([0.1, 0.5, 1])] = 0
    field, out = random_view(rng, shape, dtype), random_view(rng, shape, dtype)
    steps = int(rng.choice([1, 1, 1, 2, 3]))

    options = StencilOptions(tuple(map(MODES.index, modes)), tuple(origins), steps=steps)
    options.outside = optional(np.array(0.25, dtype))
    call("stencil", weights, field, out, options=options)
    expected, bound = field, 2.0
    for _ in range(steps):
        expected = correlate(expected, weights, modes, origins, 0.25)
        bound = max(bound * 2 * float(np.abs(weights).sum()), 0.25)
    error = np.abs(out - expected).max()
    assert error <= steps * (np.count_nonzero(weights) + 2) * np.finfo(dtype).eps * bound


@on_devices
@pytest.mark.parametrize("seed", range(60))
def test_the_direct_kernel(seed):
    """It takes its weights as an argument, so many cases share one kernel."""
    with preferring("stencil:direct"):
        test_random_case(seed)
