"""Determinants, and factors to keep."""

from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from .. import _fast
from .._array import Array
from .._dtypes import I32, DType, inexact
from .._elementwise import apply
from .._library import Precision, choose, lib
from .._operand import Sizes, address
from ._least_squares import rounding_cutoff
from ._matrices import Matrices, with_precision

_WithQ = Literal["reduced", "complete"]


class SlogdetResult(NamedTuple):
    sign: Array
    logabsdet: Array


class QRResult(NamedTuple):
    Q: Array
    R: Array


class PivotedQRResult(NamedTuple):
    Q: Array
    R: Array
    P: Array

    @property
    def rank(self) -> Array:
        """How many elements of R's diagonal are more than rounding could explain; see pinv."""
        sizes = abs(self.R.diagonal(0, -2, -1))
        cutoff = rounding_cutoff(self.Q.shape[-2], self.R.shape[-1], sizes.dtype)
        return (sizes > cutoff * sizes[..., :1]).sum(-1)


def slogdet(a: ArrayLike) -> SlogdetResult:
    """The determinant's sign, and the logarithm of its absolute value."""
    x = Matrices(a)
    sign, log_abs = x.new(), x.new_real()
    x.call(lib.weft_slogdet, sign._view, log_abs._view, None, wait=False)
    return SlogdetResult(sign, log_abs)


def det(a: ArrayLike) -> Array:
    """The determinant."""
    sign, log_abs = slogdet(a)
    size: Array = apply(np.exp, (log_abs,))
    return sign * size


@_fast.planned
def _quick_cholesky(shape: Sizes, dtype: DType) -> _fast.Plan | None:
    return _fast.Plan(_fast.CHOLESKY, shape, inexact(dtype)) if len(shape) >= 2 else None


def cholesky(
    a: ArrayLike, *, upper: bool = False, precision: Precision | None = None, wait: bool = True
) -> Array:
    """The lower factor, from the lower triangle; or the upper one, from the upper."""
    factor: Array | None = _quick_cholesky(a) if not upper and precision is None else None
    if factor is not None:
        if wait:
            factor.context.sync()
        return factor
    x = Matrices(a)
    factor = x.new(x.m, x.n)
    if upper:
        x.adjoin()
    x.call(
        lib.weft_cholesky,
        (factor.mH if upper else factor)._view,
        with_precision(precision),
        wait=wait,
    )
    return factor


def lu_factor(
    a: ArrayLike, *, precision: Precision | None = None, wait: bool = True
) -> tuple[Array, Array]:
    """scipy.linalg.lu_factor: both factors in one matrix, and the pivots."""
    x = Matrices(a)
    lu, pivots = x.new(x.m, x.n), x.new(x.k, dtype=I32)
    x.call(lib.weft_lu, lu._view, pivots._view, with_precision(precision), wait=wait)
    return lu, pivots


@overload
def qr(
    a: ArrayLike,
    mode: _WithQ = "reduced",
    *,
    pivoting: Literal[False] = False,
    precision: Precision | None = None,
) -> QRResult: ...
@overload
def qr(
    a: ArrayLike,
    mode: Literal["r"],
    *,
    pivoting: Literal[False] = False,
    precision: Precision | None = None,
) -> Array: ...
@overload
def qr(
    a: ArrayLike,
    mode: _WithQ | Literal["economic", "full"] = "reduced",
    *,
    pivoting: Literal[True],
    precision: Precision | None = None,
) -> PivotedQRResult: ...
@overload
def qr(
    a: ArrayLike, mode: Literal["r"], *, pivoting: Literal[True], precision: Precision | None = None
) -> tuple[Array, Array]: ...
def qr(
    a: ArrayLike,
    mode: str = "reduced",
    *,
    pivoting: bool = False,
    precision: Precision | None = None,
) -> tuple[Array, ...] | Array:
    """Q and R, or R alone.

    With `pivoting`, as in SciPy, they are the factors of a[:, P], and P comes last. R's diagonal
    then falls in size, and the result's `rank` is the one that it reveals. SciPy's modes
    "economic" and "full" may then stand for "reduced" and "complete".
    """
    if mode == "raw":
        raise TypeError("Weft's qr has no mode 'raw'")
    x = Matrices(a)
    modes = {"reduced": x.k, "complete": x.m, "r": x.k}
    inner = choose("mode", mode, modes | ({"economic": x.k, "full": x.m} if pivoting else {}))
    options = with_precision(precision)
    packed, tau, r = x.new(x.m, x.n), x.new(x.k), x.new(inner, x.n)
    if pivoting:
        order = x.new(x.n, dtype=I32)
        x.call(lib.weft_pivoted_qr, packed._view, tau._view, order._view, options, wait=False)
    else:
        x.call(lib.weft_qr, packed._view, tau._view, options, wait=False)
    q = None if mode == "r" else x.new(x.m, inner)
    x.context._call(lib.weft_qr_unpack, packed._view, tau._view, address(q), address(r), options)
    if q is None:
        return (r, order) if pivoting else r
    return PivotedQRResult(q, r, order) if pivoting else QRResult(q, r)
