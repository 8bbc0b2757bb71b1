"""The shortcuts of ../speedups.c, each of which gives None where it does not apply.

The extension lies beside libweft. It is built only where Python's headers are, and without it no
shortcut applies.
"""

import ctypes
from collections.abc import Callable
from functools import partial
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ._dtypes import CODES, DType
from ._header import View
from ._library import c_shape, lib

Shortcut = Callable[..., Any]
# What an operand can be. The key of a map's plan has the dtype and both kinds as its digits.
KINDS = None, float, int
_CALLS = "map reduce scan fft gemm einsum gather histogram linspace nrm2 stencil cholesky".split()
_FUNCTIONS = "alloc", "free", *_CALLS, "slice", "real", "int"
MAP, REDUCE, SCAN, FFT, GEMM, EINSUM, GATHER, HISTOGRAM, LINSPACE, NRM2, STENCIL, CHOLESKY = range(
    len(_CALLS)
)
_MOST_PLANS = 1024


class Plan(NamedTuple):
    """One call of the library, whose result is a new array."""

    call: int
    shape: tuple[int, ...]
    dtype: DType
    details: Any = b""  # its struct of options, or its subscripts
    axis: int = 0
    constants: tuple[Any, ...] = ()  # further operands, on the host

    def packed(self) -> tuple[object, ...]:
        sizes = bytes(c_shape(self.shape))
        views = b"".join(bytes(x._view) for x in self.constants)
        details = bytes(self.details), self.axis, views, self.constants
        return *self[:3], CODES[self.dtype], sizes, *details


class _Plans(dict[tuple[object, ...], tuple[object, ...] | None]):
    def __init__(self, planner: Callable[..., Plan | None]) -> None:
        self.planner = planner

    def __missing__(self, key: tuple[object, ...]) -> tuple[object, ...] | None:
        try:
            plan = self.planner(*key)
            packed = plan and plan.packed()
        except (TypeError, ValueError):  # which the usual way explains
            packed = None
        if len(self) >= _MOST_PLANS:
            self.clear()
        self[key] = packed
        return packed


def _load() -> ModuleType | None:
    path = Path(lib._name).with_name("_speedups.abi3.so")
    if not path.exists():
        return None
    loader = ExtensionFileLoader("_speedups", str(path))
    return loader.create_module(ModuleSpec("_speedups", loader, origin=str(path)))


def _decline(*_: object) -> None:
    return None


extension = _load()
map: Shortcut = getattr(extension, "map", _decline)
sliced: Shortcut = getattr(extension, "sliced", _decline)
release: Shortcut = getattr(extension, "release", _decline)


def planned(planner: Callable[..., Plan | None]) -> Shortcut:
    """A shortcut that takes a device array, and then another, integers, strings, bytes or None.

    The planner gets those arguments, with each array as its shape and its dtype, once for all the
    calls that are alike.
    """
    return partial(getattr(extension, "planned", _decline), _Plans(planner))


def connect(array: type, allocation: type) -> None:
    if extension is not None:
        addresses = b"".join(bytes(getattr(lib, f"weft_{name}")) for name in _FUNCTIONS)
        extension.connect(array, allocation, View, ctypes.addressof, addresses)
