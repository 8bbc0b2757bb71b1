"""NumPy's ufuncs, each as one weft_map."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Sequence
from ctypes import byref
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _fast
from ._dtypes import (
    BOOL,
    BY_CODE,
    C64,
    C128,
    CODES,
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
    real_of,
    supported,
)
from ._formulas import COMPARISONS, FLOATING, FORMULAS, NEXT_HALF, POWERS, TESTS
from ._header import Arg
from ._library import lib
from ._operand import Host, Number, Operand, broadcast, context_of, operand
from ._storage import Out, output, writable
from ._traced import Parameter

if TYPE_CHECKING:
    from ._array import Array

C_TYPES: dict[DType, str] = {
    **{BOOL: "uchar", U8: "uchar", I32: "int", I64: "long", U32: "uint", U64: "ulong"},
    **{np.dtype("i1"): "int8_t", np.dtype("i2"): "short", np.dtype("u2"): "ushort"},
    **{F16: "float", F32: "float", F64: "double", C64: "weft_c64", C128: "weft_c128"},
}


_CLIP = (
    """T x = a, l = low, h = high; x = x > l || x != x ? x : l; out = x < h || x != x ? x : h;"""
)


def cast(name: str, source: DType, target: DType) -> str:
    """The C that converts a variable."""
    if target.kind != "c":
        return f"({C_TYPES[target]}){name}"
    parts = f"{name}.re, {name}.im" if source.kind == "c" else f"{name}, 0"
    return f"weft_make_c{8 * target.itemsize}({parts})"


def typed_text(code: str, dtype: DType) -> str:
    """Gives a text T, the type of `dtype`; and if that is complex, R and COMPLEX."""
    if dtype.kind == "c":
        code = code.replace("COMPLEX", f"weft_make_c{8 * dtype.itemsize}")
        code = f"typedef {C_TYPES[real_of(dtype)]} R; {code}"
    return f"typedef {C_TYPES[dtype]} T; {code}"


class _Plan(NamedTuple):
    result: DType
    code: bytes


@cache
def _plan(ufunc: np.ufunc, common: DType, a: DType, b: DType, out: DType | None) -> _Plan:
    result = supported(ufunc(*[np.empty(0, common)] * ufunc.nin).dtype)
    if result != BOOL and (common.kind != "c" or result.kind == "c"):
        common = result
    found = [text for kinds, text in FORMULAS[ufunc].items() if common.kind in kinds]
    if not found:
        raise TypeError(f"Weft has no {ufunc.__name__} of {common}")
    if ufunc is np.nextafter and common is F16:
        found = [NEXT_HALF]
    loads = [
        f"T {local} = {cast(name, dtype, common)};"
        for local, name, dtype in [("x", "a", a), ("y", "b", b)][: ufunc.nin]
    ]
    if ufunc in COMPARISONS and common is F64 and {a.kind, b.kind} == {"i", "u"}:
        common = I32  # of the difference's sign: no dtype holds both integers
        order = "((ulong)a > (ulong)b) - ((ulong)a < (ulong)b)"
        loads = [f"T x = a < 0 ? -1 : b < 0 ? 1 : {order}, y = 0;"]
    store = cast("r", result, result if out is None else out)
    code = typed_text(f"{' '.join(loads)} {C_TYPES[result]} r; {found[0]}", common)
    return _Plan(result, f"{code} out = {store};".encode())


class _Plans(dict[int, tuple[bytes, int, DType] | None]):
    """A ufunc's plans for _fast.map, for the operands that need no promotion and no check."""

    def __init__(self, ufunc: np.ufunc) -> None:
        self.ufunc = ufunc

    def __missing__(self, key: int) -> tuple[bytes, int, DType] | None:
        base = len(_fast.KINDS)
        dtype, kinds = (
            BY_CODE[key // base**2],
            (_fast.KINDS[key // base % base], _fast.KINDS[key % base]),
        )
        self[key] = None
        if self.ufunc is not np.power and (
            dtype in (F32, F64) or not any(kinds) or (dtype == I64 and float not in kinds)
        ):
            a, b = (dtype if kind is None else supported(kind) for kind in kinds)
            plan = _plan(self.ufunc, dtype, a, b, None)
            self[key] = plan.code, CODES[plan.result], plan.result
        return self[key]


def shortcut(ufunc: np.ufunc) -> _fast.Shortcut:
    """From the inputs to what `apply` would give, or to None."""
    return partial(_fast.map, _Plans(ufunc))


def check_range(number: complex, dtype: DType) -> None:
    if isinstance(number, int) and not _fits(number, dtype):
        raise OverflowError(f"{number} is out of range for {dtype}")


@cache
def _limits(dtype: DType) -> tuple[int, int]:
    return np.iinfo(dtype).min, np.iinfo(dtype).max


def _fits(value: int, dtype: DType) -> bool:
    low, high = _limits(dtype)
    return low <= value <= high


def _typed(inputs: list[Operand], ufunc: np.ufunc | None = None) -> tuple[DType, list[Operand]]:
    """The promotion of the inputs, and the inputs with their numbers in that precision."""
    common = promote(*[x._kind() for x in inputs])
    for place, x in enumerate(inputs):
        if isinstance(x, Parameter) and common.kind in "fc":
            inputs[place] = x.in_precision(common)
        elif isinstance(x, Number):
            if common.kind in "iu":
                if ufunc in TESTS and isinstance(x.value, int):
                    if not _fits(x.value, common):  # infinity tests the same
                        common = F32
                        inputs[place] = Host(np.array(math.inf if x.value > 0 else -math.inf, F32))
                elif ufunc not in FLOATING:
                    check_range(x.value, common)
            elif common is F16 or not any(y._kind() is common for y in inputs):
                inputs[place] = Host(np.array(x.value, common))
    return common, inputs


@cache
def arguments_of(count: int) -> type[ctypes.Structure]:
    """An array of weft_arg as one flat struct, which ctypes fills twice as fast."""
    members = [member[:2] for member in Arg._fields_ if member[0] != "unused"]
    fields = [(f"{name}{k}", kind) for k in range(count) for name, kind in members]
    return type("Arguments", (ctypes.Structure,), {"_fields_": fields})


_Two, _Three, _Four = map(arguments_of, (2, 3, 4))


def _absorbs(array: Operand, other: Operand) -> bool:
    """The usual cases of _typed, at less cost: the array's dtype serves, with both as they are."""
    if type(array) is Number or type(array) is Parameter:
        return False
    if type(other) is Number:
        return (array._dtype is F32 or array._dtype is F64) and other._dtype is not C128
    return array._dtype is other._dtype


def _is_negative_power(base: Operand, exponent: Operand) -> bool:
    """Of integers. It waits for an exponent on a device."""
    if exponent._dtype.kind != "i" or promote(base._kind(), exponent._kind()).kind not in "iu":
        return False
    if isinstance(exponent, Number):
        return exponent.value.real < 0
    values: Any = exponent._array if isinstance(exponent, Host) else exponent
    return values.size > 0 and int(values.min()) < 0


def apply(ufunc: np.ufunc, things: Sequence[object], out: object = None) -> Any:
    """ufunc(*things, out=out)"""
    inputs = list(map(operand, things))
    a, b = inputs[0], inputs[-1]
    if ufunc is np.power and isinstance(b, Number) and isinstance(b.value, int):
        if b.value == 2 and a._dtype != BOOL:
            return apply(np.square, (a,), out)
    if ufunc is np.power and type(b) is Number and b.value in POWERS and out is None:
        if (a._dtype is F32 or a._dtype is F64) and a._shape and type(b.value) is not complex:
            return evaluate(POWERS[b.value], a._dtype, x=a)
    if ufunc is np.power and _is_negative_power(a, b):
        raise ValueError("integers cannot be raised to a negative power")
    if _absorbs(a, b):
        common = a._dtype
    elif _absorbs(b, a):
        common = b._dtype
    else:
        common, inputs = _typed(inputs, ufunc)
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


def evaluate(code: str, dtype: DType, out: object = None, **things: object) -> Array:
    """One weft_map, whose `code` sets `out`, of type T, from the named inputs."""
    inputs = [operand(thing) for thing in things.values()]
    context = context_of(*inputs, out)
    shape = broadcast(*[x._shape for x in inputs]) if out is None else writable(out)._shape
    target = output(context, out, shape, dtype)
    fields: list[object] = []
    for name, x in zip(things, inputs, strict=True):
        fields += name.encode(), x._view, 0
    arguments = arguments_of(len(inputs) + 1)(*fields, b"out", target._view, 1)
    text = typed_text(code, dtype).encode()
    context._call(lib.weft_map, text, len(inputs) + 1, byref(arguments), None)
    result: Array = target._result()
    return result


def clip(a: ArrayLike, low: ArrayLike | None, high: ArrayLike | None, out: Out | None) -> Out:
    x = operand(a)
    if x._dtype.kind in "iu":  # a limit beyond the dtype's range limits nothing
        least, most = _limits(x._dtype)
        low = None if type(low) is int and low <= least else low
        high = None if type(high) is int and high >= most else high
    result: Any
    if low is None or high is None:
        limit = high if low is None else low
        result = apply(
            np.minimum if low is None else np.maximum, (x, x if limit is None else limit), out
        )
    else:
        common, (x, lower, upper) = _typed([x, operand(low), operand(high)])
        if common.kind == "c" or out is not None:
            result = apply(np.minimum, (apply(np.maximum, (x, lower)), upper), out)
        else:
            result = evaluate(_CLIP, common, a=x, low=lower, high=upper)
    clipped: Out = result
    return clipped


def where(condition: ArrayLike, x: ArrayLike, y: ArrayLike, *, out: Out | None = None) -> Out:
    """numpy.where: x where the condition holds, and elsewhere y."""
    context, flags = context_of(condition, x, y, out), operand(condition)
    common, (a, b) = _typed([operand(x), operand(y)])
    target = output(context, out, broadcast(flags._shape, a._shape, b._shape), common)
    test = "flag.re != 0 || flag.im != 0" if flags._dtype.kind == "c" else "flag != 0"
    choice = f"{test} ? {cast('a', a._dtype, common)} : {cast('b', b._dtype, common)}"
    code = f"{C_TYPES[common]} r = {choice}; out = {cast('r', common, target._dtype)};"
    inputs = b"flag", flags._view, 0, b"a", a._view, 0, b"b", b._view, 0
    arguments = _Four(*inputs, b"out", target._view, 1)
    context._call(lib.weft_map, code.encode(), 4, byref(arguments), None)
    result: Out = target._result()
    return result
