"""Products, of which the array API has these for the last axes."""

import operator
import string
from collections.abc import Sequence

from numpy.linalg import LinAlgError
from numpy.typing import ArrayLike, DTypeLike

from .. import _contractions
from .._array import Array
from .._creation import asarray, asarrays, eye
from .._products import einsum
from ._solvers import inv


def matrix_power(a: ArrayLike, n: int) -> Array:
    """numpy.linalg.matrix_power, by repeated squaring."""
    x, n = asarray(a), operator.index(n)
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise LinAlgError(f"an array of shape {x.shape} is not a square matrix")
    if n == 0:
        return eye(x.shape[-1], dtype=x.dtype, context=x.context)._broadcast(x.shape).copy()
    result = x = inv(x) if n < 0 else x
    for bit in f"{abs(n):b}"[1:]:
        result = result @ result @ x if bit == "1" else result @ result
    return result


def multi_dot(arrays: Sequence[ArrayLike]) -> Array:
    """numpy.linalg.multi_dot, in the cheapest order."""
    parts = asarrays(*arrays)
    if not 2 <= len(parts) < len(string.ascii_letters):
        raise ValueError(f"multi_dot takes from 2 to 51 arrays, not {len(parts)}")
    words = [string.ascii_letters[k : k + 2] for k in range(len(parts))]
    head, tail = words[0][0] * (parts[0].ndim > 1), words[-1][1] * (parts[-1].ndim > 1)
    words[0], words[-1] = head + words[0][1], words[-1][0] + tail
    return einsum(f"{','.join(words)}->{head}{tail}", *parts)


def cross(x1: ArrayLike, x2: ArrayLike, /, *, axis: int = -1) -> Array:
    """numpy.linalg.cross, of vectors with three components."""
    x, y = asarrays(x1, x2)
    if (x.shape[axis], y.shape[axis]) != (3, 3):
        raise ValueError("a cross product needs vectors of 3 components")
    return _contractions.cross(x, y, axis=axis)


def outer(x1: ArrayLike, x2: ArrayLike, /) -> Array:
    """numpy.linalg.outer, of two vectors."""
    x, y = asarrays(x1, x2)
    if (x.ndim, y.ndim) != (1, 1):
        raise ValueError(f"arrays of shapes {x.shape} and {y.shape} are not two vectors")
    return _contractions.outer(x, y)


def diagonal(x: ArrayLike, /, *, offset: int = 0) -> Array:
    """numpy.linalg.diagonal: a view."""
    return asarray(x).diagonal(offset, -2, -1)


def trace(x: ArrayLike, /, *, offset: int = 0, dtype: DTypeLike | None = None) -> Array:
    """numpy.linalg.trace."""
    return _contractions.trace(x, offset, -2, -1, dtype)
