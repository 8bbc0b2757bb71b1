"""What the objects of Python's library, NumPy and SciPy hold, as their code is not followed."""

import array
import ctypes
import gc
import os
import pickle
import random
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, MappingView, Sequence, Set
from contextvars import ContextVar
from functools import cache, cached_property, partial
from io import IOBase
from types import BuiltinMethodType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any
from weakref import ReferenceType

import numpy as np

_STANDARD = os.path.dirname(os.__file__) + os.sep
_BUFFERS = bytearray, memoryview, array.array, ctypes.Array, ctypes.c_int.__mro__[1], np.void
_CACHED: type = type(cache(id))


def library_of(thing: type | ModuleType | FunctionType) -> str | None:
    """The package that defines it, or None for the user's code, even in a wave.py of their own."""
    if isinstance(thing, FunctionType):
        name = thing.__globals__.get("__name__")
    else:
        name = thing.__name__ if isinstance(thing, ModuleType) else thing.__module__
    package = str(name).partition(".")[0]
    if package in ("numpy", "scipy", "weft"):
        return package
    if package not in sys.stdlib_module_names or hasattr(thing, "__dataclass_fields__"):
        return None
    path = getattr(sys.modules.get(package), "__file__", None) or _STANDARD
    return package if path.startswith(_STANDARD) else None


def global_generators() -> object:
    """The state behind the functions of `random` and `numpy.random`."""
    return random.getstate(), pickle.dumps(np.random.get_state(legacy=False))


def reader_of_state(x: Any) -> Callable[[], object] | None:
    """For what holds numbers that are no objects. Its answers are equal while those are."""
    if isinstance(x, np.ndarray) and x.dtype != object:
        return lambda: (x.dtype, x.shape, x.tobytes())
    if issubclass(type(x), _BUFFERS):
        return lambda: (type(x), memoryview(x).format, bytes(memoryview(x)))
    if isinstance(x, np.random.Generator):
        return lambda: pickle.dumps(x.bit_generator.state)
    if isinstance(x, np.random.RandomState):
        return lambda: pickle.dumps(x.get_state(legacy=False))
    if isinstance(x, random.SystemRandom) or (
        isinstance(x, Iterator) and library_of(type(x)) and not isinstance(x, IOBase)
    ):
        return object  # its state is hidden, so it is never taken to be the same
    return x.getstate if isinstance(x, random.Random) else None


def reader_of_parts(x: Any) -> Callable[[], list[object]] | None:
    """For what holds other objects, and not as attributes that the user's code would name."""
    is_librarys = library_of(type(x)) is not None
    if isinstance(x, dict) or (is_librarys and isinstance(x, Mapping)):
        return lambda: [*x, *x.values()]
    if isinstance(x, tuple | list | set | frozenset | deque) or (
        is_librarys and isinstance(x, Sequence | Set | MappingView)
    ):
        return partial(list, x)
    if isinstance(x, np.ndarray):
        return lambda: [*x.shape, *x.flat]
    if isinstance(x, ReferenceType):
        return lambda: [x()]
    if isinstance(x, ContextVar):
        return lambda: [x.get(None)]
    if isinstance(x, _CACHED):  # the function and its results, in an order that a hit leaves alone
        return lambda: sorted((y for y in gc.get_referents(x) if y is not x.__dict__), key=id)
    return None


def callees_of(x: Any) -> list[object] | None:
    """For what only passes a call on."""
    if isinstance(x, MethodType):
        return [x.__func__, x.__self__]
    if isinstance(x, BuiltinMethodType | MethodWrapperType):
        return None if isinstance(x.__self__, ModuleType | None) else [x.__name__, x.__self__]
    if isinstance(x, partial):
        return [x.func, x.args, x.keywords]
    if isinstance(x, property):
        return [x.fget, x.fset]
    if isinstance(x, cached_property):
        return [x.func]
    if isinstance(x, staticmethod | classmethod):
        return [x.__func__]
    if library_of(x if isinstance(x, FunctionType) else type(x)) and not isinstance(x, type):
        own = getattr(x, "__dict__", {})
        if "__wrapped__" in own:
            return [own["__wrapped__"], own.get("registry")]  # the latter is singledispatch's
    return None
