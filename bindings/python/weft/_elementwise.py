"""NumPy's ufuncs, each as one weft_map."""

import ctypes
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int32
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._array import Out, output, writable
from ._dtypes import (
    BOOL,
    C64,
    C128,
    F16,
    F32,
    F64,
    I32,
    I64,
    U8,
    U32,
    U64,
    DType,
    promote,
    supported,
)
from ._library import View, lib
from ._operand import Host, Number, Operand, broadcast, context_of, operand

_C_TYPES = {
    **{BOOL: "uchar", U8: "uchar", I32: "int", I64: "long", U32: "uint", U64: "ulong"},
    **{F16: "float", F32: "float", F64: "double", C64: "weft_c64", C128: "weft_c128"},
}

# Statements that set r from x and y, by the kinds of dtype that they serve. T is the type of x and
# y, and COMPLEX makes one.
_REAL = "biuf"
_ROUNDS_DOWN = "m != 0 && (m < 0) != (y < 0)"
_SIGNED_REST = "T m = y == 0 || y == -1 ? 0 : x % y;"
FORMULAS: dict[object, dict[str, str]] = {
    np.add: {"b": "r = x | y;", "iuf": "r = x + y;", "c": "r = weft_cadd(x, y);"},
    np.subtract: {"iuf": "r = x - y;", "c": "r = weft_csub(x, y);"},
    np.multiply: {_REAL: "r = x * y;", "c": "r = weft_cmul(x, y);"},
    np.true_divide: {"f": "r = x / y;", "c": "r = weft_cdiv(x, y);"},
    np.floor_divide: {
        "u": "r = y == 0 ? 0 : x / y;",
        "i": f"{_SIGNED_REST} r = y == 0 ? 0 : y == -1 ? 0 - (ulong)x : x / y - ({_ROUNDS_DOWN});",
        "f": f"T m = fmod(x, y); r = y == 0 ? x / y : rint((x - m) / y) - ({_ROUNDS_DOWN});",
    },
    np.remainder: {
        "u": "r = y == 0 ? 0 : x % y;",
        "i": f"{_SIGNED_REST} r = {_ROUNDS_DOWN} ? m + y : m;",
        "f": f"T m = fmod(x, y); r = m == 0 ? copysign(m, y) : {_ROUNDS_DOWN} ? m + y : m;",
    },
    np.power: {
        "iu": "ulong p = 1, s = x; for (ulong e = y; e; e >>= 1, s *= s) if (e & 1) p *= s;"
        "r = y < 1 && y != 0 && x != 1 && x + 1 != 0 ? 0 : p;",
        "f": "r = pow(x, y);",
        "c": "if (y.re == 0 && y.im == 0) r = COMPLEX(1, 0);"
        "else if (x.re == 0 && x.im == 0 && y.re > 0) r = x;"
        "else r = weft_cexp(weft_cmul(y, weft_clog(x)));",
    },
    np.square: {"iuf": "r = x * x;", "c": "r = weft_cmul(x, x);"},
    np.negative: {"iuf": "r = -x;", "c": "r = COMPLEX(-x.re, -x.im);"},
    np.positive: {"iufc": "r = x;"},
    np.conjugate: {"iuf": "r = x;", "c": "r = weft_cconj(x);"},
    np.absolute: {
        "bu": "r = x;",
        "i": "r = x < 0 ? 0 - (ulong)x : x;",
        "f": "r = fabs(x);",
        "c": "r = weft_cabs(x);",
    },
    np.maximum: {_REAL: "r = x > y || x != x ? x : y;"},
    np.minimum: {_REAL: "r = x < y || x != x ? x : y;"},
    np.equal: {_REAL: "r = x == y;", "c": "r = x.re == y.re && x.im == y.im;"},
    np.not_equal: {_REAL: "r = x != y;", "c": "r = x.re != y.re || x.im != y.im;"},
    np.less: {_REAL: "r = x < y;"},
    np.less_equal: {_REAL: "r = x <= y;"},
    np.greater: {_REAL: "r = x > y;"},
    np.greater_equal: {_REAL: "r = x >= y;"},
    np.bitwise_and: {"biu": "r = x & y;"},
    np.bitwise_or: {"biu": "r = x | y;"},
    np.bitwise_xor: {"biu": "r = x ^ y;"},
    np.invert: {"b": "r = !x;", "iu": "r = ~x;"},
    np.isnan: {_REAL: "r = x != x;", "c": "r = x.re != x.re || x.im != x.im;"},
    np.isfinite: {
        "biu": "r = 1;",
        "f": "r = isfinite(x) != 0;",
        "c": "r = isfinite(x.re) && isfinite(x.im);",
    },
    np.sqrt: {"f": "r = sqrt(x);", "c": "r = weft_csqrt(x);"},
    np.exp: {"f": "r = exp(x);", "c": "r = weft_cexp(x);"},
    np.log: {"f": "r = log(x);", "c": "r = weft_clog(x);"},
    np.sin: {"f": "r = sin(x);"},
    np.cos: {"f": "r = cos(x);"},
    np.tan: {"f": "r = tan(x);"},
    np.tanh: {"f": "r = tanh(x);"},
    np.floor: {"biu": "r = x;", "f": "r = floor(x);"},
    np.ceil: {"biu": "r = x;", "f": "r = ceil(x);"},
    np.arctan2: {"f": "r = atan2(x, y);"},
    np.hypot: {"f": "r = hypot(x, y);"},
}


