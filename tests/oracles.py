"""For pytest's files that compare the Python package, or a C call, with NumPy and SciPy."""

import ctypes
import unittest
from contextlib import contextmanager

import numpy as np

import weft
from weft._header import PROTOTYPES, Arg
from weft._library import lib
from weft._operand import Host, address

rng = np.random.default_rng(9)
FLOATS = "f4", "f8", "c8", "c16"
REALS = "f2", "f4", "f8", "i4", "i8", "u1", "u4", "u8"


class Exactly:
    """A parameter that takes no bare Python number, which the package would pass as a C int."""

    def __init__(self, kind):
        self.kind = kind

    def from_param(self, value):
        assert isinstance(value, self.kind), f"{value!r} is not a {self.kind.__name__}"
        return value


# The package declares no parameters, for speed. Here each of its calls must fit its prototype.
CHECKS = {kind: Exactly(kind) for kind in (ctypes.c_int64, ctypes.c_uint64, ctypes.c_double)}
CHECKS[ctypes.POINTER(Arg)] = ctypes.c_void_p  # the operators pass several as one flat struct
for function, (_, *kinds) in PROTOTYPES.items():
    getattr(lib, function).argtypes = [CHECKS.get(kind, kind) for kind in kinds]


def sample(shape, dtype="f8"):
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return rng.random(shape) < 0.5
    if dtype.kind in "iu":
        return rng.integers(-9 * (dtype.kind == "i"), 10, shape).astype(dtype)
    values = rng.uniform(-2, 2, shape)
    return (values + 1j * rng.uniform(-2, 2, shape) if dtype.kind == "c" else values).astype(dtype)


def random_view(rng, shape, dtype):
    """Random values, with the axes in any order and steps of either sign."""
    order = rng.permutation(len(shape)) if rng.random() < 0.3 else np.arange(len(shape))
    steps = rng.choice([1, 1, 1, -1, 2, -3], len(shape))
    stored = [shape[axis] * abs(step) for axis, step in zip(order, steps, strict=True)]
    values = rng.uniform(-1, 1, stored)
    if np.issubdtype(dtype, np.complexfloating):
        values = values + 1j * rng.uniform(-1, 1, stored)
    view = values.astype(dtype)[tuple(slice(None, None, step) for step in steps)]
    return view.transpose(np.argsort(order))


def view(a):
    """The weft_array of a NumPy array, with its strides as they are."""
    return Host(a, writable=True)._view


def optional(a):
    """For a `const weft_array *`."""
    return address(Host(a, writable=True))


def call(name, *arguments, options=None):
    """weft_<name>(ctx, arguments..., options), for what the package would not pass on as it is."""
    views = [view(a) if isinstance(a, np.ndarray) else a for a in arguments]
    function = getattr(lib, "weft_" + name)
    weft.current_context()._call(function, *views, ctypes.byref(options) if options else None)


@contextmanager
def preferring(providers):
    context = weft.current_context()
    context._call(lib.weft_prefer, providers.encode())
    try:
        yield
    finally:
        context._call(lib.weft_prefer, None)


def sorting_keys(rng, dtype, *shape):
    """Repeats, both signs, and for floats the special values, in a view with its axes shuffled."""
    order = rng.permutation(len(shape))
    a = rng.integers(-100, 100, [shape[axis] for axis in order]).astype(dtype)
    if a.dtype.kind == "f":
        a.flat[rng.integers(0, a.size, a.size // 8)] = [np.nan, -0.0, np.inf, -np.inf, 0.25]
    return a.transpose(np.argsort(order))


class Case(unittest.TestCase):
    def same(self, got, expected, roundings=0):
        """Shape, dtype and values, which may be off by so many roundings of the largest one."""
        got, expected = np.asarray(got), np.asarray(expected)
        self.assertEqual((got.shape, got.dtype), (expected.shape, expected.dtype))
        if roundings and expected.dtype.kind in "fc":
            largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
            np.testing.assert_allclose(
                got, expected, 0, roundings * np.finfo(got.dtype).eps * largest
            )
        else:
            np.testing.assert_array_equal(got, expected)

    def pair(self, shape, dtype="f8"):
        host = sample(shape, dtype)
        return host, weft.asarray(host)
