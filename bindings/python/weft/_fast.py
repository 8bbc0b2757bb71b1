"""The shortcuts of ../speedups.c, each of which gives None where it does not apply.

The extension lies beside libweft. It is built only where Python's headers are, and without it no
shortcut applies.
"""

import ctypes
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from ._header import View
from ._library import lib

Shortcut = Callable[..., Any]
# What an operand can be. The key of a map's plan has the dtype and both kinds as its digits.
KINDS = None, float, int
_FUNCTIONS = "alloc", "free", "map", "reduce", "slice", "real", "int"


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
total: Shortcut = getattr(extension, "total", _decline)
sliced: Shortcut = getattr(extension, "sliced", _decline)
release: Shortcut = getattr(extension, "release", _decline)


def connect(array: type, allocation: type) -> None:
    if extension is not None:
        addresses = b"".join(bytes(getattr(lib, f"weft_{name}")) for name in _FUNCTIONS)
        extension.connect(array, allocation, View, ctypes.addressof, addresses)