def _cast(name: str, source: DType, target: DType) -> str:
    if target.kind != "c":
        return f"({_C_TYPES[target]}){name}"
    parts = f"{name}.re, {name}.im" if source.kind == "c" else f"{name}, 0"
    return f"weft_make_c{8 * target.itemsize}({parts})"


class _Plan(NamedTuple):
    result: DType
    code: bytes


@cache
def _plan(ufunc: np.ufunc, common: DType, a: DType, b: DType, out: DType | None) -> _Plan:
    result = supported(ufunc(*[np.empty(0, common)] * ufunc.nin).dtype)
    if result != BOOL and common.kind != "c":
        common = result
    found = [text for kinds, text in FORMULAS[ufunc].items() if common.kind in kinds]
    if not found:
        raise TypeError(f"Weft has no {ufunc.__name__} of {common}")
    loads = [
        f"T {local} = {_cast(name, dtype, common)};"
        for local, name, dtype in [("x", "a", a), ("y", "b", b)][: ufunc.nin]
    ]
    store = _cast("r", result, result if out is None else out)
    code = f"typedef {_C_TYPES[common]} T; {' '.join(loads)} {_C_TYPES[result]} r; {found[0]}"
    code = code.replace("COMPLEX", f"weft_make_c{8 * common.itemsize}")
    return _Plan(result, f"{code} out = {store};".encode())


def check_range(number: Number, dtype: DType) -> None:
    if isinstance(number.value, int) and not _fits(number.value, dtype):
        raise OverflowError(f"{number.value} is out of range for {dtype}")


@cache
def _limits(dtype: DType) -> tuple[int, int]:
    return np.iinfo(dtype).min, np.iinfo(dtype).max


def _fits(value: int, dtype: DType) -> bool:
    low, high = _limits(dtype)
    return low <= value <= high


def _typed(inputs: list[Operand], widens: bool = False) -> tuple[DType, list[Operand]]:
    """The promotion of the inputs, and the inputs with their numbers in that precision."""
    common = promote(*[x._kind() for x in inputs])
    for place, x in enumerate(inputs):
        if isinstance(x, Number):
            if common.kind in "iu":
                if not widens:
                    check_range(x, common)
                elif isinstance(x.value, int) and not _fits(x.value, common):
                    common = promote(common, x._dtype)
            elif common is F16 or not any(y._kind() is common for y in inputs):
                inputs[place] = Host(np.array(x.value, common))
    return common, inputs


def _arguments(count: int) -> type[ctypes.Structure]:
    """An array of weft_arg as one flat struct, which ctypes fills twice as fast."""
    members = ("name", c_char_p), ("array", View), ("output", c_int32)
    fields = [(f"{name}{k}", kind) for k in range(count) for name, kind in members]
    return type("Arguments", (ctypes.Structure,), {"_fields_": fields})


_Two, _Three, _Four = map(_arguments, (2, 3, 4))
# These take a Python int that the array's dtype cannot hold.
_WIDENING = {
    np.equal,
    np.not_equal,
    np.less,
    np.less_equal,
    np.greater,
    np.greater_equal,
    np.true_divide,
}


def apply(ufunc: np.ufunc, things: Sequence[object], out: object = None) -> Any:
    """ufunc(*things, out=out)"""
    inputs = list(map(operand, things))
    a, b = inputs[0], inputs[-1]
    if ufunc is np.power and isinstance(b, Number) and isinstance(b.value, int):
        if b.value == 2:
            return apply(np.square, (a,), out)
        if b.value < 0 and a._dtype.kind in "biu":
            raise ValueError("integers cannot be raised to a negative power")
    common = a._dtype
    if common is not b._dtype or type(a) is Number or type(b) is Number:
        common, inputs = _typed(inputs, ufunc in _WIDENING)
        a, b = inputs[0], inputs[-1]
    context = a._context or b._context or context_of(out)
    shape = a._shape if a._shape == b._shape or not b._shape else broadcast(a._shape, b._shape)
    if out is None:
        plan = _plan(ufunc, common, a._dtype, b._dtype, None)
    else:
        out = writable(out)
        plan = _plan(ufunc, common, a._dtype, b._dtype, out._dtype)
        shape = out._shape  # to which the inputs broadcast
    y = output(context, out, shape, plan.result)
    if len(inputs) == 1:
        arguments = _Two(b"a", a._view, 0, b"out", y._view, 1)
    else:
        arguments = _Three(b"a", a._view, 0, b"b", b._view, 0, b"out", y._view, 1)
    context._call(lib.weft_map, plan.code, len(inputs) + 1, byref(arguments), None)
    return y._result()


def where(condition: ArrayLike, x: ArrayLike, y: ArrayLike, *, out: Out | None = None) -> Out:
    """numpy.where: x where the condition holds, and elsewhere y."""
    context, flags = context_of(condition, x, y, out), operand(condition)
    common, (a, b) = _typed([operand(x), operand(y)])
    target = output(context, out, broadcast(flags._shape, a._shape, b._shape), common)
    test = "flag.re != 0 || flag.im != 0" if flags._dtype.kind == "c" else "flag != 0"
    choice = f"{test} ? {_cast('a', a._dtype, common)} : {_cast('b', b._dtype, common)}"
    code = f"{_C_TYPES[common]} r = {choice}; out = {_cast('r', common, target._dtype)};"
    inputs = b"flag", flags._view, 0, b"a", a._view, 0, b"b", b._view, 0
    arguments = _Four(*inputs, b"out", target._view, 1)
    context._call(lib.weft_map, code.encode(), 4, byref(arguments), None)
    result: Out = target._result()
    return result
