"""NumPy's dtypes as Weft's, and the dtypes of results."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ._header import Dtype

DType: TypeAlias = np.dtype[Any]
# Of an operand: its dtype, or for a Python number, which adapts to the others, its type.
Kind: TypeAlias = DType | type

# Weft counts bits in a dtype's name, and NumPy bytes.
BY_CODE: dict[int, DType] = {
    code.value: np.dtype(
        "?" if code is Dtype.BOOL else f"{code.name[0].lower()}{int(code.name[1:]) // 8}"
    )
    for code in Dtype
}
CODES = {dtype: code for code, dtype in BY_CODE.items()}
F16, F32, F64, C64, C128 = (np.dtype(name) for name in ("f2", "f4", "f8", "c8", "c16"))
BOOL, I32, I64, U8, U32, U64 = (np.dtype(name) for name in ("?", "i4", "i8", "u1", "u4", "u8"))

_LEVELS = {"b": 0, "u": 1, "i": 1, "f": 2, "c": 3}


def supported(dtype: DTypeLike | None) -> DType:
    """The dtype in the host's byte order, as the one object that stands for it here."""
    native: DType = np.dtype(dtype).newbyteorder("=")
    if native not in CODES:
        raise TypeError(f"Weft has no dtype for {native}")
    return BY_CODE[CODES[native]]


def _promote(*kinds: Kind) -> DType:
    """numpy.result_type, with NumPy 2's rule for Python's numbers."""
    strong = [kind for kind in kinds if not isinstance(kind, type)]
    weak = [kind for kind in kinds if isinstance(kind, type)]
    result = np.result_type(*(strong or weak))
    for number in map(np.dtype, weak):
        if _LEVELS[number.kind] > _LEVELS[result.kind]:
            result = np.result_type(result, C64) if result.kind == "f" else number
    return supported(result)


# Typed, as a dtype equals the type that it stands for.
promote: Callable[..., DType] = lru_cache(maxsize=None, typed=True)(_promote)


@cache
def inexact(*dtypes: DType) -> DType:
    """Where a transform or a factorization computes: in F32 at least, and integers in F64."""
    return promote(F32, *(dtype if dtype.kind in "fc" else F64 for dtype in dtypes))


def real_of(dtype: DType) -> DType:
    return {C64: F32, C128: F64}.get(dtype, dtype)


def complex_of(dtype: DType) -> DType:
    return C64 if inexact(dtype) in (F32, C64) else C128
