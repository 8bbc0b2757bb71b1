"""NumPy's elementwise functions that are not ufuncs, or have two results."""

from __future__ import annotations

import builtins
import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _elementwise
from ._copies import deliver
from ._creation import asarray, asarrays, zeros_like
from ._dtypes import BOOL, F16, F64, I32, DType, promote
from ._elementwise import C_TYPES, apply, cast, evaluate
from ._operand import operand
from ._storage import Out

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "allclose", "angle", "around", "array_equal", "clip", "divmod", "fix", "frexp", "imag",
    "isclose", "iscomplex", "isneginf", "isposinf", "isreal", "ldexp", "modf", "nan_to_num",
    "polyval", "real", "round", "sinc",
]  # fmt: skip

_ROUND = "{0} = !isfinite({1} * up) ? {1} : up > 1 ? rint({1} * up) / up : rint({1} / down) * down;"
_FINITE = "{0} = isnan({1}) ? nan_ : !isinf({1}) ? {1} : {1} > 0 ? high : low;"
_CLOSE = """int near = isfinite(y) && fabs(x - y) <= atol + rtol * fabs(y);
out = near || x == y || (equal_nan && x != x && y != y);"""
_CLOSE_COMPLEX = """int near = weft_cabs(weft_csub(x, y)) <= atol + rtol * weft_cabs(y);
out = (near && isfinite(y.re) && isfinite(y.im)) || (x.re == y.re && x.im == y.im) ||
      (equal_nan && (isnan(x.re) || isnan(x.im)) && (isnan(y.re) || isnan(y.im)));"""


def _floating(x: ArrayLike) -> DType:
    """The dtype in which NumPy's sqrt would compute."""
    return promote(operand(x)._dtype, F16)


def _by_parts(code: str, dtype: DType) -> str:
    parts = (".re", ".im") if dtype.kind == "c" else ("",)
    return "".join(code.format(f"out{part}", f"x{part}") for part in parts)


def real(val: ArrayLike) -> Array:
    """numpy.real: a view."""
    return asarray(val).real


def imag(val: ArrayLike) -> Array:
    """numpy.imag: a view."""
    return asarray(val).imag


def angle(z: ArrayLike, deg: bool = False) -> Array:
    """numpy.angle."""
    x = asarray(z)
    radians: Array = apply(np.arctan2, (x.imag if x.dtype.kind == "c" else 0, x.real))
    return radians * (180 / math.pi) if deg else radians


def isreal(x: ArrayLike) -> Array:
    """numpy.isreal."""
    return imag(x) == 0


def iscomplex(x: ArrayLike) -> Array:
    """numpy.iscomplex."""
    return imag(x) != 0


def isposinf(x: ArrayLike, out: Out | None = None) -> Out:
    """numpy.isposinf."""
    result: Out = apply(np.equal, (x, math.inf), out)
    return result


def isneginf(x: ArrayLike, out: Out | None = None) -> Out:
    """numpy.isneginf."""
    result: Out = apply(np.equal, (x, -math.inf), out)
    return result


def clip(
    a: ArrayLike,
    min: ArrayLike | None = None,
    max: ArrayLike | None = None,
    out: Out | None = None,
    *,
    a_min: ArrayLike | None = None,
    a_max: ArrayLike | None = None,
) -> Out:
    """numpy.clip."""
    if (a_min is not None and min is not None) or (a_max is not None and max is not None):
        raise ValueError("a_min and a_max are other names of min and max: give each limit once")
    return _elementwise.clip(
        a, min if a_min is None else a_min, max if a_max is None else a_max, out
    )


def round(a: ArrayLike, decimals: int = 0, out: Out | None = None) -> Out:
    """numpy.round: halves go to the even neighbour."""
    x = asarray(a)
    if x.dtype.kind in "iu":
        rounded = x.copy() if decimals >= 0 else round(x.astype(float), decimals).astype(x.dtype)
    elif decimals == 0:
        rounded = apply(np.rint, (x,))
    else:
        up, down = (10.0 ** builtins.min(builtins.max(k, 0), 308) for k in (decimals, -decimals))
        rounded = evaluate(_by_parts(_ROUND, x.dtype), _floating(x), x=x, up=up, down=down)
    return deliver(rounded, out)


around = round


