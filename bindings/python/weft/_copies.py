"""Copies that convert as NumPy's do."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ._context import Context
from ._dtypes import BOOL, DType
from ._elementwise import apply, check_range
from ._library import lib
from ._operand import Number, Operand
from ._storage import Out, allocate, output

if TYPE_CHECKING:
    from ._array import Array


def assign(context: Context, source: Operand, target: Operand) -> None:
    if target._dtype == BOOL and source._dtype.kind == "c":
        apply(np.not_equal, (source, 0), target)
    else:
        if isinstance(source, Number) and target._dtype.kind in "iu":
            check_range(source.value, target._dtype)
        context._call(lib.weft_copy, source._view, target._view)


def converted(context: Context, source: Operand, dtype: DType) -> Array:
    """A copy in C order on the device."""
    result = allocate(context, source._shape, dtype)
    assign(context, source, result)
    return result


def deliver(result: Array, out: Out | None) -> Out:
    """A finished result, or `out` with its values."""
    target: Operand = result
    if out is not None:
        target = output(result._context, out, result._shape, result._dtype)
        assign(result._context, result, target)
    delivered: Out = target._result()
    return delivered
