"""Random numbers from Philox4x32-10, with the methods of NumPy's Generator but not its values.

A seed gives the same uniform numbers and integers on every device. Not for cryptography.
"""

import math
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
from ._dtypes import F64, I64, U64, DType, supported
from ._elementwise import apply
from ._header import Distribution, RandomOptions
from ._library import lib
from ._operand import Number, address, broadcast, context_of, integers, operand
from ._sorting import argsort, searchsorted
from ._storage import as_number
from ._traced import current_trace

__all__ = [
    "Generator", "choice", "default_rng", "exponential", "normal", "permutation", "rand",
    "randint", "randn", "random", "seed", "shuffle", "standard_normal", "uniform",
]  # fmt: skip

_Size: TypeAlias = int | Iterable[int] | None
_lock = threading.Lock()

# A fraction of 128 bits times the span, rounded down: the bias is under 2^-64. A span of 0 is 2^64.
_HIGH_WORD = """ulong {0}; {{
    ulong a0 = (uint){1}, a1 = {1} >> 32, b0 = (uint)span, b1 = span >> 32;
    ulong middle = a1 * b0 + (a0 * b0 >> 32);
    {0} = a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint)middle) >> 32);
}}"""
_SCALE = f"""{_HIGH_WORD.format("whole", "first")} {_HIGH_WORD.format("tail", "second")}
ulong rest = first * span, carry = rest + tail < rest;
out = low + (span ? whole + carry : first);"""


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
        if seed is not None and (trace := current_trace.get()):  # then every run starts it anew
            trace.generators[self] = None

    def _draw(self, distribution: int, size: _Size, dtype: DTypeLike, *others: object) -> Array:
        context = self._context or context_of(*others)
        out = empty(() if size is None else size, dtype, context=context)
        with _lock:
            options = RandomOptions(distribution, stream=self._stream, counter=self._counter)
            if trace := current_trace.get():
                if self not in trace.generators:
                    trace.generators[self] = self._counter, empty((), I64, context=context)
                drawn = trace.generators[self]
                options.advance = address(drawn[1] if drawn else Number(0))
            self._counter += -(-out.size * max(out.itemsize, 4) // 16)  # blocks of 16 bytes
        context._call(lib.weft_random, c_uint64(self._seed), out._view, byref(options))
        return out if out.ndim else as_number(out)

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

    def exponential(self, scale: ArrayLike = 1.0, size: _Size = None) -> Array:
        """Exponential, with mean `scale`."""
        if not isinstance(scale, Array) and np.any(np.less(scale, 0)):
            raise ValueError("scale is negative")
        shape = operand(scale)._shape if size is None else size
        logarithms: Array = apply(np.log1p, (-self._draw(Distribution.UNIFORM, shape, F64, scale),))
        return -logarithms * scale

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
        kernels.map(_SCALE, {**inputs, "low": start, "span": span}, {"out": out})
        return out

    def permutation(self, x: ArrayLike) -> Array:
        """A shuffled arange(x), or a copy of the array x with its first axis shuffled."""
        shape = operand(x)._shape
        order: Array = argsort(
            self._draw(Distribution.UNIFORM, shape[0] if shape else np.asarray(x).item(), U64, x)
        )
        return asarray(x, context=order.context)[order] if shape else order

    def shuffle(self, x: Array) -> None:
        """Shuffles the first axis in place."""
        x[...] = self.permutation(x)

    def choice(
        self, a: ArrayLike, size: _Size = None, replace: bool = True, p: ArrayLike | None = None
    ) -> Array:
        """Picks from arange(a), or along the first axis of an array. To check `p`, it waits."""
        pool, shape = operand(a)._shape, integers(() if size is None else size)
        n, count = pool[0] if pool else np.asarray(a).item(), math.prod(shape)
        weights = None if p is None else asarray(p, F64, context=self._context or context_of(a, p))
        if weights is not None and (
            weights.shape != (n,) or not (weights >= 0).all() or abs(weights.sum() - 1) > 1e-4
        ):
            raise ValueError(f"p must hold {n} probabilities that sum to 1")
        if not replace and count > (n if weights is None else (weights > 0).sum()):
            raise ValueError(f"without replacement there are not {count} items to pick")
        places: Array
        if weights is None:
            places = self.integers(n, size=shape) if replace else self.permutation(n)[:count]
        elif replace:
            ends: Array = weights.cumsum()
            places = searchsorted(ends[:-1], self.random(shape) * ends[-1], "right")
        else:  # Efraimidis and Spirakis (2006)
            places = argsort(self.exponential(size=n) / weights)[:count]
        return (
            asarray(a, context=places.context)[places.reshape(shape)]
            if pool
            else places.reshape(shape)
        )


def default_rng(seed: int | None = None) -> Generator:
    """Generator(seed)."""
    return Generator(seed)


# ---- NumPy's older interface: functions that share one generator

_shared = Generator()


def seed(seed: int | None = None) -> None:
    """Starts the shared generator anew."""
    global _shared
    _shared = Generator(seed)


def random(size: _Size = None) -> Array:
    """Generator.random."""
    return _shared.random(size)


def rand(*shape: int) -> Array:
    """Generator.random, with the sizes as arguments."""
    return _shared.random(shape)


def standard_normal(size: _Size = None) -> Array:
    """Generator.standard_normal."""
    return _shared.standard_normal(size)


def randn(*shape: int) -> Array:
    """Generator.standard_normal, with the sizes as arguments."""
    return _shared.standard_normal(shape)


def uniform(low: ArrayLike = 0.0, high: ArrayLike = 1.0, size: _Size = None) -> Array:
    """Generator.uniform."""
    return _shared.uniform(low, high, size)


def normal(loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: _Size = None) -> Array:
    """Generator.normal."""
    return _shared.normal(loc, scale, size)


def exponential(scale: ArrayLike = 1.0, size: _Size = None) -> Array:
    """Generator.exponential."""
    return _shared.exponential(scale, size)


def randint(low: int, high: int | None = None, size: _Size = None, dtype: DTypeLike = int) -> Array:
    """Generator.integers."""
    return _shared.integers(low, high, size, dtype)


def choice(
    a: ArrayLike, size: _Size = None, replace: bool = True, p: ArrayLike | None = None
) -> Array:
    """Generator.choice."""
    return _shared.choice(a, size, replace, p)


def permutation(x: ArrayLike) -> Array:
    """Generator.permutation."""
    return _shared.permutation(x)


def shuffle(x: Array) -> None:
    """Generator.shuffle."""
    _shared.shuffle(x)
