"""The pseudo-inverse and least squares."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _norms
from .._array import Array
from .._creation import asarray
from .._dtypes import inexact
from .._elementwise import where
from .._operand import context_of
from .._storage import allocate
from ._matrices import Matrices
from ._spectra import svd


def rounding_cutoff(m: int, n: int, dtype: np.dtype[Any]) -> float:
    """NumPy's default rcond, but it stops growing with the longer side, as Weft's errors do."""
    return float(np.finfo(dtype).eps) * min(max(m, n), max(2 * min(m, n), 32))


def _safe_factor(norms: Array) -> Array:
    """A power of two that brings each norm away from the ends of the range, or else 1."""
    info = np.finfo(norms.dtype)
    eps, one = float(info.eps), norms.dtype.type(1)
    lift: Array = where(norms < float(info.tiny) / eps**2, one / eps**3, one)
    factor: Array = where(norms > float(info.max) * eps, eps, lift)
    return factor.astype(norms.dtype)


class _PseudoInverse:
    """factor * left @ right, with the matrices' singular values and which of them count."""

    def __init__(self, a: Array, rcond: float | Array | None) -> None:
        self.factor = _safe_factor(_norms.euclidean(a, 2))[..., None, None]
        a = a * self.factor
        u, s, vh = svd(a, full_matrices=False)
        self.eps = float(np.finfo(s.dtype).eps)
        self.cutoff = rounding_cutoff(a.shape[-2], a.shape[-1], s.dtype)
        cutoff: float | Array = self.cutoff
        if isinstance(rcond, Array):
            cutoff = rcond[..., None]
        elif rcond is not None:
            cutoff = self.eps if rcond < 0 else float(rcond)
        self.values = s / self.factor[..., 0]
        self.counts: Array = s > cutoff * s[..., :1]
        self.left: Array = vh.mH * where(self.counts, 1 / s, 0)[..., None, :]
        self.right = u.mH
        if rcond is None and not self.counts.all():
            self._discount_units(a)

    def _discount_units(self, a: Array) -> None:
        """Inverts in full each matrix that seems deficient only as its columns differ in size."""
        wide = a.shape[-2] < a.shape[-1]
        tall = a.mH if wide else a
        lengths = _norms.euclidean(tall.mT, 1)
        shortest, longest = lengths.min(-1), lengths.max(-1)
        doubtful = ~self.counts.all(-1) & (shortest > self.cutoff * longest)
        if not (doubtful & (16 * shortest < longest)).any():
            return
        lengths = where(doubtful[..., None], lengths, 1)
        u, s, vh = svd(tall / lengths[..., None, :], full_matrices=False)
        sound = doubtful & (s[..., -1] > max(self.cutoff, self.eps ** (2 / 3)) * s[..., 0])
        left, right = vh.mH / s[..., None, :] / lengths[..., None], u.mH
        self.left = where(sound[..., None, None], right.mH if wide else left, self.left)
        self.right = where(sound[..., None, None], left.mH if wide else right, self.right)
        self.counts = self.counts | sound[..., None]


def pinv(
    a: ArrayLike, rcond: float | Array | None = None, *, rtol: float | Array | None = None
) -> Array:
    """The pseudo-inverse. Singular values up to rcond times the largest count as zero.

    By default only those count as zero that rounding could explain. That is SciPy's max(m, n) times
    the dtype's epsilon, but at most max(2 min(m, n), 32) times it, however tall the matrix is. A
    matrix that would have full rank with its columns in other units is inverted in full.
    `rtol` is the array API's name for rcond.
    """
    if rcond is not None and rtol is not None:
        raise ValueError("rcond and rtol are one thing: give only one")
    matrix = asarray(a)
    p = _PseudoInverse(asarray(matrix, Matrices(matrix).dtype), rcond if rtol is None else rtol)
    return p.left @ p.right * p.factor


def lstsq(
    a: ArrayLike, b: ArrayLike, rcond: float | None = None
) -> tuple[Array, Array, Array, Array]:
    """numpy.linalg.lstsq: the solution, the squared residuals, the rank and the singular values.

    `rcond` is as for pinv. The residuals are empty unless every matrix is tall and of full rank.
    """
    context = context_of(a, b)
    matrix, rhs = asarray(a, context=context), asarray(b, context=context)
    dtype = inexact(Matrices(matrix).dtype, rhs.dtype)
    matrix, columns = asarray(matrix, dtype), asarray(rhs[:, None] if rhs.ndim == 1 else rhs, dtype)
    p = _PseudoInverse(matrix, rcond)
    sides = _safe_factor(_norms.euclidean(columns.mT, 1))[..., None, :]
    x = p.left @ (p.right @ (columns * sides)) * (p.factor / sides)
    if matrix.shape[-2] > matrix.shape[-1] and p.counts.all():
        residuals = _norms.euclidean((columns - matrix @ x).mT, 1) ** 2
    else:
        residuals = allocate(context, (0,), p.values.dtype)
    return x[..., 0] if rhs.ndim == 1 else x, residuals, p.counts.sum(-1), p.values
