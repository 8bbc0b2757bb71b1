"""The FFT family against SciPy, on seeded random shapes, axes and views."""

from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray
from scipy import fft, signal

from weft._header import ConvolveOptions, FftOptions

from commands import on_cpu
from oracles import call, random_view

Field = NDArray[Any]
NORMS = ["backward", "ortho", "forward"]
MODES = ["full", "same", "valid"]
LONG_LENGTHS = [512, 625, 1009, 2 * 1019, 3 * 1019, 8209, 9000, 2 * 8209, 19683, 17 * 1201, 32768]


def alternate(x: Field, axes: list[int]) -> Field:
    return np.where(np.indices(x.shape)[axes].sum(axis=0) % 2, -x, x)


def orthogonal_dst(x: Field, _: int, axes: list[int], norm: str) -> Field:
    """Type 2 by way of the DCT. SciPy 1.10 scales the wrong end, which is not orthogonal."""
    return np.flip(fft.dctn(alternate(x, axes), axes=axes, norm=norm), axes)


def orthogonal_idst(x: Field, _: int, axes: list[int], norm: str) -> Field:
    return alternate(fft.idctn(np.flip(x, axes), axes=axes, norm=norm), axes)


class Case:
    """Each method runs one call, and returns Weft's result and SciPy's in double precision."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        rank = int(self.rng.integers(1, 5))
        self.shape: list[int] = self.rng.integers(1, [0, 300, 90, 30, 12][rank], rank).tolist()
        if self.rng.random() < 0.15:
            self.shape = self.rng.integers(1, 4, rank).tolist()
            self.shape[self.rng.integers(rank)] = int(self.rng.choice(LONG_LENGTHS))
        self.axes: list[int] = self.rng.permutation(rank)[: self.rng.integers(rank) + 1].tolist()
        self.inverse, self.norm = int(self.rng.integers(2)), int(self.rng.integers(3))
        single = self.rng.random() < 0.5
        self.real, self.complex = (np.float32, np.complex64) if single else (float, complex)
        self.either = self.real if self.rng.random() < 0.7 else self.complex
        self.keywords = {"axes": self.axes, "norm": NORMS[self.norm]}

    def array(self, dtype: type, shape: Any = None) -> tuple[Field, Field]:
        view = random_view(self.rng, list(shape or self.shape), dtype)
        return view, view.astype(np.result_type(view, float))

    def transform(self, name: str, source: Field, expected: Field, dtype: type, *kind: int) -> Any:
        in_place = source.dtype == dtype and self.rng.random() < 0.4
        out = source if in_place else self.array(dtype, expected.shape)[0]
        options = FftOptions(self.inverse, self.norm, len(self.axes), axes=tuple(self.axes))
        call(name, *kind, source, out, options=options)
        return out, expected

    def complex_transform(self) -> Any:
        x, wide = self.array(self.complex)
        expected = (fft.ifftn if self.inverse else fft.fftn)(wide, **self.keywords)
        return self.transform("fft", x, expected, self.complex)

    def from_real(self) -> Any:
        x, wide = self.array(self.real)
        expected = (fft.ihfftn if self.inverse else fft.rfftn)(wide, **self.keywords)
        return self.transform("fft", x, expected, self.complex)

    def to_real(self) -> Any:
        halved = [n // 2 + 1 if axis == self.axes[-1] else n for axis, n in enumerate(self.shape)]
        x, wide = self.array(self.complex, halved)
        expected = fft.irfftn(wide, [self.shape[axis] for axis in self.axes], **self.keywords)
        return self.transform("fft", x, expected, self.real)

    def trigonometric(self) -> Any:
        name, kind = str(self.rng.choice(["dct", "dst"])), int(self.rng.integers(1, 5))
        x, wide = self.array(self.either, [n + (kind == 1) for n in self.shape])
        function = getattr(fft, "i" * self.inverse + name + "n")
        if name == "dst" and kind in (2, 3) and NORMS[self.norm] == "ortho":
            function = orthogonal_dst if (kind == 2) != self.inverse else orthogonal_idst
        expected = function(wide.real, kind, **self.keywords)
        expected = expected + 1j * function(wide.imag, kind, **self.keywords)
        return self.transform(name, x, expected, self.either, kind)

    def shift(self) -> Any:
        x, wide = self.array(self.either)
        expected = (fft.ifftshift if self.inverse else fft.fftshift)(wide, self.axes)
        return self.transform("fftshift", x, expected, self.either)

    def convolution(self) -> Any:
        mode, correlates = self.norm, self.inverse
        other = [
            int(self.rng.integers(n) + 1 if axis in self.axes else self.rng.choice([1, n]))
            for axis, n in enumerate(self.shape)
        ]
        pair = [self.array(self.either), self.array(self.either, other)]
        (a, wide_a), (b, wide_b) = pair[:: self.rng.choice([1, -1])]
        # SciPy's "same" crops the batch to a's too, where Weft broadcasts it.
        batch = [a.shape[i] if i in self.axes else n for i, n in enumerate(self.shape)]
        kernel = np.flip(wide_b, self.axes).conj() if correlates else wide_b
        expected = signal.fftconvolve(
            np.broadcast_to(wide_a, batch), kernel, MODES[mode], self.axes
        )
        out = self.array(self.either, expected.shape)[0]
        options = ConvolveOptions(mode, len(self.axes), tuple(self.axes))
        call("correlate" if correlates else "convolve", a, b, out, options=options)
        # The error follows the size of the full result, of which little may be kept.
        return out, expected, np.linalg.norm(signal.fftconvolve(wide_a, kernel, axes=self.axes))


@on_cpu
@pytest.mark.parametrize("seed", range(1000))
def test_random_case(seed):
    case = Case(seed)
    calls = [case.complex_transform, case.from_real, case.to_real, case.trigonometric]
    calls += [case.trigonometric, case.convolution, case.shift]
    out, expected, *sizes = calls[seed % len(calls)]()
    error = np.linalg.norm(out - expected) / max([np.linalg.norm(expected), *sizes])
    # SciPy's own error counts too, in double precision.
    assert error <= (4 + np.log2(np.prod(case.shape))) * np.finfo(case.real).eps
