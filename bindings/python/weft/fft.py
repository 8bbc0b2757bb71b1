"""Fourier, cosine and sine transforms, with the arguments and dtypes of scipy.fft."""

from numpy.typing import ArrayLike, DTypeLike

from . import _transforms
from ._array import Array
from ._context import Context, Place
from ._creation import asarray, empty
from ._library import c_long, lib
from ._storage import Out
from ._transforms import Listed, Norm

__all__ = [
    "dct", "dctn", "dst", "dstn", "fft", "fft2", "fftfreq", "fftn", "fftshift", "hfft", "idct",
    "idctn", "idst", "idstn", "ifft", "ifft2", "ifftn", "ifftshift", "ihfft", "irfft", "irfft2",
    "irfftn", "next_fast_len", "rfft", "rfft2", "rfftfreq", "rfftn",
]  # fmt: skip

_PLANE = -2, -1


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


def fft2(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = _PLANE,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """fftn, by default over the last two axes."""
    return fftn(x, s, axes, norm, out=out)


def ifft2(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = _PLANE,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """ifftn, by default over the last two axes."""
    return ifftn(x, s, axes, norm, out=out)


def rfft2(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = _PLANE,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """rfftn, by default over the last two axes."""
    return rfftn(x, s, axes, norm, out=out)


def irfft2(
    x: ArrayLike,
    s: Listed = None,
    axes: Listed = _PLANE,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """irfftn, by default over the last two axes."""
    return irfftn(x, s, axes, norm, out=out)


def dct(
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """dctn, along one axis."""
    return dctn(x, type, _transforms.length(n), axis, norm, out=out)


def idct(
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """idctn, along one axis."""
    return idctn(x, type, _transforms.length(n), axis, norm, out=out)


def dst(
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """dstn, along one axis."""
    return dstn(x, type, _transforms.length(n), axis, norm, out=out)


def idst(
    x: ArrayLike,
    type: int = 2,
    n: int | None = None,
    axis: int = -1,
    norm: Norm = None,
    *,
    out: Out | None = None,
) -> Out:
    """idstn, along one axis."""
    return idstn(x, type, _transforms.length(n), axis, norm, out=out)


def _reversed(norm: Norm) -> Norm:
    """The same scale, for a transform in the other direction."""
    return "forward" if norm in (None, "backward") else "backward" if norm == "forward" else norm


def hfft(x: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None) -> Array:
    """The real transform of a Hermitian signal, of which `x` is the first half."""
    return irfft(asarray(x).conj(), n, axis, _reversed(norm))


def ihfft(x: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None) -> Array:
    """The inverse of hfft."""
    spectrum: Array = rfft(x, n, axis, _reversed(norm))
    return spectrum.conj()


def fftshift(x: ArrayLike, axes: Listed = None) -> Array:
    """Moves frequency 0 to the middle."""
    return _transforms.shift(x, axes, inverse=False)


def ifftshift(x: ArrayLike, axes: Listed = None) -> Array:
    """The inverse of fftshift."""
    return _transforms.shift(x, axes, inverse=True)


def fftfreq(
    n: int,
    d: float = 1,
    *,
    dtype: DTypeLike | None = float,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """The frequency of each bin of fft, for n samples that lie d apart."""
    return _transforms.frequencies(
        lib.weft_fftfreq, n, d, empty(n, dtype, context=context, device=device)
    )


def rfftfreq(
    n: int,
    d: float = 1,
    *,
    dtype: DTypeLike | None = float,
    context: Context | None = None,
    device: Place = None,
) -> Array:
    """The same for rfft."""
    return _transforms.frequencies(
        lib.weft_rfftfreq, n, d, empty(n // 2 + 1, dtype, context=context, device=device)
    )


def next_fast_len(target: int, real: bool = False) -> int:
    """The first length from `target` up that Weft transforms fastest, which may not be SciPy's."""
    length: int = lib.weft_next_fast_len(c_long(target), bool(real))
    if length < 0:
        raise ValueError(f"target is {target}, and must be from 0 to 2**60")
    return length
