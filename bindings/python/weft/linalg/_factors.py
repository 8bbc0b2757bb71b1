"""Determinants, and factors to keep."""

from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from .._array import Array
from .._dtypes import I32
from .._elementwise import apply
from .._library import choose, lib
from .._operand import address
from ._matrices import Matrices


class SlogdetResult(NamedTuple):
    sign: Array
    logabsdet: Array


class QRResult(NamedTuple):
    Q: Array
    R: Array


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


def cholesky(a: ArrayLike, *, upper: bool = False, wait: bool = True) -> Array:
    """The lower factor, from the lower triangle; or the upper one, from the upper."""
    x = Matrices(a)
    factor = x.new(x.m, x.n)
    if upper:
        x.adjoin()
    x.call(lib.weft_cholesky, (factor.mH if upper else factor)._view, None, wait=wait)
    return factor


def lu_factor(a: ArrayLike, *, wait: bool = True) -> tuple[Array, Array]:
    """scipy.linalg.lu_factor: both factors in one matrix, and the pivots."""
    x = Matrices(a)
    lu, pivots = x.new(x.m, x.n), x.new(x.k, dtype=I32)
    x.call(lib.weft_lu, lu._view, pivots._view, None, wait=wait)
    return lu, pivots


@overload
def qr(a: ArrayLike, mode: Literal["reduced", "complete"] = "reduced") -> QRResult: ...
@overload
def qr(a: ArrayLike, mode: Literal["r"]) -> Array: ...
def qr(a: ArrayLike, mode: str = "reduced") -> QRResult | Array:
    """Q and R, or R alone."""
    if mode == "r":
        return qr(a).R
    if mode == "raw":
        raise TypeError("Weft's qr has no mode 'raw'")
    x = Matrices(a)
    inner = choose("mode", mode, {"reduced": x.k, "complete": x.m})
    packed, tau, q, r = x.new(x.m, x.n), x.new(x.k), x.new(x.m, inner), x.new(inner, x.n)
    x.call(lib.weft_qr, packed._view, tau._view, None, wait=False)
    x.context._call(lib.weft_qr_unpack, packed._view, tau._view, address(q), address(r), None)
    return QRResult(q, r)
