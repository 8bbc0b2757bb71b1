"""Random numbers from Philox4x32-10, with the methods of NumPy's Generator but not its values.

A seed gives the same uniform numbers and integers on every device. Not for cryptography.
"""

import operator
import os
import threading
from collections.abc import Iterable
from ctypes import byref, c_uint64
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import kernels
from ._array import Array
from ._context import Context
from ._creation import asarray, empty
from ._dtypes import F64, U64, DType, supported
from ._header import Distribution, RandomOptions
from ._library import lib
from ._operand import broadcast, context_of, integers, operand
from ._sorting import argsort

__all__ = ["Generator", "default_rng"]

_Size: TypeAlias = int | Iterable[int] | None
_lock = threading.Lock()

# A fraction of 128 bits times the span, rounded down: the bias is under 2^-64. A span of 0 is 2^64.
_HIGH_WORD = """ulong high_word(ulong a, ulong b) {
    ulong a0 = (uint)a, a1 = a >> 32, b0 = (uint)b, b1 = b >> 32;
    ulong middle = a1 * b0 + (a0 * b0 >> 32);
    return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint)middle) >> 32);
}"""
_SCALE = """ulong rest = first * span, carry = rest + high_word(second, span) < rest;
out = low + (span ? high_word(first, span) + carry : first);"""


def _word(name: str, value: int) -> int:
    if not 0 <= operator.index(value) < 2**64:
        raise ValueError(f"{name} is {value}, and must be from 0 to 2**64 - 1")
    return operator.index(value)


class Generator:
    """One of a seed's 2**64 independent streams. Without a seed it takes one from the system.

    Its arrays are on `context`, or else on the current one.
    """

    def __init__(
        self, seed: int | None = None, *, stream: int = 0, context: Context | None = None
    ) -> None:
        self._seed = _word("seed", int.from_bytes(os.urandom(8), "big") if seed is None else seed)
        self._stream, self._counter, self._context = _word("stream", stream), 0, context

    def _draw(self, distribution: int, size: _Size, dtype: DTypeLike, *others: object) -> Array:
        context = self._context or context_of(*others)
        out = empty(() if size is None else size, dtype, context=context)
        with _lock:
            options = RandomOptions(distribution, stream=self._stream, counter=self._counter)
            self._counter += -(-out.size * max(out.itemsize, 4) // 16)  # blocks of 16 bytes
        context._call(lib.weft_random, c_uint64(self._seed), out._view, byref(options))
        return out

    def _floats(self, distribution: int, size: _Size, dtype: DTypeLike) -> Array:
        if supported(dtype).kind != "f":
            raise TypeError(f"the dtype is {np.dtype(dtype)}, and must be a real float")
        return self._draw(distribution, size, dtype)

    def _scaled(self, distribution: int, size: _Size, low: ArrayLike, scale: ArrayLike) -> Array:
        shape = broadcast(operand(low)._shape, operand(scale)._shape) if size is None else size
        out = self._draw(distribution, shape, F64, low, scale)
        out *= scale
        out += low
        return out

    def random(self, size: _Size = None, dtype: DTypeLike = float) -> Array:
        """Uniform in [0, 1)."""
        return self._floats(Distribution.UNIFORM, size, dtype)

    def standard_normal(self, size: _Size = None, dtype: DTypeLike = float) -> Array:
        """Normal, with mean 0 and variance 1."""
        return self._floats(Distribution.NORMAL, size, dtype)

    def uniform(self, low: ArrayLike = 0.0, high: ArrayLike = 1.0, size: _Size = None) -> Array:
        """Uniform from low to high."""
        with np.errstate(all="ignore"):
            span = np.subtract(high, low)
        if not isinstance(span, Array) and not np.isfinite(span).all():
            raise OverflowError("high - low is not finite")
        return self._scaled(Distribution.UNIFORM, size, low, span)

    def normal(self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: _Size = None) -> Array:
        """Normal, with mean `loc` and standard deviation `scale`."""
        if not isinstance(scale, Array) and np.any(np.less(scale, 0)):
            raise ValueError("scale is negative")
        return self._scaled(Distribution.NORMAL, size, loc, scale)

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: _Size = None,
        dtype: DTypeLike = np.int64,
        endpoint: bool = False,
    ) -> Array:
        """Uniform in [low, high), or without `high` in [0, low). `endpoint` includes the end."""
        first, last = map(operator.index, (0, low) if high is None else (low, high))
        last -= not endpoint
        wanted: DType = np.dtype(dtype)
        limits = np.iinfo(wanted)
        if not limits.min <= first <= last <= limits.max:
            raise ValueError(f"{first} to {last} is no range of {limits.dtype}")
        words = self._draw(Distribution.UNIFORM, (*integers(() if size is None else size), 2), U64)
        out = empty(words.shape[:-1], dtype, context=words.context)
        start, span = (np.array(k % 2**64, U64) for k in (first, last - first + 1))
        inputs = {"first": words[..., 0], "second": words[..., 1]}
        kernels.map(
            _SCALE, {**inputs, "low": start, "span": span}, {"out": out}, preamble=_HIGH_WORD
        )
        return out

    def permutation(self, x: ArrayLike) -> Array:
        """A shuffled arange(x), or a copy of the array x with its first axis shuffled."""
        shape = operand(x)._shape
        order: Array = argsort(
            self._draw(Distribution.UNIFORM, shape[0] if shape else np.asarray(x).item(), U64, x)
        )
        return asarray(x, context=order.context)[order] if shape else order


def default_rng(seed: int | None = None) -> Generator:
    """Generator(seed)."""
    return Generator(seed)
