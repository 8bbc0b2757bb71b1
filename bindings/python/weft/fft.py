"""Fourier, cosine and sine transforms, with the arguments and dtypes of scipy.fft."""

from numpy.typing import ArrayLike

from . import _transforms
from ._array import Out
from ._transforms import Listed, Norm

__all__ = [
    "dctn",
    "dstn",
    "fft",
    "fftn",
    "idctn",
    "idstn",
    "ifft",
    "ifftn",
    "irfft",
    "irfftn",
    "rfft",
    "rfftn",
]


def fft(
    x: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None, *, out: Out | None = None
) -> Out:
    """The Fourier transform, along one axis."""
    return _transforms.complex_to_complex(x, _transforms.length(n), axis, norm, out, inverse=False)


def fftn(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The Fourier transform, over several axes."""
    return _transforms.complex_to_complex(x, s, axes, norm, out, inverse=False)


def ifft(
    x: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None, *, out: Out | None = None
) -> Out:
    """The inverse Fourier transform, along one axis."""
    return _transforms.complex_to_complex(x, _transforms.length(n), axis, norm, out, inverse=True)


def ifftn(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The inverse Fourier transform, over several axes."""
    return _transforms.complex_to_complex(x, s, axes, norm, out, inverse=True)


def rfft(
    x: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None, *, out: Out | None = None
) -> Out:
    """The half spectrum of a real array, along one axis."""
    return _transforms.real_to_complex(x, _transforms.length(n), axis, norm, out)


def rfftn(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The half spectrum of a real array, over several axes."""
    return _transforms.real_to_complex(x, s, axes, norm, out)


def irfft(
    x: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None, *, out: Out | None = None
) -> Out:
    """The real array with this half spectrum, along one axis."""
    return _transforms.complex_to_real(x, _transforms.length(n), axis, norm, out)


def irfftn(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The real array with this half spectrum, over several axes."""
    return _transforms.complex_to_real(x, s, axes, norm, out)


def dctn(
    x: ArrayLike,
    type: int = 2,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The cosine transform of type 1 to 4."""
    return _transforms.trigonometric("dct", x, type, s, axes, norm, out, inverse=False)


def idctn(
    x: ArrayLike,
    type: int = 2,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The inverse of the cosine transform of type 1 to 4."""
    return _transforms.trigonometric("dct", x, type, s, axes, norm, out, inverse=True)


def dstn(
    x: ArrayLike,
    type: int = 2,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The sine transform of type 1 to 4."""
    return _transforms.trigonometric("dst", x, type, s, axes, norm, out, inverse=False)


def idstn(
    x: ArrayLike,
    type: int = 2,
    s: Listed = None,
    axes: Listed = None,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """The inverse of the sine transform of type 1 to 4."""
    return _transforms.trigonometric("dst", x, type, s, axes, norm, out, inverse=True)
