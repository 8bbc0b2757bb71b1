"""Dtypes and constants, which are NumPy's own, and the array API's questions about them."""

from __future__ import annotations

import builtins
from typing import TYPE_CHECKING, Any

import numpy as np

from numpy import (  # isort: skip
    broadcast_shapes, cdouble, complex64, complex128, complexfloating, csingle, double, dtype, e,
    errstate, euler_gamma, float16, float32, float64, floating, generic, get_printoptions, geterr,
    half, index_exp, inexact, inf, int8, int16, int32, int64, int_, intc, integer, intp,
    issubdtype, nan, ndindex, newaxis, number, pi, printoptions, promote_types, s_,
    set_printoptions, seterr, signedinteger, single, uint, uint8, uint16, uint32, uint64, uintp,
    unsignedinteger,
)  # fmt: skip
from numpy.typing import ArrayLike, DTypeLike

from ._context import Context, Place, context_at, devices
from ._creation import asarray
from ._dtypes import CODES, DType, promote, real_of, supported
from ._header import MAX_RANK
from ._operand import operand
from ._storage import is_array

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "astype", "bool", "bool_", "broadcast_shapes", "can_cast", "cdouble", "complex128",
    "complex64", "complexfloating", "csingle", "double", "dtype", "e", "errstate", "euler_gamma",
    "finfo", "float16", "float32", "float64", "floating", "generic", "get_printoptions", "geterr",
    "half", "iinfo", "index_exp", "inexact", "inf", "int16", "int32", "int64", "int8", "int_",
    "intc", "integer", "intp", "iscomplexobj", "isdtype", "isrealobj", "isscalar", "issubdtype",
    "nan", "ndindex", "newaxis", "number", "pi", "printoptions", "promote_types", "result_type",
    "s_", "set_printoptions", "seterr", "signedinteger", "single", "uint", "uint16", "uint32",
    "uint64", "uint8", "uintp", "unsignedinteger",
]  # fmt: skip

bool = bool_ = np.bool_
_KINDS = {
    "bool": "b",
    "signed integer": "i",
    "unsigned integer": "u",
    "integral": "iu",
    "real floating": "f",
    "complex floating": "c",
    "numeric": "iufc",
}


def _dtype_of(x: Any) -> DType:
    return x.dtype if is_array(x) or isinstance(x, (np.ndarray, np.generic)) else np.dtype(x)


def astype(
    x: ArrayLike, dtype: DTypeLike, /, *, copy: builtins.bool = True, device: Place = None
) -> Array:
    """numpy.astype."""
    return asarray(x, supported(dtype), device=device, copy=True if copy else None)


def result_type(*arrays_and_dtypes: Any) -> DType:
    """numpy.result_type, with NumPy 2's rule for Python's numbers."""
    numbers = builtins.bool, int, float, complex
    return promote(
        *[x.__class__ if x.__class__ in numbers else _dtype_of(x) for x in arrays_and_dtypes]
    )


def can_cast(from_: Any, to: DTypeLike, casting: Any = "safe") -> builtins.bool:
    """numpy.can_cast."""
    return np.can_cast(_dtype_of(from_), to, casting)


class finfo:
    """numpy.finfo, of a dtype or an array. As the array API asks, its numbers are Python's."""

    def __init__(self, dtype: Any) -> None:
        info = np.finfo(_dtype_of(dtype))
        self.dtype: DType = info.dtype
        self.bits, self.precision = int(info.bits), int(info.precision)
        self.nmant, self.nexp = int(info.nmant), int(info.nexp)
        self.minexp, self.maxexp = int(info.minexp), int(info.maxexp)
        self.eps, self.epsneg = float(info.eps), float(info.epsneg)
        self.min, self.max, self.resolution = (
            float(info.min),
            float(info.max),
            float(info.resolution),
        )
        self.tiny = self.smallest_normal = float(info.tiny)
        self.smallest_subnormal = self.tiny * self.eps


def iinfo(dtype: Any) -> np.iinfo[Any]:
    """numpy.iinfo, of a dtype or an array."""
    return np.iinfo(_dtype_of(dtype))


def isdtype(dtype: DTypeLike, kind: Any) -> builtins.bool:
    """Whether a dtype is another, or of a kind such as "integral", or any in a tuple of those."""
    if isinstance(kind, tuple):
        return any(isdtype(dtype, one) for one in kind)
    if isinstance(kind, str) and kind not in _KINDS:
        raise ValueError(f"kind is {kind!r}, and must be one of {tuple(_KINDS)}")
    found: DType = np.dtype(dtype)
    return found.kind in _KINDS[kind] if isinstance(kind, str) else builtins.bool(found == kind)


def iscomplexobj(x: ArrayLike) -> builtins.bool:
    """numpy.iscomplexobj."""
    return operand(x)._dtype.kind == "c"


def isrealobj(x: ArrayLike) -> builtins.bool:
    """numpy.isrealobj."""
    return not iscomplexobj(x)


def isscalar(element: object) -> builtins.bool:
    """numpy.isscalar, which an Array is where NumPy would have given a scalar."""
    return element._is_number() if is_array(element) else np.isscalar(element)


class Inspection:
    """The array API's inspection interface. Its devices are contexts."""

    def capabilities(self) -> dict[str, Any]:
        return {"boolean indexing": True, "data-dependent shapes": True, "max dimensions": MAX_RANK}

    def default_device(self) -> Context:
        return context_at(None, None)

    def devices(self) -> tuple[Context, ...]:
        return tuple(context_at(device, None) for device in devices())

    def default_dtypes(self, *, device: Place = None) -> dict[str, DType]:
        types = {
            "real floating": float,
            "complex floating": complex,
            "integral": int,
            "indexing": int,
        }
        return {kind: supported(one) for kind, one in types.items()}

    def dtypes(self, *, device: Place = None, kind: Any = None) -> dict[str, DType]:
        absent = [half] if context_at(device, None).device.has_fp64 else [half, double]
        standard = (one for one in CODES if real_of(one) not in absent)
        return {one.name: one for one in standard if kind is None or isdtype(one, kind)}