def fix(x: ArrayLike, out: Out | None = None) -> Out:
    """numpy.fix."""
    result: Out = apply(np.trunc, (x,), out)
    return result


def nan_to_num(
    x: ArrayLike,
    copy: bool = True,
    nan: float = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
) -> Array:
    """numpy.nan_to_num."""
    a = asarray(x)
    if a.dtype.kind not in "fc":
        return a.copy() if copy else a
    most = float(np.finfo(a.dtype).max)
    limits = {
        "high": most if posinf is None else posinf,
        "low": -most if neginf is None else neginf,
    }
    code = _by_parts(_FINITE, a.dtype)
    return evaluate(code, a.dtype, None if copy else a, x=a, nan_=nan, **limits)


def sinc(x: ArrayLike) -> Array:
    """numpy.sinc."""
    a = asarray(x)
    if a.dtype.kind != "c":
        code = "T angle = (T)x * (T)pi; out = angle == 0 ? 1 : sin(angle) / angle;"
        return evaluate(code, a.dtype if a.dtype.kind == "f" else F64, x=a, pi=math.pi)
    angles = a * math.pi
    return _elementwise.where(angles == 0, 1, apply(np.sin, (angles,)) / angles)


def divmod(x1: ArrayLike, x2: ArrayLike, /) -> tuple[Array, Array]:
    """numpy.divmod."""
    return apply(np.floor_divide, (x1, x2)), apply(np.remainder, (x1, x2))


def modf(x: ArrayLike, /) -> tuple[Array, Array]:
    """numpy.modf: the fractional and the whole parts."""
    code = "T v = x; out = copysign(isinf(v) ? 0 : v - trunc(v), v);"
    dtype = _real_floating(x)
    return evaluate(code, dtype, x=x), evaluate("out = trunc((T)x);", dtype, x=x)


def frexp(x: ArrayLike, /) -> tuple[Array, Array]:
    """numpy.frexp: the mantissas and the exponents."""
    a = asarray(x, _real_floating(x))
    mantissas = evaluate("int e; out = frexp(x, &e);", a.dtype, x=a)
    return mantissas, evaluate("int e; frexp(x, &e); out = isfinite(x) ? e : 0;", I32, x=a)


def ldexp(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """numpy.ldexp."""
    if operand(x2)._dtype.kind not in "biu":
        raise TypeError("the exponents must be integers")
    code = "out = ldexp((T)x, e > 9999 ? 9999 : (long)e < -9999 ? -9999 : (int)e);"
    return evaluate(code, _real_floating(x1), x=x1, e=x2)


def _real_floating(x: ArrayLike) -> DType:
    if operand(x)._dtype.kind == "c":
        raise TypeError("x must be real")
    return _floating(x)


def isclose(
    a: ArrayLike,
    b: ArrayLike,
    rtol: ArrayLike = 1e-5,
    atol: ArrayLike = 1e-8,
    equal_nan: bool = False,
) -> Array:
    """numpy.isclose."""
    x, y = operand(a), operand(b)
    common = promote(x._kind(), y._kind(), float)
    loads = (
        f"{C_TYPES[common]} x = {cast('a', x._dtype, common)}, y = {cast('b', y._dtype, common)};"
    )
    test = _CLOSE_COMPLEX if common.kind == "c" else _CLOSE
    return evaluate(loads + test, BOOL, a=x, b=y, rtol=rtol, atol=atol, equal_nan=int(equal_nan))


def allclose(
    a: ArrayLike,
    b: ArrayLike,
    rtol: ArrayLike = 1e-5,
    atol: ArrayLike = 1e-8,
    equal_nan: bool = False,
) -> bool:
    """numpy.allclose. It waits, as its result is Python's bool."""
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(a1: ArrayLike, a2: ArrayLike, equal_nan: bool = False) -> bool:
    """numpy.array_equal. It waits, as its result is Python's bool."""
    x, y = asarrays(a1, a2)
    if x.shape != y.shape:
        return False
    return bool(((x == y) | ((x != x) & (y != y)) if equal_nan else x == y).all())


def polyval(p: ArrayLike, x: ArrayLike) -> Array:
    """numpy.polyval, by Horner's rule."""
    terms, points = asarrays(p, x)
    total: Any = zeros_like(points)
    for k in range(len(terms)):
        total = total * points + terms[k, ...]
    return asarray(total)
